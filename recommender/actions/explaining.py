"""Why a job fits a person, or why it does not: a sentence, skills, graph paths and signed contributions."""

from collections.abc import Sequence

import numpy as np

from cypher.core.entities import Job
from cypher.core.errors import InputError, NotFoundError
from cypher.core.filters import Filters
from cypher.core.vectors import Doubles
from cypher.store.graph import Graph
from cypher.store.records import read_job, read_jobs
from models.attribution import Game, lime_values, shap_values
from models.ranking.items import FEEDBACK, KIND_NAMES, Profile
from models.ranking.lists import Ranking, q_value
from recommender.reasons import verdict
from recommender.reasons.match import Match
from recommender.reasons.paths import find_paths
from recommender.reasons.vacancy import place_as_read, terms_of, vacancy_fields
from recommender.results import Contribution, Explanation
from recommender.subjects import Person, resolve
from recommender.workspace import Workspace

METHODS = ("all", "paths", "shap", "lime")
DECIMALS = 7
ROUNDING = 1e-6  # between a fit and a Q-value that has no redundancy


def explain(
    workspace: Workspace, person: Person | str, job_ids: Sequence[str], method: str, filters: Filters
) -> list[Explanation]:
    """All the jobs share one batch of perturbations. `filters` must be those of the list being explained."""
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}.")
    graph, scorer, subject = workspace.graph, workspace.scorer(), resolve(workspace, person)
    if not job_ids:
        return []
    model, profile, allowed = scorer.model, subject.profile(scorer), scorer.eligible(filters)
    jobs = _jobs(graph, job_ids)
    rows = [row for job in jobs if (row := scorer.jobs.row(job.id)) is not None]
    if len(rows) < len(jobs):
        raise NotFoundError("That job is still being loaded. Try again.")

    scored = scorer.score([profile], allowed)
    ranking = scorer.lists(scored, verdict.LIST_LENGTH)[0]
    game = Game(scorer, profile, scored.pool, rows)
    baselines, fits = game.ends()
    shap = shap_values(game) if method in ("all", "shap") else None
    lime = None
    if method in ("all", "lime"):
        lime, intercepts = lime_values(game)
        baselines = intercepts if method == "lime" else baselines

    entries, labels = model.embedder.entries_of(jobs), _labels(graph, profile)
    pool, place = set(scored.pool.rows[scored.pool.valid].tolist()), place_as_read(scorer.jobs.table, filters)
    explanations = []
    for i, (job, row) in enumerate(zip(jobs, rows, strict=True)):
        standing = _standing(ranking, row, float(fits[i]))
        by_shap = [] if shap is None else _contributions(profile, labels, shap[:, i], standing.redundancy)
        by_lime = [] if lime is None else _contributions(profile, labels, lime[:, i], standing.redundancy)
        contributions = by_shap or by_lime
        match, strength = Match.of(subject.person, job, entries), model.strength.of(float(fits[i]))
        joins = find_paths(graph, model.embedder, subject, job, match, credit={c.id: c.value for c in contributions})
        barrier = verdict.barrier(job, filters, dismissed=row in profile.barred, allowed=bool(allowed[row]))
        listed_copies = (scorer.jobs.ids[copy] for copy in scorer.jobs.copies.of(row) if copy != row and copy in pool)
        barrier = barrier or verdict.stands_in(next(listed_copies, None))
        explanations.append(
            Explanation(
                **vacancy_fields(job),
                user=subject.user,
                model_version=model.version,
                rank=standing.rank,
                q_value=standing.q_value,
                strength=strength,
                sentence=verdict.sentence(job, strength, match, contributions),
                why_not=barrier or verdict.shortfall(standing, match, contributions),
                matched_skills=match.matched,
                related_skills=joins.related,
                missing_skills=match.missing_labels,
                paths=joins.paths,
                terms=terms_of(job, filters),
                method=method,
                baseline=round(float(baselines[i]), DECIMALS),
                contributions=contributions,
                lime=by_lime if method == "all" else [],
                place=place,
            )
        )
    return explanations


def _jobs(graph: Graph, ids: Sequence[str]) -> list[Job]:
    """In the order given. One that is missing is read again, for the error that names the nearest ids."""
    stored = {job.id: job for job in read_jobs(graph, ids)}
    return [stored.get(id_) or read_job(graph, id_) for id_ in ids]


def _standing(ranking: Ranking, row: int, fit: float) -> verdict.Standing:
    best = q_value(ranking.q_values[0]) if len(ranking.rows) else None
    if row not in ranking.rows:
        return verdict.Standing(rank=None, q_value=q_value(fit), redundancy=0.0, best=best)
    place = int(np.argmax(ranking.rows == row))
    redundancy = float(ranking.q_values[place] - ranking.fits[place])
    return verdict.Standing(rank=place + 1, q_value=q_value(ranking.q_values[place]), redundancy=redundancy, best=best)


def _labels(graph: Graph, profile: Profile) -> list[str]:
    titles = {job.id: job.name for job in read_jobs(graph, [i.id for i in profile.items if i.kind == FEEDBACK])}
    return [f"{item.label}: {titles[item.id]}" if item.kind == FEEDBACK else item.label for item in profile.items]


def _contributions(profile: Profile, labels: list[str], values: Doubles, redundancy: float) -> list[Contribution]:
    found = [
        Contribution(item.id, label, round(float(value), DECIMALS), KIND_NAMES[item.kind], item.evidence)
        for item, label, value in zip(profile.items, labels, values, strict=True)
    ]
    if redundancy < -ROUNDING:
        found.append(Contribution("redundancy", "much like a job above it", round(redundancy, DECIMALS), "redundancy"))
    return sorted(found, key=lambda contribution: -contribution.value)

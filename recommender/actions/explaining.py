"""Why a job fits a person, or why it does not: a sentence, skills, graph paths and signed contributions."""

from collections.abc import Mapping, Sequence

import numpy as np

from cypher.core.entities import Job
from cypher.core.errors import InputError, NotFoundError
from cypher.core.filters import Filters
from cypher.core.local_files import fields_of
from cypher.core.vectors import Doubles
from cypher.store.graph import Graph
from cypher.store.records import read_job, read_jobs
from models.attribution import Game, lime_values, shap_values
from models.ranking.checks import STEP_DOWN
from models.ranking.features import APPEAL
from models.ranking.items import FEEDBACK, GOAL, KIND_NAMES, Item, Profile
from models.ranking.lists import Ranking, q_value
from models.ranking.profiles import why_barred
from recommender.reasons import verdict
from recommender.reasons.match import match_jobs, offers_of
from recommender.reasons.paths import find_paths
from recommender.reasons.vacancy import place_as_read, terms_of, vacancy_fields
from recommender.results import Checked, Contribution, Explanation
from recommender.subjects import Person, resolve
from recommender.workspace import Workspace

METHODS = ("all", "paths", "shap", "lime")
DECIMALS = 7
ROUNDING = 1e-6  # between a fit and a Q-value that has no redundancy


def explain(
    workspace: Workspace, person: Person | str, job_ids: Sequence[str], method: str, filters: Filters
) -> list[Explanation]:
    """All the jobs share one batch of perturbations. `filters` decide only their places in the list."""
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}.")
    graph, subject, scorer = workspace.graph, resolve(workspace, person), workspace.scorer()
    if not job_ids:
        return []
    model, profile, allowed = scorer.model, subject.profile(scorer), subject.allowed(scorer, filters)
    jobs = _jobs(graph, job_ids)
    known = offers_of(scorer, jobs)
    if any(job.id not in known for job in jobs):
        raise NotFoundError("That job is still being loaded. Try again.")
    offers = [known[job.id] for job in jobs]
    rows = [offer.row for offer in offers]

    scored = scorer.score([profile], allowed, also=rows)
    ranking, columns = scorer.lists(scored, verdict.LIST_LENGTH)[0], range(-len(rows), 0)
    verdicts = [scored.verdict(0, column) for column in columns]
    game = Game(scorer, profile, rows)
    baselines, alone = game.ends()[0], game.alone()
    shap = shap_values(game) if method in ("all", "shap") else None
    lime = None
    if method in ("all", "lime"):
        lime, intercepts = lime_values(game)
        baselines = intercepts if method == "lime" else baselines

    labels = _labels(graph, profile)
    pool, place = set(scored.pool.rows[scored.pool.valid].tolist()), place_as_read(scorer.jobs.table, filters)
    matches = match_jobs(scorer, subject.person, profile, offers, verdicts)
    explanations = []
    for i, (job, row, match) in enumerate(zip(jobs, rows, matches, strict=True)):
        standing, strength = _standing(ranking, row, float(scored.fits[0, columns[i]])), verdicts[i].strength
        added = _added({name: float(values[i]) for name, values in alone.items()}, match.checked, standing.redundancy)
        by_shap = [] if shap is None else _contributions(profile, labels, shap[:, i], added)
        by_lime = [] if lime is None else _contributions(profile, labels, lime[:, i], added)
        contributions = by_shap or by_lime
        paths = find_paths(graph, model.embedder, subject, job, match, credit={c.id: c.value for c in contributions})
        barred = why_barred(scorer.jobs, subject.person, profile, row)
        barrier = verdict.barrier(job, filters, barred=barred, allowed=bool(allowed[row]))
        listed_copies = (scorer.jobs.ids[copy] for copy in scorer.jobs.copies.of(row) if copy != row and copy in pool)
        barrier = barrier or verdict.stands_in(next(listed_copies, None))
        explanations.append(
            Explanation(
                **vacancy_fields(job),
                **fields_of(match.checked),
                user=subject.user,
                model_version=model.version,
                rank=standing.rank,
                q_value=standing.q_value,
                strength=strength,
                sentence=f"{job.name} is a {strength} match. {match.reason()}",
                why_not=barrier or verdict.shortfall(standing, match, contributions),
                needs=match.main_needs,
                matched_skills=match.matched,
                related_skills=match.related,
                missing_skills=match.missing_labels,
                paths=paths,
                terms=terms_of(job, filters),
                method=method,
                baseline=round(float(baselines[i]), DECIMALS),
                contributions=contributions,
                lime=by_lime if method == "all" else [],
                place=place,
                notes=subject.notes,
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

    def label(item: Item) -> str:
        if item.kind == FEEDBACK:
            return f"{item.label}: {titles[item.id]}"
        return f"wants: {item.label}" if item.kind == GOAL else item.label

    return list(map(label, profile.items))


def _added(terms: Mapping[str, float], checked: Checked, redundancy: float) -> list[Contribution]:
    """What is added to the part of a Q-value that the person's items give."""
    found = [_term(name, round(value, DECIMALS), checked) for name, value in terms.items() if value]
    if redundancy < -ROUNDING:
        found.append(Contribution("redundancy", "much like a job above it", round(redundancy, DECIMALS), "redundancy"))
    return found


def _term(name: str, value: float, checked: Checked) -> Contribution:
    if name == APPEAL.name:
        return Contribution(name, "others' interest in this employer", value, "appeal")
    own = [check for check in checked.checks if check.kind == ("level" if name == STEP_DOWN.name else name)]
    own = [check for check in own if check.status != "met"] or own
    label = "; ".join(check.words for check in own) or name
    return Contribution(f"check:{name}", label, value, "check", own[0].evidence if own else None)


def _contributions(
    profile: Profile, labels: list[str], values: Doubles, added: list[Contribution]
) -> list[Contribution]:
    found = [
        Contribution(item.id, label, round(float(value), DECIMALS), KIND_NAMES[item.kind], item.evidence)
        for item, label, value in zip(profile.items, labels, values, strict=True)
    ]
    return sorted(found + added, key=lambda contribution: -contribution.value)

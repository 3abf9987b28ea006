"""Why a job fits a person, or why it does not: a sentence, skills, graph paths and signed contributions."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from cypher.errors import InputError, NotFoundError
from cypher.graph import Graph
from cypher.neighbourhood import bridges
from cypher.records import Entity, read_entities, read_entity
from models.attribution import Game, Values, lime_values, shap_values
from models.facets import Filters
from models.profiles import FEEDBACK, KIND_NAMES, OCCUPATION, SKILL, Item, Profile, entries_of
from models.scoring import POOL, Scorer
from models.write_back import q_value
from recommender.people import Subject
from recommender.reasons import Match, in_words, terms_of, title_of
from recommender.results import Contribution, Explanation, Found, GraphPath, Node, Related, Relation

METHODS = ("all", "paths", "shap", "lime")
PATHS_OF_A_KIND = 3
LIST_LENGTH = 100
RELATED_FROM = 0.55


def explain(
    graph: Graph, scorer: Scorer, subject: Subject, job_ids: Sequence[str], method: str, filters: Filters
) -> list[Explanation]:
    """All the jobs share one batch of perturbations. `filters` must be those of the list being explained."""
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}.")
    if not job_ids:
        return []
    profile, allowed = subject.profile(scorer), scorer.eligible(filters)
    stored = {job.id: job for job in read_entities(graph, "Job", list(job_ids))}
    jobs = [stored.get(id_) or read_entity(graph, "Job", id_) for id_ in job_ids]
    rows = [row for job in jobs if (row := scorer.jobs.row(job.id)) is not None]
    if len(rows) < len(jobs):
        raise NotFoundError("That job is still being loaded. Try again.")
    pool, features = scorer.describe([profile], allowed, POOL)
    ranking = scorer.lists(pool, scorer.fit(features), LIST_LENGTH)[0]
    game = Game(scorer, profile, pool, rows)
    empty, fits = game(np.array([[0] * game.size, [1] * game.size]))
    shap = shap_values(game) if method in ("all", "shap") else None
    lime, intercepts = lime_values(game) if method in ("all", "lime") else (None, empty)
    entries, labels = entries_of(scorer.model, jobs), _labels(graph, profile)
    explanations = []
    for i, (job, row) in enumerate(zip(jobs, rows, strict=True)):
        place = next(iter(np.flatnonzero(ranking.rows == row).tolist()), None)
        q = q_value(fits[i] if place is None else ranking.q_values[place])
        redundancy = 0.0 if place is None else float(ranking.q_values[place] - ranking.fits[place])
        by_shap, by_lime = (_contributions(profile, labels, values, i, redundancy) for values in (shap, lime))
        contributions = by_shap or by_lime
        match, strength = Match.of(profile, job, entries), scorer.model.strength(float(fits[i]))
        paths, related = _paths(graph, scorer, subject, profile, job, match, {c.id: c.value for c in contributions})
        best = q_value(ranking.q_values[0]) if len(ranking.rows) else None
        explanations.append(
            Explanation(
                user=subject.user,
                job=job.id,
                title=title_of(job),
                model_version=scorer.model.version,
                rank=None if place is None else place + 1,
                q_value=q,
                strength=strength,
                sentence=_sentence(job, strength, match, contributions),
                why_not=_barrier(job, row, profile, bool(allowed[row]), filters)
                or _shortfall(place, q, best, redundancy, match, contributions),
                matched_skills=[_found(item, subject) for item in match.matched],
                related_skills=related,
                missing_skills=match.labels[1],
                paths=paths,
                terms=terms_of(job.fields, filters),
                method=method,
                baseline=round(float(intercepts[i] if method == "lime" else empty[i]), 7),
                contributions=contributions,
                lime=by_lime if method == "all" else [],
            )
        )
    return explanations


def _found(item: Item, subject: Subject) -> Found:
    confidence = next(link.confidence for link in subject.entity.skills if link.id == item.id)
    return Found(item.id, item.label, confidence, item.evidence)


def _labels(graph: Graph, profile: Profile) -> list[str]:
    judged = [item.id for item in profile.items if item.kind == FEEDBACK]
    titles = {job.id: title_of(job) for job in read_entities(graph, "Job", judged)} if judged else {}
    return [f"{item.label}: {titles[item.id]}" if item.kind == FEEDBACK else item.label for item in profile.items]


def _contributions(
    profile: Profile, labels: list[str], values: Values | None, job: int, redundancy: float
) -> list[Contribution]:
    if values is None:
        return []
    found = [
        Contribution(item.id, label, round(float(value), 7), KIND_NAMES[item.kind], item.evidence)
        for item, label, value in zip(profile.items, labels, values[:, job], strict=True)
    ]
    if redundancy < -1e-6:
        found.append(Contribution("redundancy", "much like a job above it", round(redundancy, 7), "redundancy"))
    return sorted(found, key=lambda contribution: -contribution.value)


def _sentence(job: Entity, strength: str, match: Match, contributions: list[Contribution]) -> str:
    sentence = f"{title_of(job)} is a {strength} match. {match.reason()}"
    if most := [c.label for c in contributions[:3] if c.value > 0]:
        sentence += f" What counts most in your profile is {in_words(most)}."
    return sentence


def _barrier(job: Entity, row: int, profile: Profile, allowed: bool, filters: Filters) -> str | None:
    if not job.fields.get("open", True):
        return "It is not offered because it is closed."
    if job.fields.get("closes", "9") < (filters.as_of or date.today()).isoformat():
        return f"It is not offered because it closed on {job.fields['closes']}."
    if row in profile.dismissed:
        return "It is not offered because you dismissed it."
    return None if allowed else "It is not offered because it does not pass the filters."


def _shortfall(
    place: int | None, q: float, best: float | None, redundancy: float, match: Match, contributions: list[Contribution]
) -> str | None:
    if best is None or (place is not None and place < 5):
        return None
    where = f"is not among your {LIST_LENGTH} best" if place is None else f"comes at place {place + 1}"
    if q > best:
        return f"It {where}: its title suits you, but its skills are not among the {POOL} nearest to yours."
    parts = [f"It {where}, with {q:.2f} against {best:.2f} for your best match."]
    if redundancy < -0.01:
        parts.append("It is much like a job above it.")
    if match.missing:
        parts.append(f"It asks for {in_words(match.labels[1][:3])}, which you do not list.")
    if against := [c.label for c in contributions[::-1][:2] if c.value < -0.005 and c.kind != "redundancy"]:
        parts.append(f"Your profile points elsewhere through {in_words(against)}.")
    return " ".join(parts)


def _paths(
    graph: Graph,
    scorer: Scorer,
    subject: Subject,
    profile: Profile,
    job: Entity,
    match: Match,
    credit: dict[str, float],
) -> tuple[list[GraphPath], list[Related]]:
    """Paths that exist in the graph, those through the most credited items first."""
    person, target = Node(subject.user or "", subject.user or "you", "User"), Node(job.id, title_of(job), "Job")

    def path(kind: str, nodes: list[Node], relations: list[Relation]) -> GraphPath:
        first, last = (node.kind.lower() for node in (nodes[0], nodes[-1]))
        return GraphPath(
            kind,
            [person, *nodes, target],
            [Relation(f"has_{first}", True), *relations, Relation(f"requires_{last}", False)],
        )

    items = {item.id: item for item in profile.items if item.kind in (SKILL, OCCUPATION)}
    paths = [path("shared skill", [Node(item.id, item.label, "Skill")], []) for item in match.matched]
    if match.occupation:
        paths.append(path("occupation", [Node(match.occupation.id, match.occupation.label, "Occupation")], []))
    shared = {item.id for item in match.matched}
    held, own = (
        [id_ for id_, item in items.items() if item.kind == kind and id_ not in shared] for kind in (SKILL, OCCUPATION)
    )
    for found in bridges(graph, held, [id_ for id_, _ in match.missing], [link.id for link in job.occupations], own):
        paths.append(
            path(found["kind"], [Node(**node) for node in found["nodes"]], [Relation(**r) for r in found["relations"]])
        )
    # ESCO's groups are wide, so two skills count as related only if the model also places them close together.
    entries = entries_of(scorer.model, [job, subject.entity], subject.extra)
    paths = [
        p
        for p in paths
        if p.kind != "related skill" or entries[p.nodes[1].id].vector @ entries[p.nodes[-2].id].vector >= RELATED_FROM
    ]
    paths.sort(key=lambda p: (-credit.get(p.nodes[1].id, 0), len(p.nodes)))
    related: dict[str, Related] = {}
    for p in paths:
        if p.kind == "related skill":
            related.setdefault(p.nodes[-2].id, Related(p.nodes[-2].label, _found(items[p.nodes[1].id], subject)))
    kinds = ("shared skill", "related skill", "occupation")
    return [p for kind in kinds for p in [p for p in paths if p.kind == kind][:PATHS_OF_A_KIND]], list(related.values())

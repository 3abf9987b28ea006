"""What to learn next."""

from collections import Counter
from dataclasses import replace

import numpy as np

from cypher.core.filters import Filters, check_k
from cypher.core.vectors import Floats, Integers, Mask
from cypher.store.graph import Graph
from cypher.store.records import read_jobs
from models.ranking.items import Profile
from models.ranking.scorer import Scorer
from recommender.actions.routing import route
from recommender.reasons.vacancy import place_as_read
from recommender.results import Advice, SkillAdvice
from recommender.subjects import Person, Subject, known_concept, resolve
from recommender.workspace import Workspace

SHORTLIST = 40  # skills that are tried
NEAREST_JOBS = 60  # whose missing skills are counted
WITHIN_REACH = 0.6  # of the best fit; in a small catalogue the pool also holds jobs that are nothing to the person
EXAMPLES = 3


def advise(workspace: Workspace, person: Person | str, target: str | None, k: int, filters: Filters) -> Advice:
    check_k(k)
    scorer, subject = workspace.scorer(), resolve(workspace, person)
    profile, allowed = subject.profile(scorer), subject.allowed(scorer, filters)
    skills = _with_titles(workspace.graph, _skills_to_learn(scorer, subject, profile, allowed)[:k])
    advice = Advice(subject.user, scorer.model.version, skills, place=place_as_read(scorer.jobs.table, filters))
    if not target:
        return advice
    start, steps = route(scorer, profile, known_concept(workspace, "Occupation", target).id, allowed)
    return replace(advice, start=start, route=steps)


def _skills_to_learn(scorer: Scorer, subject: Subject, profile: Profile, allowed: Mask) -> list[SkillAdvice]:
    """Tries the skills that the person's best jobs most often miss, by scoring again with each one added.

    A skill opens a job that asks for it if the match moves up: from weak to fair, or from fair to strong.
    """
    if not subject.person.has_work:
        return []
    jobs, model = scorer.jobs, scorer.model
    rows, before, grades_before = _within_reach(scorer, profile, allowed)
    tried = _most_missed(scorer, profile, rows[np.argsort(-before, kind="stable")[:NEAREST_JOBS]])
    if not tried:
        return []
    profiles = scorer.profiles([subject.with_skill(id_) for id_ in tried.values()], subject.extra)
    after = scorer.score_jobs(profiles, rows.tolist())
    wanted, wanted_by = jobs.skills_of(rows), np.repeat(np.arange(len(rows)), jobs.table.sizes[rows])
    entries = model.embedder.entries(tried.values())
    results = []
    for (skill, id_), fits, grades in zip(tried.items(), after.fits, after.grades, strict=True):
        asking = wanted_by[wanted == skill]
        opened = grades[asking] > grades_before[asking]
        gain = float((fits - before)[asking].mean())
        if gain > 0:
            best = asking[np.lexsort((-fits[asking], ~opened))[:EXAMPLES]]
            advice = SkillAdvice(
                id=id_,
                label=entries[id_].label,
                jobs_opened=int(opened.sum()),
                jobs_asking=len(asking),
                gain=round(gain, 4),
                examples=[jobs.ids[row] for row in rows[best]],
            )
            results.append(advice)
    return sorted(results, key=lambda advice: (-advice.jobs_opened, -advice.gain * advice.jobs_asking))


def _within_reach(scorer: Scorer, profile: Profile, allowed: Mask) -> tuple[Integers, Floats, Integers]:
    """Job rows, with their fits and grades."""
    scored = scorer.score([profile], allowed)
    best = scored.fits.max(initial=-np.inf, where=scored.pool.valid)  # negative if all are abroad
    near = scored.pool.valid & (scored.fits >= best - (1 - WITHIN_REACH) * max(best, 1))
    return scored.pool.rows[near], scored.fits[near], scored.grades[near]


def _most_missed(scorer: Scorer, profile: Profile, rows: Integers) -> dict[int, str]:
    """Skills' ids by their rows."""
    ids, held = [*scorer.model.embedder.catalogue.ids, *scorer.jobs.late], set(profile.skill_rows)
    demand = Counter(skill for skill in scorer.jobs.skills_of(rows).tolist() if skill not in held)
    return {skill: ids[skill] for skill in sorted(demand, key=lambda skill: (-demand[skill], ids[skill]))[:SHORTLIST]}


def _with_titles(graph: Graph, skills: list[SkillAdvice]) -> list[SkillAdvice]:
    """With the examples' distinct titles in place of their ids."""
    titles = {job.id: job.name for job in read_jobs(graph, [id_ for skill in skills for id_ in skill.examples])}
    return [replace(skill, examples=list(dict.fromkeys(titles[id_] for id_ in skill.examples))) for skill in skills]

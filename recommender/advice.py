"""What to learn next, and a route to another occupation."""

from collections import Counter

import numpy as np

from cypher.errors import InputError
from cypher.graph import Graph
from cypher.records import read_entities
from models.facets import Mask
from models.index import spans
from models.profiles import SKILL, Profile
from models.scoring import Scorer
from recommender.people import Subject, occupations_of
from recommender.reasons import title_of
from recommender.results import Found, SkillAdvice, Step

SHORTLIST = 40
NEAREST_JOBS = 60
WITHIN_REACH = (
    0.6  # of the best fit; in a small catalogue the pool also holds jobs that have nothing to do with the person
)
MAX_STEPS = 4


def _skills_of(scorer: Scorer, rows: np.ndarray) -> list[int]:
    jobs = scorer.jobs
    skills: list[int] = jobs.arrays["skills"][spans(jobs.starts[rows], jobs.arrays["sizes"][rows])].tolist()
    return skills


def skills_to_learn(graph: Graph, scorer: Scorer, subject: Subject, count: int, allowed: Mask) -> list[SkillAdvice]:
    """Tries the skills that the person's best jobs most often miss, by scoring again with each one added.

    A skill opens a job that asks for it if the match moves up: from weak to fair, or from fair to strong.
    """
    model, profile = scorer.model, subject.profile(scorer)
    pool, features = scorer.describe([profile], allowed)
    rows, before = pool.rows[pool.valid], scorer.fit(features)[pool.valid]
    near = before >= WITHIN_REACH * before.max(initial=0)
    rows, before = rows[near], before[near]
    held = {item.row for item in profile.items if item.kind == SKILL}
    demand = Counter(
        skill
        for skill in _skills_of(scorer, rows[np.argsort(-before, kind="stable")[:NEAREST_JOBS]])
        if skill not in held
    )
    ids = [*model.data["ids"], *scorer.jobs.late]
    tried = sorted(demand, key=lambda skill: (-demand[skill], ids[skill]))[:SHORTLIST]
    if not tried:
        return []
    profiles = scorer.profiles([subject.with_skill(ids[skill]) for skill in tried], subject.extra)
    after = scorer.fit(scorer.describe(profiles, allowed, also=rows.tolist())[1][:, -len(rows) :])
    owners = np.repeat(np.arange(len(rows)), scorer.jobs.arrays["sizes"][rows])
    wanted, thresholds = np.array(_skills_of(scorer, rows)), model.data["strength"]["thresholds"]
    entries, results = model.entries(ids[skill] for skill in tried), []
    for skill, fits in zip(tried, after, strict=True):
        asking = owners[wanted == skill]
        opened = np.digitize(fits[asking], thresholds) > np.digitize(before[asking], thresholds)
        best = [scorer.jobs.ids[rows[job]] for job in asking[np.lexsort((-fits[asking], ~opened))[:3]]]
        gain = float((fits - before)[asking].mean())
        if gain > 0:
            results.append(
                SkillAdvice(ids[skill], entries[ids[skill]].label, int(opened.sum()), len(asking), round(gain, 4), best)
            )
    results = sorted(results, key=lambda advice: (-advice.jobs_opened, -advice.gain * advice.jobs_asking))[:count]
    titles = {
        job.id: title_of(job)
        for job in read_entities(graph, "Job", [id_ for advice in results for id_ in advice.examples])
    }
    for advice in results:
        advice.examples[:] = dict.fromkeys(titles[id_] for id_ in advice.examples)
    return results


def route(scorer: Scorer, profile: Profile, target: str, allowed: Mask) -> tuple[Found, list[Step]]:
    """The cheapest chain of moves between similar occupations, where one leap costs more than two small steps."""
    model, rows = scorer.model, scorer.model.arrays["occupation_rows"]
    start = next((found for found in occupations_of(scorer, profile) if found.id in model.rows), None)
    if start is None or target not in model.rows:
        raise InputError("A route needs occupations that the model knows. Run `careerkg train` first.")
    origin, goal = (int(np.searchsorted(rows, model.rows[id_])) for id_ in (start.id, target))
    open_jobs = np.bincount(scorer.jobs.arrays["occupations"][allowed, 0] + 1, minlength=len(model.rows) + 1)[rows + 1]
    stops = np.union1d(np.flatnonzero(open_jobs), [origin, goal])  # a step on the way must have jobs to apply for
    vectors = model.arrays["table"][rows[stops]]
    # A fixed cost for each move keeps routes short.
    costs = np.maximum(1 - vectors @ vectors.T, 0) ** 2 + 0.04
    totals, trail = costs[np.searchsorted(stops, origin)], []
    for _ in range(MAX_STEPS - 1):
        through = totals[:, None] + costs
        better = through.min(0) < totals - 1e-9
        trail.append(np.where(better, through.argmin(0), -1))
        totals = np.where(better, through.min(0), totals)
    chain = [int(np.searchsorted(stops, goal))]
    for previous in reversed(trail):
        if previous[chain[0]] >= 0:
            chain.insert(0, int(previous[chain[0]]))
    held, steps, essential = {item.row for item in profile.items if item.kind == SKILL}, [], model.arrays["essential"]
    for stop in stops[chain]:
        row = rows[stop]
        asked = Counter(_skills_of(scorer, np.flatnonzero(allowed & (scorer.jobs.arrays["occupations"][:, 0] == row))))
        needed = set(essential[essential[:, 0] == row, 1].tolist()) or {
            skill for skill in asked if skill < len(model.rows)
        }
        closeness = model.arrays["table"] @ model.arrays["table"][row]
        gain = sorted(needed - held, key=lambda skill: (-asked[skill], -closeness[skill]))[:5]
        held |= set(gain)
        steps.append(
            Step(
                model.data["ids"][row],
                model.data["labels"][row],
                [model.data["labels"][s] for s in gain],
                int(open_jobs[stop]),
            )
        )
    return start, steps

"""A route from a person's occupation to another."""

from collections import Counter

import numpy as np

from cypher.core.errors import InputError
from cypher.core.vectors import Floats, Mask
from models.ranking.items import Profile
from models.ranking.scorer import Scorer
from recommender.reasons.occupations import occupations_of
from recommender.results import Found, Step

MAX_STEPS = 4
MOVE_COST = 0.04  # for each move, which keeps routes short
SKILLS_PER_STEP = 5


def route(scorer: Scorer, profile: Profile, target: str, allowed: Mask) -> tuple[Found, list[Step]]:
    """Where the person starts, and the steps through occupations that have open jobs."""
    embedder, catalogue = scorer.model.embedder, scorer.model.embedder.catalogue
    if not (own := occupations_of(embedder, profile)):
        raise InputError("A route needs somewhere to start. Add a role or some skills first.")
    start = next((found for found in own if found.id in catalogue.rows), None)
    if start is None or target not in catalogue.rows:
        raise InputError("A route needs occupations that the model knows. Run `careerkg train` first.")
    origin, goal = catalogue.rows[start.id], catalogue.rows[target]
    hiring = np.intersect1d(catalogue.occupation_rows, scorer.jobs.table.occupations[allowed])
    stops = np.union1d(hiring, [origin, goal]).tolist()
    held, steps = set(profile.skill_rows), []
    for stop in _cheapest_chain(embedder.table[stops], stops.index(origin), stops.index(goal)):
        occupation = stops[stop]
        open_jobs = np.flatnonzero(allowed & (scorer.jobs.table.occupations == occupation))
        gained = _skills_to_gain(scorer, occupation, Counter(scorer.jobs.skills_of(open_jobs).tolist()), held)
        held.update(gained)
        step = Step(
            id=catalogue.ids[occupation],
            label=catalogue.labels[occupation],
            skills_to_gain=[catalogue.labels[skill] for skill in gained],
            open_jobs=len(open_jobs),
        )
        steps.append(step)
    return start, steps


def _cheapest_chain(vectors: Floats, origin: int, goal: int) -> list[int]:
    """The stops after the origin. Distance is squared, so that one leap costs more than two small steps."""
    costs = np.maximum(1 - vectors @ vectors.T, 0) ** 2 + MOVE_COST
    totals, trail = costs[origin], []
    for _ in range(MAX_STEPS - 1):
        through = totals[:, None] + costs
        better = through.min(0) < totals
        trail.append(np.where(better, through.argmin(0), -1))
        totals = np.where(better, through.min(0), totals)
    chain = [goal]
    for previous in reversed(trail):
        if previous[chain[0]] >= 0:
            chain.insert(0, int(previous[chain[0]]))
    return chain


def _skills_to_gain(scorer: Scorer, occupation: int, demand: Counter[int], held: set[int]) -> list[int]:
    """Its essential skills or, if it has none, those that its jobs ask for. The most asked for come first."""
    embedder, essential = scorer.model.embedder, scorer.model.embedder.catalogue.essential
    needed = set(essential[essential[:, 0] == occupation, 1].tolist())
    needed = needed or {skill for skill in demand if skill < len(embedder.table)}
    closeness = embedder.table @ embedder.table[occupation]
    return sorted(needed - held, key=lambda skill: (-demand[skill], -closeness[skill]))[:SKILLS_PER_STEP]

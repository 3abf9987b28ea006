"""The simulator's material for Q-learning: people, and their best jobs."""

from dataclasses import dataclass, replace

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.core.entities import Person
from cypher.core.hashing import shuffled
from cypher.core.vectors import Floats, Mask
from models.evaluation.relevance import partial_profile
from models.ranking.profiles import build_profiles
from models.ranking.shortlist import Shortlister
from models.training import config
from models.training.snapshot import Snapshot

_BATCH = 128


@dataclass(frozen=True)
class Experience:
    """People by jobs."""

    fits: Floats
    signatures: NDArray[np.uint64]
    valid: Mask


def gather_experience(shortlist: Shortlister, snapshot: Snapshot, seed: int) -> Experience:
    jobs = shortlist.jobs
    if not jobs.ids:
        return Experience(np.zeros((1, 1), np.float32), np.zeros((1, 1, 1), np.uint64), np.zeros((1, 1), bool))
    parts = []
    for people in chunked(_people(snapshot, seed), _BATCH):
        profiles = build_profiles(shortlist.embedder, jobs, people)
        pool, features, _ = shortlist(profiles, jobs.everything(), config.ACTIONS)
        parts.append(Experience(shortlist.fit(features), jobs.signatures(pool.rows), pool.valid))
    return Experience(
        fits=np.concatenate([part.fits for part in parts]),
        signatures=np.concatenate([part.signatures for part in parts]),
        valid=np.concatenate([part.valid for part in parts]),
    )


def _people(snapshot: Snapshot, seed: int) -> list[Person]:
    """Real people, and then profiles made from parts of jobs."""
    by_id = {user.id: user for user in snapshot.users}
    people = [by_id[id_] for id_ in shuffled(by_id)]
    for row in np.random.default_rng(seed).permutation(len(snapshot.jobs))[: config.SIMULATED_PEOPLE]:
        job = snapshot.jobs[row]
        people.append(replace(partial_profile(job), conditions=job.conditions))
    return people[: config.SIMULATED_PEOPLE]

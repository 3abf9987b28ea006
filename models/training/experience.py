"""The simulator's material for Q-learning: people, their candidate jobs, and what they really did with them."""

from dataclasses import dataclass, replace

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.core.entities import Event, Person
from cypher.core.hashing import shuffled
from cypher.core.vectors import Floats, Mask
from models.evaluation.relevance import partial_profile
from models.ranking.config import FEEDBACK_VALUE
from models.ranking.profiles import build_profiles
from models.ranking.shortlist import Shortlister
from models.training import config
from models.training.snapshot import Snapshot

_BATCH = 128


@dataclass(frozen=True)
class Experience:
    """People by candidate jobs. `feedback` is the reward from what each really did, and zero where they did nothing."""

    features: Floats
    signatures: NDArray[np.uint64]
    valid: Mask
    feedback: Floats


def hide_feedback(person: Person) -> tuple[Person, list[Event]]:
    """The person with half of their feedback, and the other half."""
    hidden = set(shuffled({event.job for event in person.feedback})[::2])
    kept = [event for event in person.feedback if event.job not in hidden]
    return replace(person, feedback=kept), [event for event in person.feedback if event.job in hidden]


def gather_experience(shortlist: Shortlister, snapshot: Snapshot, seed: int) -> Experience:
    """Half of each person's feedback is hidden from their profile and becomes reward, so it cannot predict itself."""
    jobs = shortlist.jobs
    if not jobs.ids:
        return Experience(
            features=np.zeros((1, 1, len(shortlist.features)), np.float32),
            signatures=np.zeros((1, 1, 1), np.uint64),
            valid=np.zeros((1, 1), bool),
            feedback=np.zeros((1, 1), np.float32),
        )
    parts = []
    for halves in chunked(map(hide_feedback, _people(snapshot, seed)), _BATCH):
        profiles = build_profiles(shortlist.embedder, jobs, [person for person, _ in halves])
        pool, features = shortlist(profiles, jobs.everything())
        feedback = np.zeros(pool.rows.shape, np.float32)
        for i, (_, hidden) in enumerate(halves):
            for job, kind in hidden:
                feedback[i, pool.rows[i] == jobs.row(job)] += config.FEEDBACK_REWARD * FEEDBACK_VALUE[kind]
        parts.append(Experience(features, jobs.signatures(pool.rows), pool.valid, feedback))
    return Experience(
        features=np.concatenate([part.features for part in parts]),
        signatures=np.concatenate([part.signatures for part in parts]),
        valid=np.concatenate([part.valid for part in parts]),
        feedback=np.concatenate([part.feedback for part in parts]),
    )


def _people(snapshot: Snapshot, seed: int) -> list[Person]:
    """Real people, those with feedback first, and then profiles made from parts of jobs."""
    by_id = {user.id: user for user in snapshot.users}
    people = sorted((by_id[id_] for id_ in shuffled(by_id)), key=lambda user: not user.feedback)
    with_feedback = sum(bool(user.feedback) for user in people)
    for row in np.random.default_rng(seed).permutation(len(snapshot.jobs))[: config.SIMULATED_PEOPLE]:
        job = snapshot.jobs[row]
        people.append(replace(partial_profile(job), conditions=job.conditions))
    return people[: min(max(config.SIMULATED_PEOPLE, with_feedback), config.MAX_SIMULATED_PEOPLE)]

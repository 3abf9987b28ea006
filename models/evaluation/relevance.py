"""What counts as a relevant job: the user's own labels, or a proxy where there are none."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from cypher.core.entities import Job, Person
from cypher.core.errors import InputError
from cypher.core.hashing import shuffled
from ingest.readers.qrels import Qrels
from models.ranking.index import JobIndex
from models.ranking.items import Profile
from models.ranking.lists import SkillSets
from models.ranking.scorer import Scorer

PROXY = "a proxy: part of an unseen job's skills must retrieve other jobs of its occupation"
PROXY_SKILL_SHARE = 0.6
NEAR_DUPLICATE = 0.8  # the Jaccard overlap of two jobs' skills
HOLD_OUT_FROM = 50  # jobs
HOLD_OUT_ONE_IN = 20


@dataclass(frozen=True)
class Task:
    """Queries and their relevant jobs. `barred` has, by query, job rows that must not be listed."""

    name: str
    people: list[Person] = field(default_factory=list)
    qrels: Qrels = field(default_factory=dict)
    barred: dict[str, list[int]] = field(default_factory=dict)

    def profiles(self, scorer: Scorer) -> list[Profile]:
        return [
            replace(profile, barred=profile.barred + self.barred.get(profile.id, []))
            for profile in scorer.profiles(self.people)
        ]


def is_held_out(job: str, job_count: int) -> bool:
    """Some jobs are hidden from the networks, so that evaluation has unseen ones."""
    return job_count >= HOLD_OUT_FROM and zlib.crc32(job.encode()) % HOLD_OUT_ONE_IN == 0


def labelled_task(jobs: JobIndex, people: Sequence[Person], qrels: Qrels) -> Task:
    task = Task("labels")
    for person in people:
        grades = {job: grade for job, grade in qrels.get(person.id, {}).items() if jobs.row(job) is not None}
        if any(grade > 0 for grade in grades.values()):
            task.people.append(person)
            task.qrels[person.id] = grades
    if not task.people:
        raise InputError("The labels name no stored person with a relevant stored job. Check their ids.")
    return task


def partial_profile(job: Job) -> Person:
    """A made-up person with some of a job's skills."""
    by_key = {f"{job.id} {link.id}": link for link in job.skills}
    kept = shuffled(by_key)[: max(1, round(PROXY_SKILL_SHARE * len(by_key)))]
    return Person(job.id, skills=[by_key[key] for key in sorted(kept)])


def proxy_task(jobs: JobIndex, unseen: Sequence[Job]) -> Task:
    """Jobs that name no occupation are grouped by title. A job's own near-duplicates are barred, as too easy."""
    task = Task(PROXY)
    for job in unseen:
        row = jobs.row(job.id)
        if row is None or len(job.skills) < 2 or not (job.occupations or job.title):
            continue
        groups = jobs.table.occupations if job.occupations else jobs.table.title_codes
        same = np.flatnonzero(groups == groups[row])
        overlaps = SkillSets(jobs.signatures(same[None])).overlap(int(np.searchsorted(same, row)))[0]
        copies = overlaps >= NEAR_DUPLICATE
        if not copies.all():
            task.people.append(partial_profile(job))
            task.qrels[job.id] = {jobs.ids[other]: 1 for other in same[~copies]}
            task.barred[job.id] = same[copies].tolist()
    return task

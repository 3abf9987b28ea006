"""What counts as a relevant job: the user's own labels, or a proxy where there are none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from cypher.errors import InputError
from cypher.records import Entity
from ingest import files
from models.profiles import Profile
from models.scoring import Scorer, SkillSets
from models.snapshot import shuffled

Qrels = dict[str, dict[str, int]]
PROXY = "a proxy: part of an unseen job's skills must retrieve other jobs of its occupation"
NEAR_DUPLICATE = 0.8


@dataclass(frozen=True)
class Task:
    """Queries and their relevant jobs. `barred` has, by query, job rows that must not be listed."""

    name: str
    people: list[Entity]
    qrels: Qrels
    barred: dict[str, list[int]]


def read_qrels(path: Path) -> Qrels:
    """TREC format (user, 0, job, grade), or the same without the second column or the grade. A header is allowed."""
    files.check_size(path, files.MAX_TABLE_BYTES)
    qrels: Qrels = {}
    for number, line in enumerate(files.decode(path.read_bytes()).splitlines(), 1):
        separator = next((mark for mark in "\t;," if mark in line), None)
        cells = [text for cell in line.split(separator) if (text := cell.strip(' "'))]
        cells = [*cells, "1"] if len(cells) == 2 else cells
        if len(cells) in (3, 4) and re.fullmatch(r"-?\d{1,6}(\.0+)?", cells[-1]):
            qrels.setdefault(cells[0], {})[cells[-2]] = int(float(cells[-1]))
        elif cells and qrels:
            raise InputError(f"{path}, row {number}: expected a person, 0, a job and a whole-number grade.")
    if not qrels:
        raise InputError(f"{path}: no labels found. Each row needs a person, 0, a job and a whole-number grade.")
    return qrels


def labelled_task(scorer: Scorer, people: Sequence[Entity], qrels: Qrels) -> Task:
    known = {p.id: {j: g for j, g in qrels.get(p.id, {}).items() if scorer.jobs.row(j) is not None} for p in people}
    known = {user: jobs for user, jobs in known.items() if any(grade > 0 for grade in jobs.values())}
    if not known:
        raise InputError("The labels name no stored person with a relevant stored job. Check their ids.")
    return Task("labels", [person for person in people if person.id in known], known, {})


def partial_profile(job: Entity) -> Entity:
    """A made-up person with 60% of a job's skills."""
    by_key = {f"{job.id} {link.id}": link for link in job.skills}
    kept = shuffled(list(by_key))[: max(1, round(0.6 * len(by_key)))]
    return Entity(job.id, [by_key[key] for key in sorted(kept)])


def proxy_task(scorer: Scorer, unseen: Sequence[Entity]) -> Task:
    """Jobs that name no occupation are grouped by title. A job's own near-duplicates are barred, as too easy."""
    arrays, everything = scorer.jobs.arrays, np.arange(len(scorer.jobs.ids))
    task = Task(PROXY, [], {}, {})
    for job in unseen:
        if (row := scorer.jobs.row(job.id)) is None or len(job.skills) < 2:
            continue
        groups = arrays["occupations"][:, 0] if job.occupations else arrays["title_codes"]
        same = everything[groups == groups[row]]
        copies = SkillSets(scorer.signatures(same[None])).overlap(int(np.searchsorted(same, row)))[0] >= NEAR_DUPLICATE
        if (job.occupations or groups[row]) and not copies.all():
            task.people.append(partial_profile(job))
            task.qrels[job.id] = {scorer.jobs.ids[other]: 1 for other in same[~copies]}
            task.barred[job.id] = same[copies].tolist()
    return task


def task_profiles(scorer: Scorer, task: Task) -> list[Profile]:
    return [replace(p, dismissed=p.dismissed + task.barred.get(p.id, [])) for p in scorer.profiles(task.people)]

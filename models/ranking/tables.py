"""Jobs as arrays, with one row each."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cypher.core.entities import Job, level_number
from cypher.core.hashing import number_for
from cypher.core.local_files import fields_of
from cypher.core.vectors import Doubles, Floats, Integers, Mask, quantised, starts_of
from ingest.linking.titles import line_of_work, work_vectors
from ingest.parsing.refused_work import shift_bits
from models.ranking import config
from models.ranking.checks import asks_of
from models.ranking.doubts import Numbered, numbers_of
from models.ranking.embedder import CHANNELS, DIMENSION, OCCUPATIONS, SKILLS, TITLE, Embedder, Entry
from models.ranking.facets import Facets, facets_of
from models.ranking.items import link_weight
from models.ranking.sites import code


@dataclass(frozen=True)
class JobTable(Facets):
    """`skills` and `shares` hold every job's skills one after another, and `sizes` says how many each job has.

    So do `title_bytes` and `title_sizes`, for the titles as text.
    """

    vectors: Floats
    titles: Floats
    works: NDArray[np.int8]  # the encoder's packed vector of each title's line of work, or zero
    work_scales: Floats  # which make those of length one
    title_sizes: Integers
    title_bytes: NDArray[np.uint8]
    employers: Integers  # a code, or zero
    asks: Integers  # a number for each check
    levels: Integers  # places in LEVELS, or -1
    title_codes: Integers
    cells: Integers
    adverts: Integers  # the same for copies of one advert, or zero
    posted: NDArray[np.int32]  # as an ordinal, or zero
    restricted: Mask
    shifts: Integers  # one bit for each that the advert says is worked
    occupations: Integers  # the row of each job's first, or -1
    isco: Integers
    signatures: NDArray[np.uint8]  # each job's skills, hashed into bits
    sizes: Integers
    skills: NDArray[np.int32]
    shares: Floats  # of its job's weight that each skill has

    def work_vectors(self, rows: Integers | int) -> Floats:
        return np.asarray(self.works[rows] * self.work_scales[rows, None], np.float32)

    def written_titles(self, rows: Integers) -> list[str]:
        text, starts, sizes = self.title_bytes.tobytes(), starts_of(self.title_sizes)[rows], self.title_sizes[rows]
        return [
            text[start : start + size].decode() for start, size in zip(starts.tolist(), sizes.tolist(), strict=True)
        ]


def job_table(
    embedder: Embedder, cells: Floats, jobs: Sequence[Job], late: dict[str, int], asked: Numbered
) -> JobTable:
    """`late` has rows for the concepts that came after training. It grows, and so does `asked`."""
    entries = embedder.entries_of(jobs)

    def row(id_: str) -> int:
        if entries[id_].row >= 0:
            return entries[id_].row
        return late.setdefault(id_, len(embedder.catalogue.ids) + len(late))

    skills, occupations = [], []
    for job in jobs:
        skills += [row(link.id) for link in job.skills]
        occupations.append(row(job.occupations[0].id) if job.occupations else -1)
    weights = [np.array([entries[link.id].rarity * link_weight(link) for link in job.skills]) for job in jobs]
    sums = _channels(embedder, jobs, entries, weights)
    vectors = embedder.embed(sums)
    has_title = np.array([bool(job.title) for job in jobs], bool)
    facets = facets_of(jobs)
    facets.last_day[~vectors.any(1)] = 0  # a job with nothing to match on is never offered
    works = _works(embedder, jobs, entries)
    lengths = np.linalg.norm(works.astype(np.float32), axis=1)
    titles = [(job.title or "").encode() for job in jobs]
    return JobTable(
        **fields_of(facets),
        vectors=vectors,
        titles=np.where(has_title[:, None], sums[:, TITLE], vectors).astype(np.float32),
        works=works,
        work_scales=np.asarray((lengths > 0) / np.maximum(lengths, 1), np.float32),
        title_sizes=np.array(list(map(len, titles)), np.int64),
        title_bytes=np.frombuffer(b"".join(titles), np.uint8),
        employers=np.array([code((job.posting.employer or "").casefold()) for job in jobs], np.int64),
        asks=numbers_of(jobs, lambda job, check: asks_of(job, check.kind), asked),
        levels=np.array([level_number(job.required("level")) for job in jobs], np.int64),
        title_codes=np.array([code((job.title or "").casefold()) for job in jobs], np.int64),
        cells=(vectors.astype(np.float64) @ cells.T).argmax(1),
        adverts=np.array([number_for(job.advert) if job.advert else 0 for job in jobs], np.int64),
        posted=np.array([job.posting.posted.toordinal() if job.posting.posted else 0 for job in jobs], np.int32),
        restricted=np.array([job.required("restriction") is not None for job in jobs], bool),
        shifts=np.array([shift_bits(" ".join(job.shifts)) for job in jobs], np.int64),
        occupations=np.array(occupations, np.int64),
        isco=np.array([entries[job.occupations[0].id].isco if job.occupations else -1 for job in jobs], np.int64),
        signatures=_signatures(jobs, entries),
        sizes=np.array([len(job.skills) for job in jobs], np.int64),
        skills=np.array(skills, np.int32),
        shares=np.concatenate([np.zeros(0), *(own / own.sum() for own in weights)]).astype(np.float32),
    )


def _works(embedder: Embedder, jobs: Sequence[Job], entries: Mapping[str, Entry]) -> NDArray[np.int8]:
    """A job with no title goes by its occupation."""
    names = {
        i: job.title or entries[job.occupations[0].id].label
        for i, job in enumerate(jobs)
        if job.title or job.occupations
    }
    works = np.zeros((len(jobs), len(embedder.text.mean)), np.int8)
    if names:
        works[list(names)] = quantised(work_vectors(embedder.encoder.cached, list(map(line_of_work, names.values()))))
    return works


def _channels(embedder: Embedder, jobs: Sequence[Job], entries: Mapping[str, Entry], weights: list[Doubles]) -> Doubles:
    """The student's input for each job."""
    sums = np.zeros((len(jobs), CHANNELS, DIMENSION))
    for i, job in enumerate(jobs):
        if job.skills:
            sums[i, SKILLS] = weights[i] @ np.array([entries[link.id].vector for link in job.skills])
        if job.occupations:
            sums[i, OCCUPATIONS] = np.sum([entries[link.id].vector for link in job.occupations], axis=0)
    if texts := {i: job.text_vector for i, job in enumerate(jobs) if job.text_vector}:
        lengths = np.linalg.norm(sums[list(texts), SKILLS], axis=1, keepdims=True)
        phrases = embedder.text.project_packed(list(texts.values()))
        sums[list(texts), SKILLS] += config.JOB_TEXT_WEIGHT * lengths * phrases
    if titles := {i: job.title for i, job in enumerate(jobs) if job.title}:
        sums[list(titles), TITLE] = embedder.text.project(embedder.encoder.cached(list(titles.values())))
    return sums


def _signatures(jobs: Sequence[Job], entries: Mapping[str, Entry]) -> NDArray[np.uint8]:
    bit_of = {id_: zlib.crc32(id_.encode()) % config.SIGNATURE_BITS for id_ in entries}
    bits = np.zeros((len(jobs), config.SIGNATURE_BITS), bool)
    for own, job in zip(bits, jobs, strict=True):
        own[[bit_of[link.id] for link in job.skills]] = True
    return np.packbits(bits, axis=1)

"""Which skills come with another skill or with an occupation, and which are too general to be worth naming."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from more_itertools import map_reduce

from cypher.core.concepts import Concept, Edge
from cypher.core.entities import Job
from cypher.core.vectors import Floats, Mask
from ingest.linking.vocabulary import is_a_name
from ingest.parsing.requirements.languages import named_languages
from models.ranking.embedder import Coverage, Lists, isco_code
from models.training import config

_BLOCK = 2000  # skills that are compared with all the others at once
_Rows = dict[int, set[int]]


def build_coverage(concepts: Sequence[Concept], edges: Sequence[Edge], jobs: Sequence[Job], text: Floats) -> Coverage:
    """`text` has each concept's vector from the encoder. A product or a language comes with nothing but itself."""
    rows = {concept.id: row for row, concept in enumerate(concepts)}
    targets: dict[str, _Rows] = defaultdict(lambda: defaultdict(set))
    for source, relation, target in edges:
        if source in rows and target in rows:
            targets[relation][rows[source]].add(rows[target])
    is_skill = np.array([concept.kind == "Skill" for concept in concepts], bool)
    is_named = np.array([is_a_name(concept.label, concept.origin) for concept in concepts], bool)
    alike = _alike(text, is_skill, is_skill & ~is_named)
    covered = []
    for row, concept in enumerate(concepts):
        if concept.kind == "Occupation":
            needed = {
                skill for each in _with_broader(row, targets["broader"]) for skill in targets["essential_skill"][each]
            }
            own = needed.union(*(alike[skill] for skill in needed))
        else:
            own = alike[row] | targets["broader"][row]
        covered.append([skill for skill in own if is_skill[skill] and not is_named[skill]])
    trades = _trades(concepts, targets)
    is_general = _used_everywhere(concepts, trades) & ~is_named
    is_general |= np.array([bool(named_languages(concept.label)) for concept in concepts], bool)  # checks have those
    is_general[[rows[id_] for id_ in _asked_everywhere(concepts, jobs) if id_ in rows]] = True
    return Coverage(skills=Lists.joined(covered), trades=Lists.joined(trades), is_general=is_general)


def _alike(text: Floats, is_skill: Mask, may_be_covered: Mask) -> _Rows:
    skills, others = np.flatnonzero(is_skill), np.flatnonzero(may_be_covered)
    alike: _Rows = defaultdict(set)
    for start in range(0, len(skills), _BLOCK):
        block = skills[start : start + _BLOCK]
        cosines = text[block] @ text[others].T
        for row, own in zip(block.tolist(), cosines, strict=True):
            near = np.flatnonzero(own >= config.ALIKE_FROM)
            alike[row] = set(others[near[np.argsort(-own[near])[: config.MOST_ALIKE]]].tolist()) - {row}
    return alike


def _with_broader(row: int, broader: _Rows) -> set[int]:
    found, frontier = {row}, {row}
    while frontier := {parent for each in frontier for parent in broader[each]} - found:
        found |= frontier
    return found


def _trades(concepts: Sequence[Concept], targets: dict[str, _Rows]) -> list[set[int]]:
    trades: list[set[int]] = [set() for _ in concepts]
    for relation in ("essential_skill", "optional_skill"):
        for occupation, skills in targets[relation].items():
            for skill in skills if (isco := isco_code(concepts[occupation])) >= 0 else ():
                trades[skill].add(isco // 10)
    return trades


def _used_everywhere(concepts: Sequence[Concept], trades: Sequence[set[int]]) -> Mask:
    """By the occupations of many ISCO groups. ESCO ties its transversal skills, such as "meet deadlines", to none."""
    counts = np.array([len({minor // 10 for minor in own}) for own in trades])
    is_transversal = (counts == 0) & np.array([c.origin == "esco" for c in concepts], bool) & counts.any()
    return np.asarray((counts >= config.GENERAL_IN_GROUPS) | is_transversal)


def _asked_everywhere(concepts: Sequence[Concept], jobs: Sequence[Job]) -> Iterator[str]:
    """The ids of skills that are common in the jobs of several of ISCO's major groups, as word processing is."""
    majors = {concept.id: isco_code(concept) // 1000 for concept in concepts}
    by_major = map_reduce(
        (job for job in jobs if job.occupations),
        lambda job: majors.get(job.occupations[0].id, -1),
        lambda job: job.skills,
    )
    common: Counter[str] = Counter()
    for own in by_major.values():
        asking = Counter(link.id for links in own for link in links)
        least = max(config.COMMON_SHARE * len(own), config.COMMON_FROM)
        common.update(id_ for id_, count in asking.items() if count >= least)
    return (id_ for id_, count in common.items() if count >= config.GENERAL_IN_MAJOR_GROUPS)

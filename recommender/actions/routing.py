"""A route from a person's current role to an occupation. Mostly it is one step, and some training."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cypher.core.entities import LEVELS, Job, Person, Requirement, level_number
from cypher.core.errors import InputError
from cypher.core.hashing import shuffled
from cypher.core.vectors import Integers, Mask, unit
from cypher.store.graph import Graph
from cypher.store.moves import count_moves
from cypher.store.records import read_jobs
from ingest.languages import english
from ingest.parsing.requirements.levels import marked_level, trade_of, usual_level
from models.ranking.checks import needed_for
from models.ranking.config import FAMILIAR_FROM
from models.ranking.items import OCCUPATION, TITLE_PREFIX, Profile
from models.ranking.scorer import Scorer
from recommender.reasons.courses import courses_for_qualification, courses_for_skill, distinct
from recommender.reasons.match import offers_of
from recommender.reasons.occupations import occupations_of
from recommender.reasons.skills import Abilities
from recommender.reasons.work import main_role
from recommender.results import Found, Step

SKILLS_PER_STEP = 4
JOBS_READ = 60  # of an occupation, to see what they ask for
FEW_JOBS = 3  # from which they say more about it than its label does
ASKED_BY, ASKED_BY_MANY = 0.1, 0.2  # the share of them that must ask for a skill that is central to it, and for another
CENTRAL_FROM = 0.55  # the cosine, in the model, of an occupation and a skill
LEADS_TO = 0.5  # of two occupations, from which the lower is a step towards the higher
PROFESSIONALS = 2  # ISCO's major group, after that of managers
HIRING_WEIGHT = 0.08  # in choosing among those, of the logarithm of their open jobs


class _Stop(NamedTuple):
    """An occupation's row, its place in LEVELS or -1, and the rows of its open jobs."""

    row: int
    level: int
    jobs: Integers


def route(
    graph: Graph, scorer: Scorer, person: Person, profile: Profile, target: str, allowed: Mask
) -> tuple[Found, list[Step]]:
    """Where the person starts, and the steps. None is at a level above the target's."""
    if target not in scorer.model.embedder.catalogue.rows:
        raise InputError("A route needs occupations that the model knows. Run `careerkg train` first.")
    start, planner = _start(scorer, person, profile), _Planner(graph, scorer, person, profile, allowed)
    return start, list(planner.steps(start.id, target))


def _start(scorer: Scorer, person: Person, profile: Profile) -> Found:
    if role := main_role(person):
        return Found(role.occupation or TITLE_PREFIX + role.value.casefold(), role.value, evidence=role.evidence)
    if own := occupations_of(scorer.model.embedder, profile):
        return own[0]
    raise InputError("A route needs somewhere to start. Add a role or some skills first.")


def _manages(label: str) -> bool:
    return trade_of(label) == english.MANAGER


class _Planner:
    def __init__(self, graph: Graph, scorer: Scorer, person: Person, profile: Profile, allowed: Mask) -> None:
        self._graph, self._scorer, self._profile = graph, scorer, profile
        self._embedder, self._catalogue = scorer.model.embedder, scorer.model.embedder.catalogue
        self._abilities = Abilities(person, profile)
        self._open = np.flatnonzero(allowed)
        self._applicant = profile.applicant
        self._gained: set[str] = set()

    def steps(self, start: str, target: str) -> Iterator[Step]:
        goal = self._stop(self._catalogue.rows[target])
        outward, inward = count_moves(self._graph, "from", start), count_moves(self._graph, "to", target)
        taken = None if start == target else self._taken(goal, outward, inward)
        for stop in [taken] if taken else self._ladder(goal, start):
            yield self._step(stop, movers=count_moves(self._graph, "from", start).get(self._catalogue.ids[stop.row]))
            start = self._catalogue.ids[stop.row]
        yield self._step(goal, movers=inward.get(start))

    def _stop(self, row: int) -> _Stop:
        table, label = self._scorer.jobs.table, self._catalogue.labels[row]
        jobs = self._open[table.occupations[self._open] == row]
        levels = np.sort(table.levels[jobs][table.levels[jobs] >= 0])
        if marked_level(label) is None and len(levels) >= FEW_JOBS:
            return _Stop(row, int(levels[(len(levels) - 1) // 2]), jobs)
        return _Stop(row, level_number(marked_level(label) or usual_level(label)), jobs)

    def _taken(self, goal: _Stop, outward: dict[str, int], inward: dict[str, int]) -> _Stop | None:
        """An occupation that more people went through than made the move directly."""
        direct, rows = outward.get(self._catalogue.ids[goal.row], 0), self._catalogue.rows
        counts = Counter({id_: min(outward[id_], inward[id_]) for id_ in sorted(outward.keys() & inward & rows.keys())})
        stops = (self._stop(rows[id_]) for id_, count in counts.most_common() if count > direct)
        return next((stop for stop in stops if stop.level <= goal.level and len(stop.jobs)), None)

    def _ladder(self, goal: _Stop, start: str) -> Iterator[_Stop]:
        """Lower work in the target's own line, while the person is two levels or more below it."""
        level, table = self._level_in(goal), self._embedder.table
        if level < 0 or goal.level - level < 2 or start == self._catalogue.ids[goal.row]:
            return
        hiring = np.intersect1d(self._catalogue.occupation_rows, self._scorer.jobs.table.occupations[self._open])
        closeness = dict(zip(hiring.tolist(), table[hiring] @ table[goal.row], strict=True))
        near = [self._stop(row) for row, cosine in closeness.items() if cosine >= LEADS_TO]
        majors = self._catalogue.isco // 1000  # an executive's assistant is near to them, but is no step on their way
        near = [stop for stop in near if majors[stop.row] <= max(majors[goal.row], PROFESSIONALS)]
        near = [stop for stop in near if self._catalogue.ids[stop.row] != start]
        near.sort(key=lambda stop: -closeness[stop.row] - HIRING_WEIGHT * np.log(len(stop.jobs)))
        for rung in range(level + 1, goal.level):
            stops = [stop for stop in near if stop.level == rung]
            is_a_start = rung == level_number("experienced")  # nobody enters a line of work as its manager
            yield from [stop for stop in stops if not (is_a_start and _manages(self._catalogue.labels[stop.row]))][:1]

    def _level_in(self, goal: _Stop) -> int:
        """The person's level in the target's line of work. Below senior, it does not carry over to other work."""
        own, id_ = level_number(self._applicant.level), self._catalogue.ids[goal.row]
        work = self._embedder.work_of(self._embedder.entries([id_])[id_])
        roles = (unit(item.work) for item in self._profile.of_kind(OCCUPATION) if item.work is not None)
        if own >= level_number("senior") or any(role @ work >= FAMILIAR_FROM for role in roles):
            return own
        return level_number("entry")

    def _step(self, stop: _Stop, movers: int | None) -> Step:
        ids = shuffled(self._scorer.jobs.ids[row] for row in stop.jobs)[:JOBS_READ]
        jobs = list(read_jobs(self._graph, ids))
        skills = self._skills(stop, jobs)
        subjects = {link.id for job in jobs for link in job.skills} | skills.keys()
        qualifications = self._qualifications(stop, jobs)
        courses = [
            *(c for q in qualifications for c in courses_for_qualification(self._graph, q.kind, q.value, subjects)),
            *(c for skill in skills for c in courses_for_skill(self._graph, self._embedder, skill)),
        ]
        self._gained.update(skills, (each.value for each in qualifications))
        return Step(
            id=self._catalogue.ids[stop.row],
            label=self._catalogue.labels[stop.row],
            skills_to_gain=list(skills.values()),
            open_jobs=len(stop.jobs),
            level=LEVELS[stop.level] if stop.level >= 0 else None,
            licences=[each.label for each in qualifications if each.kind == "licence"],
            education=next((each.label for each in qualifications if each.kind == "education"), None),
            movers=movers,
            courses=distinct(courses),
        )

    def _qualifications(self, stop: _Stop, jobs: list[Job]) -> list[Requirement]:
        """Those that the person lacks, of what its title implies and what most of its jobs ask for."""
        label, applicant = self._catalogue.labels[stop.row], self._applicant
        asked = [each for job in jobs for each in job.requirements if each.essential and not each.or_experience]
        counts = Counter((each.kind, each.value) for each in asked)
        usual = {each.value: each for each in asked if 2 * counts[each.kind, each.value] > max(len(jobs), FEW_JOBS - 1)}
        if implied := needed_for(label):
            usual[implied.id] = implied.asked(label, "implied")
        held = {*self._gained, *applicant.licences, *(applicant.likely - applicant.lacks), "school"}
        return [
            each
            for each in usual.values()
            if each.value not in held
            and (each.kind == "licence" or (each.kind == "education" and not applicant.has_education(each.value)))
        ]

    def _skills(self, stop: _Stop, jobs: list[Job]) -> dict[str, str]:
        """Labels by id: what its jobs ask for most, and then the essential skills that are most its own."""
        catalogue, offers = self._catalogue, offers_of(self._scorer, jobs).values()
        wanted = [each for offer in offers for each in offer.wanted if each.link.essential]
        demand = Counter(each.link.id for each in wanted)
        firm = Counter(each.link.id for each in wanted if each.is_firm)
        essential = [catalogue.ids[row] for row in catalogue.essential[catalogue.essential[:, 0] == stop.row, 1]]
        entries = self._embedder.entries([*demand, *essential])
        closeness = {id_: float(entry.vector @ self._embedder.table[stop.row]) for id_, entry in entries.items()}
        least = max(ASKED_BY * len(jobs), FEW_JOBS)
        usual = [id_ for id_, count in demand.items() if count >= least and closeness[id_] >= CENTRAL_FROM]
        usual += [id_ for id_, count in firm.items() if count >= ASKED_BY_MANY * len(jobs) and count >= FEW_JOBS]
        central = [id_ for id_ in essential if firm[id_] or closeness[id_] >= CENTRAL_FROM]
        skills: dict[str, str] = {}
        covered: set[int] = set()
        for id_ in sorted({*usual, *central}, key=lambda id_: (-demand[id_], -closeness[id_], id_)):
            entry = entries[id_]
            is_known = id_ in self._gained or entry.row in covered or self._abilities.meeting(id_, entry)
            if not (
                is_known or entry.is_foreign_to(int(catalogue.isco[stop.row]))
            ) and self._abilities.shows_no_sign_of(entry):
                skills[id_] = entry.label
                covered.update(entry.covers.tolist())
        return dict(list(skills.items())[:SKILLS_PER_STEP])

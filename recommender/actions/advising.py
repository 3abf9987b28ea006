"""The skills and qualifications that would open the most jobs within a person's reach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from more_itertools import map_reduce, unique_everseen

from cypher.core.entities import EDUCATION, Requirement, level_number
from cypher.core.filters import Filters, check_k
from cypher.core.vectors import Integers, Mask
from cypher.store.graph import Graph
from cypher.store.records import read_jobs
from ingest.parsing.requirements.levels import trade_of
from models.ranking import config
from models.ranking.checks import Applicant, with_included
from models.ranking.items import Profile
from models.ranking.scorer import Scored, Scorer
from models.ranking.strength import FAIR, STRONG
from recommender.actions.routing import is_a_title, route
from recommender.naming import read_target
from recommender.reasons.courses import courses_for_qualification, courses_for_skill
from recommender.reasons.match import Offer, offers_of
from recommender.reasons.skills import Abilities
from recommender.reasons.vacancy import place_as_read
from recommender.results import Advice, OpenedJob, SkillAdvice
from recommender.subjects import Person, Subject, resolve
from recommender.workspace import Workspace

NEAREST_JOBS = 60
WORTH_GAINING = (0.12, 3)  # the share of the jobs within reach that must ask for something, or else their number
OPENED_BY_A_DEGREE = 2  # jobs at the least, since nobody studies for years for one vacancy
EASED_BY = config.DOUBT_WEIGHT * config.EXPERIENCE_MAY_DO + 0.01  # in merit: more than a doubt that experience settles
PROFESSIONS = {"architecture": "architect", "engineering": "engineer", "law": "lawyer", "medicine": "physician"}
EXAMPLES = 3
NOTHING_OPENS = (
    "Among the nearest jobs that are open now, no one skill, licence or qualification stands out as the gap."
)
NOTHING_IN_REACH = (
    "No open job is close enough to the latest role or the goals to base advice on. A goal would widen the search."
)


def advise(workspace: Workspace, person: Person | str, target: str | None, k: int, filters: Filters) -> Advice:
    check_k(k)
    subject, scorer = resolve(workspace, person), workspace.scorer()
    profile, allowed = subject.profile(scorer), subject.allowed(scorer, filters)
    reach = _reach(workspace.graph, scorer, subject, profile, allowed)
    skills, qualifications = (reach.skills(k), reach.qualifications(k)) if reach else ([], [])
    notes = subject.notes + ([] if skills or qualifications else [NOTHING_OPENS if reach else NOTHING_IN_REACH])
    place = place_as_read(scorer.jobs.table, filters)
    advice = Advice(subject.user, scorer.model.version, skills, qualifications, place=place, notes=notes)
    if not target:
        return advice
    goal = read_target(workspace, target, partial(is_a_title, scorer))
    start, steps = route(workspace.graph, scorer, subject.person, profile, goal, allowed)
    return replace(advice, start=start, route=steps, notes=[*filter(None, [goal.note]), *notes])


def _reach(graph: Graph, scorer: Scorer, subject: Subject, profile: Profile, allowed: Mask) -> _Reach | None:
    """The jobs that would be strong matches if no qualification stood in the way or, if none would, fair ones."""
    if not subject.person.has_work:
        return None
    licences = scorer.jobs.doubts.asked_for("licence")
    qualified = profile.applicant._replace(education=EDUCATION[-1], licences=licences, lacks=frozenset())
    scored = scorer.score([replace(profile, applicant=qualified)], allowed)
    grades = np.where(scored.pool.valid & (scored.merits.limits == STRONG), scored.grades, 0)[0]
    near = np.flatnonzero(grades >= max(grades.max(initial=0), FAIR))
    best = scored.pool.rows[0, near[np.argsort(-scored.fits[0, near], kind="stable")[:NEAREST_JOBS]]]
    ids = [scorer.jobs.ids[row] for row in best]
    offers = offers_of(scorer, list(read_jobs(graph, ids)))
    listed = [offers[id_] for id_ in ids if id_ in offers]
    if not listed:
        return None
    return _Reach(graph, scorer, subject, profile, listed, scorer.score_jobs([profile], [each.row for each in listed]))


class _Tried(NamedTuple):
    """Places among the offers: those that ask for something, and those of them that it would open."""

    id: str
    label: str
    asking: Integers
    opened: Integers


@dataclass(frozen=True)
class _Reach:
    """`today` has the person's scores for the `offers`, which are the best first."""

    graph: Graph
    scorer: Scorer
    subject: Subject
    profile: Profile
    offers: list[Offer]
    today: Scored

    def skills(self, k: int) -> list[SkillAdvice]:
        """A skill opens a job that the person could apply for, that is no step down, and that lacks nothing else."""
        abilities = Abilities(self.subject.person, self.profile)
        missing = [[need for need in abilities.needs(each.wanted) if not need.held] for each in self.offers]
        levels = self.scorer.jobs.table.levels[[each.row for each in self.offers]]
        is_beneath = (levels >= 0) & (levels < level_number(self.profile.applicant.level))
        is_last = np.array([len(own) == 1 for own in missing]) & (self.today.merits.limits[0] == STRONG) & ~is_beneath
        pairs = (((need.id, need.label), at) for at, own in enumerate(missing) for need in own)
        asking = map_reduce(pairs, lambda pair: pair[0], lambda pair: pair[1], np.array)
        tried = _best(
            [
                _Tried(*skill, at, at[is_last[at]])
                for skill, at in asking.items()
                if len(at) > 1 and self._are_enough(at)
            ],
            k,
        )
        profiles = self.scorer.profiles([self.subject.with_skill(each.id) for each in tried], self.subject.extra)
        openings = []
        for each, profile in zip(tried, profiles, strict=True):
            courses = courses_for_skill(self.graph, self.scorer.model.embedder, each.id)
            openings.append(replace(self._opening("skill", each, self._scores(profile)), courses=courses))
        return openings

    def qualifications(self, k: int) -> list[SkillAdvice]:
        """One opens a job if the match is stronger with it."""
        openings = []
        for requirement, asking in self._unheld():
            applicant = _with(self.profile.applicant, requirement)
            after = self._scores(replace(self.profile, applicant=applicant))
            opened = asking[self._are_opened(requirement, after)[asking]]
            may_be_misread = len(asking) == 1 and (requirement.kind, requirement.basis) == ("licence", "text")
            is_worth_it = len(opened) >= (OPENED_BY_A_DEGREE if requirement.kind == "education" else 1)
            if is_worth_it and self._are_enough(asking) and not may_be_misread:
                subjects = {
                    each.link.id for at in opened for each in self.offers[at].wanted if not each.entry.is_general
                }
                courses = courses_for_qualification(self.graph, requirement.kind, requirement.value, subjects)
                tried = _Tried(requirement.value, requirement.label, asking, opened)
                openings.append(replace(self._opening(requirement.kind, tried, after), courses=courses))
        return sorted(openings, key=lambda each: (-each.jobs_opened, each.id))[:k]

    def _are_opened(self, requirement: Requirement, after: Scored) -> Mask:
        """Only a real doubt counts. A licence takes long to get, and so must make the match a strong one."""
        today = self.today
        is_freed = (after.merits.limits > today.merits.limits) | (after.merits.values - today.merits.values > EASED_BY)
        least = STRONG if requirement.kind == "licence" else FAIR
        return np.asarray((is_freed & (after.grades > today.grades) & (after.grades >= least))[0])

    def _unheld(self) -> Iterator[tuple[Requirement, Integers]]:
        """Each with the places of the offers that ask for it.

        A master's degree is advised only to a graduate, and a profession's licence only for that profession.
        """
        asked = (
            (each, at) for at, offer in enumerate(self.offers) for each in offer.job.requirements if each.essential
        )
        by_value = map_reduce(asked, lambda pair: (pair[0].kind, pair[0].value))
        applicant = self.profile.applicant
        roles = [fact.value for fact in self.subject.person.facts if fact.kind == "role"]
        for key, pairs in by_value.items():
            is_a_leap = key == ("education", "master") and applicant.education != "bachelor"
            if key[0] == "licence" and key[1] in PROFESSIONS:
                is_theirs = any(PROFESSIONS[key[1]] == trade_of(role) for role in roles)
                is_a_leap = not (is_theirs or any(each.basis == "implied" for each, _ in pairs))
            if _with(applicant, pairs[0][0]) != applicant and not is_a_leap:
                yield pairs[0][0], np.array([at for _, at in pairs])

    def _are_enough(self, asking: Integers) -> bool:
        share, count = WORTH_GAINING
        return len(asking) >= min(share * len(self.offers), count)

    def _scores(self, profile: Profile) -> Scored:
        return self.scorer.score_jobs([profile], [each.row for each in self.offers])

    def _opening(self, kind: str, tried: _Tried, after: Scored) -> SkillAdvice:
        jobs = [self.offers[at].job for at in tried.opened]
        return SkillAdvice(
            id=tried.id,
            label=tried.label,
            kind=kind,
            jobs_opened=len(tried.opened),
            jobs_asking=len(tried.asking),
            gain=round(float((after.fits - self.today.fits)[0, tried.asking].mean()), 4),
            examples=list(unique_everseen(job.name for job in jobs))[:EXAMPLES],
            jobs=[OpenedJob(job.id, job.name, job.posting.employer, job.conditions.location) for job in jobs],
        )


def _best(tried: Sequence[_Tried], k: int) -> list[_Tried]:
    opening = (each for each in tried if len(each.opened))
    return sorted(opening, key=lambda each: (-len(each.opened), -len(each.asking), each.id))[:k]


def _with(applicant: Applicant, requirement: Requirement) -> Applicant:
    """Unchanged if they have it, or if it is not something to study for."""
    value = requirement.value
    if requirement.kind == "licence":
        gained = with_included([value])
        return applicant._replace(licences=applicant.licences | gained, lacks=applicant.lacks - gained)
    if requirement.kind == "education" and not applicant.has_education(value):
        return applicant._replace(education=value)
    return applicant

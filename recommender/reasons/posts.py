"""A kind of post, as the graph's open jobs and the taxonomy describe it, and what a person must gain for it."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low, mode
from typing import NamedTuple

import numpy as np

from cypher.core.entities import Job, Requirement, level_number
from cypher.core.vectors import Floats, Integers, Mask, unit
from ingest.languages import english
from ingest.linking.titles import line_of_work, rank_of, work_vectors
from ingest.linking.vocabulary import is_a_name
from ingest.parsing.requirements.education import asking_education
from ingest.parsing.requirements.levels import marked_level, usual_level
from models.ranking.checks import Applicant, needed_for
from models.ranking.config import FAMILIAR_FROM
from models.ranking.items import OCCUPATION, TITLE_PREFIX, Profile
from models.ranking.scorer import Scorer
from recommender.reasons.match import offers_of
from recommender.reasons.skills import Abilities
from recommender.reasons.work import SAME_WORK

SAME_TITLE, SAME_OCCUPATION = 0.82, 0.7  # the cosines from which a job's title is the post's, and fits its occupation
FEW_JOBS = 3  # from which they say more about a post than its title does
ASKED_BY = 0.1  # the share of them that must ask for a skill that is central to it
ASKED_BY_MANY = 0.25  # and for any other
CENTRAL_FROM, DEFINING_FROM = 0.48, 0.65  # cosines, in the model, of a post and a skill
SHOWN_FROM = 0.55  # of a skill and a CV's phrase; above that for a missing skill, since another post is new in part
NEAR_WORK = 0.6  # of a post and a role
# The ISCO groups in which many countries ask for a licence: health, schools, law, care, finance, property, some trades.
REGULATED = (
    *("1341", "1342", "1343", "1345"),
    *("2161", "22", "233", "234", "2352", "2412", "2611", "2634", "2635"),
    *("3112", "3153", "321", "322", "3251", "3255", "3258", "3311", "3312", "3321", "3334"),
    *("514", "5414", "7126", "7411", "833"),
)
LEADING = ("supervises", "manages")
PROFESSIONALS = 2  # ISCO's major group of graduates' work, after that of managers


class Post(NamedTuple):
    """`row` and `isco` are its occupation's, or -1. `level` is a place in LEVELS, or -1, and `jobs` are rows.

    `work` is its title's vector from the encoder, and `vector` its place in the model.
    """

    id: str
    label: str
    row: int
    isco: int
    level: int
    jobs: Integers
    work: Floats
    vector: Floats

    @property
    def is_often_regulated(self) -> bool:
        return str(self.isco).startswith(REGULATED)

    def is_done_by(self, profile: Profile) -> bool:
        """Whether a role of theirs has much the same title."""
        return any(
            unit(role.work) @ self.work >= SAME_WORK for role in profile.of_kind(OCCUPATION) if role.work is not None
        )

    def is_a_first_lead_for(self, profile: Profile) -> bool:
        """Whether it leads others, as none of their roles did."""
        titles = (role.evidence or role.label for role in profile.of_kind(OCCUPATION))
        return rank_of(self.label) in LEADING and not any(rank_of(title) in LEADING for title in titles)

    def is_familiar_to(self, profile: Profile) -> bool:
        """Whether the person has done it, or work that is near to it."""
        return any(
            unit(role.work) @ self.work >= FAMILIAR_FROM or unit(role.vector) @ self.vector >= NEAR_WORK
            for role in profile.of_kind(OCCUPATION)
            if role.work is not None
        )


def post_of(scorer: Scorer, among: Integers, row: int, title: str | None = None) -> Post:
    """An occupation, or a typed `title` with the occupation that it stands for, if any. `among` are the open jobs.

    Jobs with that very title stand for it if there are enough, and otherwise those of its occupation.
    """
    embedder, table = scorer.model.embedder, scorer.jobs.table
    catalogue = embedder.catalogue
    label = title or catalogue.labels[row]
    work = work_vectors(embedder.encoder.encode, [line_of_work(label)])[0]
    among = among[_are_of_its_rank(table.levels[among], label)]
    likeness = table.work_vectors(among) @ work
    is_such = likeness >= SAME_TITLE
    is_such[is_such] = [_manages(each) == _manages(label) for each in table.written_titles(among[is_such])]
    if row >= 0 and is_such.sum() < FEW_JOBS:
        is_such |= (table.occupations[among] == row) & (likeness >= SAME_OCCUPATION)
    jobs, level = among[is_such], level_number(marked_level(label))
    if level < 0:
        levels = table.levels[jobs][table.levels[jobs] >= 0].tolist()
        level = median_low(levels) if len(levels) >= FEW_JOBS else level_number(usual_level(label))
    return Post(
        id=catalogue.ids[row] if row >= 0 else TITLE_PREFIX + label.casefold(),
        label=label,
        row=row,
        isco=int(catalogue.isco[row]) if row >= 0 else -1,
        level=level,
        jobs=jobs,
        work=work,
        vector=embedder.table[row] if row >= 0 else embedder.text.project(work),
    )


def _manages(title: str) -> bool:
    """The encoder hardly tells a customer service manager from an agent."""
    return rank_of(title) == "manages"


def _are_of_its_rank(levels: Integers, title: str) -> Mask:
    """A title that states no level is neither an intern's nor a director's."""
    if stated := marked_level(title):
        return np.asarray(levels == level_number(stated))
    return ~np.isin(levels, [level_number("intern"), level_number("director")])


def qualifications_for(post: Post, titles: Sequence[str], jobs: Sequence[Job], person: Applicant) -> list[Requirement]:
    """Those that the person lacks, of what its `titles` or its ISCO group imply, and what most of its jobs ask for."""
    asked = [each for job in jobs for each in job.requirements if each.essential and not each.or_experience]
    counts = Counter((each.kind, each.value) for each in asked)
    usual = [each for each in asked if 2 * counts[each.kind, each.value] > max(len(jobs), FEW_JOBS - 1)]
    usual += [licence.asked(title, "implied") for title in titles if (licence := needed_for(title))][:1]
    if post.isco // 1000 == PROFESSIONALS:
        usual.append(asking_education("bachelor", post.label, "implied"))
    held = person.licences | (person.likely - person.lacks)
    licences = {each.value: each for each in usual if each.kind == "licence" and each.value not in held}
    degrees = [each for each in usual if each.kind == "education" and each.value != "school"]
    return [*licences.values(), *[each for each in degrees if not person.has_education(each.value)][:1]]


def years_for(jobs: Sequence[Job]) -> int | None:
    """What its jobs usually ask for."""
    asked = [float(years) for job in jobs if (years := job.required("years"))]
    return round(median_low(asked)) or None if len(asked) >= FEW_JOBS else None


def skills_for(scorer: Scorer, post: Post, jobs: Sequence[Job], person: Abilities, is_new: bool) -> dict[str, str]:
    """Labels by id, of those that the person shows no sign of. The most asked for come first.

    Someone to whom the work `is_new` must learn what is central to it. Others lack only its products.
    """
    wanted = [each for offer in offers_of(scorer, jobs).values() for each in offer.wanted if each.link.essential]
    demand = Counter(each.link.id for each in wanted)
    firm = Counter(each.link.id for each in wanted if each.is_firm)
    essential = _essential_to(scorer, post)
    entries = scorer.model.embedder.entries([*demand, *essential])
    closeness = {id_: float(entry.vector @ post.vector) for id_, entry in entries.items()}
    needed = {id_ for id_, count in firm.items() if count >= max(ASKED_BY_MANY * len(jobs), FEW_JOBS)}
    if not is_new:
        needed = {id_ for id_ in needed if is_a_name(entries[id_].label, entries[id_].origin)}
    else:
        # The taxonomy lists much that no employer asks for, so it stands alone only where there are no jobs.
        defining = {id_ for id_ in entries if closeness[id_] >= DEFINING_FROM and len(jobs) >= FEW_JOBS}
        borne_out = [id_ for id_ in essential if demand[id_] or id_ in defining or not jobs]
        often = [id_ for id_, count in demand.items() if count >= max(ASKED_BY * len(jobs), FEW_JOBS)]
        central = [id_ for id_ in (*often, *borne_out) if closeness[id_] >= CENTRAL_FROM]
        needed.update(id_ for id_ in central if id_ in defining or not (jobs and entries[id_].is_general))
        needed.update(id_ for id_ in essential if firm[id_] > 1)
    if post.is_a_first_lead_for(person.profile):
        needed.update(id_ for id_, entry in entries.items() if entry.label == english.LEADING_OTHERS)
    skills: dict[str, str] = {}
    covered: set[int] = set()
    for id_ in sorted(needed, key=lambda id_: (-demand[id_], -closeness[id_], id_)):
        entry = entries[id_]
        is_known = (
            entry.row in covered
            or person.meeting(id_, entry)
            or not person.shows_no_sign_of(entry, SHOWN_FROM, by_roles=False)
        )
        if not (is_known or entry.is_foreign_to(post.isco)):
            skills[id_] = entry.label
            covered.update(entry.covers.tolist())
    return skills


def _essential_to(scorer: Scorer, post: Post) -> list[str]:
    """By the taxonomy. A title that is no one occupation goes by that of most of its jobs."""
    catalogue, row = scorer.model.embedder.catalogue, post.row
    if row < 0:
        row = mode([each for each in scorer.jobs.table.occupations[post.jobs].tolist() if each >= 0] or [-1])
    return [catalogue.ids[skill] for skill in catalogue.essential[catalogue.essential[:, 0] == row, 1]]

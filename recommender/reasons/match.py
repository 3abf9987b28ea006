"""A person beside a job: what decided the match, and which of its skills they have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from more_itertools import unique_everseen

from cypher.core.entities import Job, Person, level_number
from cypher.store.rankings import Verdict
from ingest.linking.vocabulary import bare
from models.ranking.items import Profile
from models.ranking.scorer import Scorer
from recommender.reasons.checks import check_jobs
from recommender.reasons.skills import Abilities, Wanted, wanted_by
from recommender.reasons.work import Ground, ground_of
from recommender.results import Checked, Found, Need, Related

NAMED_SKILLS = 3
MOST_MISSING = 3
MOST_NEEDS = 6  # that are met, and stand beside the CV's lines
_STEPS = {0: "at {their} level", 1: "a step up", -1: "a step down"}


class Offer(NamedTuple):
    """A job, with its row in the index."""

    job: Job
    row: int
    wanted: list[Wanted]


def offers_of(scorer: Scorer, jobs: Sequence[Job]) -> dict[str, Offer]:
    """Of those that the index has."""
    entries, table, offers = scorer.model.embedder.entries_of(jobs), scorer.jobs.table, {}
    for job in jobs:
        if (row := scorer.jobs.row(job.id)) is not None:
            offers[job.id] = Offer(job, row, wanted_by(job, entries, table.titles[row], int(table.isco[row])))
    return offers


@dataclass(frozen=True)
class Match:
    """`steps_up` is how far the job's level is above the person's, if both are known."""

    needs: list[Need]
    occupation: Found | None
    ground: Ground
    steps_up: int | None
    checked: Checked

    @property
    def matched(self) -> list[Found]:
        return [need.held for need in self.needs if need.status == "matched" and need.held]

    @property
    def related(self) -> list[Related]:
        return [Related(need.label, need.held) for need in self.needs if need.status == "related" and need.held]

    @property
    def all_missing(self) -> list[Need]:
        return [need for need in self.needs if need.status == "missing"]

    @property
    def missing_labels(self) -> list[str]:
        return [need.label for need in self.all_missing[:MOST_MISSING]]

    @property
    def main_needs(self) -> list[Need]:
        """Each pair of an advert's phrase and a CV's line once."""
        met = unique_everseen((need for need in self.needs if need.held), _shown)
        return [*list(met)[:MOST_NEEDS], *self.all_missing[:MOST_MISSING]]

    def listed(self, who: str = "You") -> dict[str, Any]:
        """The fields that a recommendation and a candidate share."""
        return {
            "checks": self.checked.checks,
            "distance_km": self.checked.distance_km,
            "reason": self.reason(who),
            "matched_skills": [skill.label for skill in self.matched],
            "covered_skills": [need.label for need in self.needs if need.status in ("related", "occupation")],
            "missing_skills": self.missing_labels,
        }

    def reason(self, who: str = "You") -> str:
        """`who` is You or They."""
        their = "your" if who == "You" else "their"
        sentences = [self.ground.sentence(who.lower(), their)]
        if placing := list(self._placing(their)):
            sentences.append(f"It is {' and '.join(placing)}.")
        if named := [skill.label for skill in self.matched[:NAMED_SKILLS]]:
            sentences.append(f"It asks for {in_words(named)}, which {who.lower()} have.")
        for status, lead in (("unmet", "Not met"), ("unknown", "Check first")):
            if own := [check.words for check in self.checked.checks if check.status == status and check.is_decisive]:
                sentences.append(f"{lead}: {'; '.join(own)}.")
        return " ".join(sentences)

    def _placing(self, their: str) -> Iterator[str]:
        if self.steps_up is not None:
            far = f"well {'above' if self.steps_up > 0 else 'below'} {their} level"
            yield _STEPS.get(self.steps_up, far).format(their=their)
        if (km := self.checked.distance_km) is not None:
            yield f"{km:,.0f} km from {their} home" if km >= 1 else f"in {their} town"


def _shown(need: Need) -> object:
    return (need.asks, need.held.evidence) if need.asks and need.held else need.id


def match_jobs(
    scorer: Scorer, person: Person, profile: Profile, offers: Sequence[Offer], verdicts: Sequence[Verdict]
) -> list[Match]:
    if not offers:
        return []
    abilities = Abilities(person, profile)
    checks = check_jobs(scorer.jobs, person, [each.job for each in offers], [each.is_new for each in verdicts])
    matches = []
    for (job, row, wanted), verdict, checked in zip(offers, verdicts, checks, strict=True):
        own, asked = level_number(profile.applicant.level), level_number(job.required("level"))
        steps_up = None if min(own, asked) < 0 or verdict.is_new else asked - own
        needs = abilities.needs(wanted)
        if (steps_up or 0) < 0:  # a CV leaves out the tools of work below its level
            needs = [need for need in needs if need.held or not need.asks]
        match = Match(
            needs=needs,
            occupation=next(filter(None, (abilities.held(link.id) for link in job.occupations)), None),
            ground=ground_of(scorer.jobs, person, profile, row, verdict),
            steps_up=steps_up,
            checked=checked,
        )
        matches.append(match)
    return matches


def in_words(labels: Sequence[str]) -> str:
    *others, last = [f"“{bare(label)}”" for label in labels]
    return f"{', '.join(others)} and {last}" if others else last

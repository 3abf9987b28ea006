"""Jobs for people."""

from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import asdict, replace
from itertools import tee
from typing import Any, NamedTuple

import orjson
from cachetools import LRUCache

from cypher.core import entities
from cypher.core.filters import NO_FILTERS, Filters, check_k
from cypher.store.graph import Graph
from cypher.store.rankings import Ranked
from cypher.store.records import read_ids, read_jobs
from cypher.store.served import Served, log_ranking
from models.cluster import Cluster
from models.ranking.items import Profile
from models.ranking.scorer import Scorer
from models.write_back import people_in_batches, rank_profiles
from recommender.reasons.match import Offer, match_jobs, offers_of
from recommender.reasons.vacancy import place_as_read, terms_of, vacancy_fields
from recommender.results import Recommendation, Recommendations, Terms
from recommender.subjects import NO_HOME, Person, resolve
from recommender.workspace import Workspace

_REMEMBERED_JOBS = 50_000


def recommend(workspace: Workspace, person: Person | str, k: int, filters: Filters) -> Recommendations:
    check_k(k)
    subject, scorer = resolve(workspace, person), workspace.scorer()
    subject.check_home(filters)
    profiles = [subject.profile(scorer)]
    rankings = rank_profiles(scorer, profiles, k, filters)
    result = Describer(workspace.graph, scorer, filters)([subject.person], profiles, rankings)[0]
    return replace(result, notes=subject.notes + result.notes)


def recommend_and_log(
    workspace: Workspace, person: Person, k: int, filters: Filters, *, avoid_weak: bool = False
) -> Recommendations:
    """Like `recommend`, but what a stored person is given goes into the log.

    With `avoid_weak`, they are given weak matches only if there are no others.
    """
    result = recommend(workspace, person, k, filters)
    if avoid_weak and (fitting := [job for job in result.recommendations if job.strength != "weak"]):
        result = replace(result, recommendations=fitting)
    if result.user is not None:
        served = Served(
            model_version=result.model_version,
            request=request_of(filters, with_skill=list(person.skills) or None),
            jobs=[job.job for job in result.recommendations],
            q_values=[job.q_value for job in result.recommendations],
        )
        log_ranking(workspace.graph, result.user, served)
    return result


def request_of(filters: Filters, **more: object) -> str:
    """As the log keeps it."""
    return orjson.dumps({name: value for name, value in (asdict(filters) | more).items() if value is not None}).decode()


def warm_up(workspace: Workspace) -> None:
    """Load the model and the jobs, so that the next request need not wait for them."""
    workspace.scorer()


def recommend_all(workspace: Workspace, k: int, filters: Filters, ray: str | None) -> Iterator[Recommendations]:
    check_k(k)
    graph, scorer = workspace.graph, workspace.scorer()
    batches, describe = people_in_batches(graph, read_ids(graph, "User")), Describer(graph, scorer, filters)
    on_the_cluster = None
    if ray:
        to_rank, batches = tee(batches)
        on_the_cluster = Cluster(ray).rank(scorer, to_rank, k, filters)
    for people in batches:
        profiles = scorer.profiles(people)
        rankings = next(on_the_cluster) if on_the_cluster else rank_profiles(scorer, profiles, k, filters)
        yield from describe(people, profiles, rankings)


class _Shown(NamedTuple):
    """What is the same for everyone who is given a job."""

    offer: Offer
    terms: Terms
    fields: dict[str, Any]


class Describer:
    """Gives rankings their titles, reasons and terms. It remembers jobs, so it is for one request or one run."""

    def __init__(self, graph: Graph, scorer: Scorer, filters: Filters) -> None:
        self._graph, self._scorer, self._filters = graph, scorer, filters
        self._place = place_as_read(scorer.jobs.table, filters)
        self._remembered: MutableMapping[str, _Shown] = LRUCache(_REMEMBERED_JOBS)

    def __call__(
        self, people: Sequence[entities.Person], profiles: Sequence[Profile], rankings: Sequence[Ranked]
    ) -> list[Recommendations]:
        shown = self._shown({id_ for ranked in rankings for id_ in ranked.jobs})
        return [self._described(shown, *each) for each in zip(people, profiles, rankings, strict=True)]

    def _shown(self, ids: set[str]) -> dict[str, _Shown]:
        known = {id_: self._remembered[id_] for id_ in ids if id_ in self._remembered}
        offers = offers_of(self._scorer, list(read_jobs(self._graph, list(ids - known.keys()))))
        new = {
            id_: _Shown(offer, terms_of(offer.job, self._filters), vacancy_fields(offer.job))
            for id_, offer in offers.items()
        }
        self._remembered.update(new)
        return known | new

    def _described(
        self, shown: dict[str, _Shown], person: entities.Person, profile: Profile, ranked: Ranked
    ) -> Recommendations:
        jobs = [shown[id_] for id_ in ranked.jobs]
        matches = match_jobs(self._scorer, person, profile, [job.offer for job in jobs], ranked.verdicts)
        places = zip(jobs, ranked.q_values, ranked.verdicts, matches, strict=True)
        listed = [
            Recommendation(
                **job.fields, **match.listed(), rank=rank, q_value=q_value, strength=verdict.strength, terms=job.terms
            )
            for rank, (job, q_value, verdict, match) in enumerate(places, 1)
        ]
        notes = _notes(person, profile, listed, self._filters)
        return Recommendations(person.id or None, self._scorer.model.version, listed, notes, self._place)


def _notes(person: entities.Person, profile: Profile, listed: list[Recommendation], filters: Filters) -> list[str]:
    if not profile.items:
        return ["This person has no known skill or occupation, and no goal, so there is nothing to match."]
    if filters.radius is not None and not person.conditions.place.point:
        return [NO_HOME]
    if not listed and filters != NO_FILTERS:
        has_settled = person.feedback or any(fact.kind == "refusal" for fact in person.facts)
        others = ", but for any that were applied for, dismissed or refused" if has_settled else ""
        return [f"No open job passes the filters{others}."]
    if not listed:
        return ["No job is open: each is closed, expired, applied for, dismissed or refused."]
    if not person.has_work:
        return ["These are like the jobs that this person looked at. Add a role or a goal to see how well they suit."]
    strengths = [job.strength for job in listed]
    if set(strengths) == {"weak"}:
        return ["Nothing fits well: these are the nearest jobs, and all are weak matches."]
    if "strong" not in strengths and 2 * strengths.count("weak") > len(strengths):
        return ["Nothing fits well: no match is strong, and most are weak."]
    return []

"""Jobs for people."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import tee

import orjson

from cypher.core import entities
from cypher.core.filters import NO_FILTERS, Filters, check_k
from cypher.store.graph import Graph
from cypher.store.rankings import Ranked
from cypher.store.records import read_ids, read_jobs
from cypher.store.served import Served, log_ranking
from models.cluster import ranker
from models.ranking.items import Profile
from models.ranking.scorer import Scorer
from models.write_back import people_in_batches, rank_profiles
from recommender.reasons.match import match_jobs, offers_of
from recommender.reasons.vacancy import place_as_read, terms_of, vacancy_fields
from recommender.results import Recommendation, Recommendations
from recommender.subjects import NO_HOME, Person, resolve
from recommender.workspace import Workspace


def recommend(workspace: Workspace, person: Person | str, k: int, filters: Filters) -> Recommendations:
    check_k(k)
    subject, scorer = resolve(workspace, person), workspace.scorer()
    subject.check_home(filters)
    profiles = [subject.profile(scorer)]
    rankings = rank_profiles(scorer, profiles, k, filters)
    result = describe(workspace.graph, scorer, [subject.person], profiles, rankings, filters)[0]
    return replace(result, notes=subject.notes + result.notes)


def recommend_and_log(workspace: Workspace, person: Person, k: int, filters: Filters) -> Recommendations:
    """Like `recommend`, but what a stored person is given goes into the log."""
    result = recommend(workspace, person, k, filters)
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
    to_rank, to_describe = tee(people_in_batches(graph, read_ids(graph, "User")))
    for rankings, people in zip(ranker(ray)(scorer, to_rank, k, filters), to_describe, strict=True):
        yield from describe(graph, scorer, people, scorer.profiles(people), rankings, filters)


def describe(
    graph: Graph,
    scorer: Scorer,
    people: Sequence[entities.Person],
    profiles: Sequence[Profile],
    rankings: Sequence[Ranked],
    filters: Filters,
) -> list[Recommendations]:
    """Rankings with their titles, reasons and terms."""
    jobs = {job.id: job for job in read_jobs(graph, [id_ for ranked in rankings for id_ in ranked.jobs])}
    model, place = scorer.model, place_as_read(scorer.jobs.table, filters)
    offers = offers_of(scorer, list(jobs.values()))
    terms = {job.id: terms_of(job, filters) for job in jobs.values()}
    vacancies = {job.id: vacancy_fields(job) for job in jobs.values()}
    results = []
    for person, profile, ranked in zip(people, profiles, rankings, strict=True):
        matches = match_jobs(scorer, person, profile, [offers[id_] for id_ in ranked.jobs], ranked.verdicts)
        places = zip(ranked.jobs, ranked.q_values, ranked.verdicts, matches, strict=True)
        listed = [
            Recommendation(
                **vacancies[id_],
                **match.listed(),
                rank=rank,
                q_value=q_value,
                strength=verdict.strength,
                terms=terms[id_],
            )
            for rank, (id_, q_value, verdict, match) in enumerate(places, 1)
        ]
        results.append(
            Recommendations(person.id or None, model.version, listed, _notes(person, ranked, listed, filters), place)
        )
    return results


def _notes(person: entities.Person, ranked: Ranked, listed: list[Recommendation], filters: Filters) -> list[str]:
    if not ranked.has_profile:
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

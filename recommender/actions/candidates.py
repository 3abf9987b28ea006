"""People for a job."""

from dataclasses import replace

import numpy as np

from cypher.core.entities import Job, Person
from cypher.core.errors import InputError
from cypher.core.filters import Filters, check_k
from cypher.store.caseload import Search, counsellors_of, find_ids
from cypher.store.feedback import dismissers, people_with_feedback
from cypher.store.records import read_job, read_people
from models.ranking import config
from models.ranking.eligibility import eligible
from models.ranking.items import Profile
from models.ranking.lists import q_value
from models.ranking.people import PeopleIndex, as_a_candidate
from models.ranking.profiles import REFUSED, why_barred
from models.ranking.scorer import Scorer
from recommender.permits import Right, has, note, own_counsellor
from recommender.reasons.match import match_jobs, offers_of
from recommender.reasons.vacancy import place_as_read, terms_of, vacancy_fields
from recommender.results import Candidate, Candidates
from recommender.workspace import Workspace


def candidates(workspace: Workspace, job_id: str, k: int, filters: Filters) -> Candidates:
    """By the fit that their own list would give the job, except that a step down counts against nobody.

    Only active people are offered, and to a counsellor only their own clients.
    """
    check_k(k)
    scorer = workspace.scorer()
    job, row = read_job(workspace.graph, job_id), scorer.jobs.row(job_id)
    if row is None or not scorer.eligible(Filters(as_of=filters.as_of))[row]:
        raise InputError(f"Job {job_id} is closed, has expired, or has nothing to match on.")
    if filters.radius is not None and not any(place.point for place in job.conditions.places):
        raise InputError(f"A distance needs a town to start from, and job {job_id} has none. Give a place.")
    index = workspace.serving.people(scorer.model)
    people = _nearest(workspace, scorer, index, row, config.SPARE_PEOPLE + 2 * k, filters)
    profiles = [
        replace(profile, applicant=as_a_candidate(profile.applicant))
        for profile in scorer.profiles(list(people.values()))
        if profile.items and why_barred(scorer.jobs, people[profile.id], profile, row) != REFUSED
    ]
    listed = _ranked(workspace, scorer, job, people, profiles, k, filters) if profiles else []
    if listed:
        note(workspace, "saw as a candidate", [each.user for each in listed], job.id)
    place = place_as_read(index.table, filters)
    return Candidates(**vacancy_fields(job), model_version=scorer.model.version, candidates=listed, place=place)


def _ranked(
    workspace: Workspace,
    scorer: Scorer,
    job: Job,
    people: dict[str, Person],
    profiles: list[Profile],
    k: int,
    filters: Filters,
) -> list[Candidate]:
    offer = offers_of(scorer, [job])[job.id]
    scored = scorer.score_jobs(profiles, [offer.row])
    best = np.argsort(-scored.fits[:, 0], kind="stable")[:k].tolist()
    counsellors = counsellors_of(workspace.graph, [profiles[i].id for i in best])
    listed = []
    for rank, i in enumerate(best, 1):
        person, verdict = people[profiles[i].id], scored.verdict(i, 0)
        (match,) = match_jobs(scorer, person, profiles[i], [offer], [verdict])
        if not has(workspace.actor, Right.CLIENTS):
            match = replace(match, ground=match.ground.without_history())
        listed.append(
            Candidate(
                **match.listed("They"),
                user=person.id,
                rank=rank,
                fit=q_value(scored.fits[i, 0]),
                strength=verdict.strength,
                terms=terms_of(person, filters),
                counsellor=counsellors.get(person.id),
            )
        )
    return listed


def _nearest(
    workspace: Workspace, scorer: Scorer, index: PeopleIndex, job: int, size: int, filters: Filters
) -> dict[str, Person]:
    graph, allowed = workspace.graph, eligible("User", index.table, filters)
    if counsellor := own_counsellor(workspace):
        allowed &= np.isin(np.arange(len(allowed)), index.rows_of(find_ids(graph, Search(counsellor=counsellor))))
    if filters.radius is not None:
        allowed &= index.live_within(scorer.jobs, job, filters.radius)
    allowed[index.rows_of(dismissers(graph, [scorer.jobs.ids[copy] for copy in scorer.jobs.copies.of(job)]))] = False
    ids = index.nearest(scorer.model, scorer.jobs, job, allowed, 2 * size)
    # The rough fit leaves feedback out, so someone who has any may rise from further down.
    ids = [*ids[:size], *people_with_feedback(graph, among=ids[size:])]
    return {person.id: person for person in read_people(graph, ids)}

"""People for a job."""

import numpy as np

from cypher.core.entities import Person
from cypher.core.errors import InputError
from cypher.core.filters import Filters, check_k
from cypher.store.feedback import dismissers
from cypher.store.graph import Graph
from cypher.store.records import read_job, read_people
from models.ranking import config
from models.ranking.candidates import nearest_people
from models.ranking.eligibility import eligible
from models.ranking.index import PeopleIndex
from models.ranking.lists import q_value
from models.ranking.scorer import Scorer
from recommender.reasons.match import Match
from recommender.reasons.vacancy import place_as_read, terms_of, vacancy_fields
from recommender.results import Candidate, Candidates
from recommender.workspace import Workspace


def candidates(workspace: Workspace, job_id: str, k: int, filters: Filters) -> Candidates:
    """The nearest people by cosine, ranked by the same fit that their own list would give the job."""
    check_k(k)
    scorer = workspace.scorer()
    job, row = read_job(workspace.graph, job_id), scorer.jobs.row(job_id)
    open_jobs = scorer.eligible(Filters(as_of=filters.as_of))
    if row is None or not open_jobs[row]:
        raise InputError(f"Job {job_id} is closed, has expired, or has nothing to match on.")
    index = workspace.serving.people(scorer.model)
    people = _nearest(workspace.graph, scorer, index, row, max(config.POOL, k), filters)
    profiles = [profile for profile in scorer.profiles(list(people.values())) if profile.items]
    fits = scorer.fits_of(profiles, open_jobs, row)
    entries = scorer.model.embedder.entries_of([job])
    listed = []
    for rank, i in enumerate(np.argsort(-fits, kind="stable")[:k], 1):
        person, fit = people[profiles[i].id], float(fits[i])
        match = Match.of(person, job, entries)
        listed.append(
            Candidate(
                user=person.id,
                rank=rank,
                fit=q_value(fit),
                strength=scorer.model.strength.of(fit),
                reason=match.reason("They"),
                matched_skills=match.matched_labels,
                missing_skills=match.missing_labels,
                terms=terms_of(person, filters),
            )
        )
    place = place_as_read(index.table, filters)
    return Candidates(**vacancy_fields(job), model_version=scorer.model.version, candidates=listed, place=place)


def _nearest(
    graph: Graph, scorer: Scorer, index: PeopleIndex, job: int, size: int, filters: Filters
) -> dict[str, Person]:
    allowed = eligible("User", index.table, filters)
    for user in dismissers(graph, [scorer.jobs.ids[copy] for copy in scorer.jobs.copies.of(job)]):
        if (row := index.row(user)) is not None:
            allowed[row] = False
    ids = [index.ids[row] for row in nearest_people(index.table, scorer.jobs.table, job, allowed, size)]
    return {person.id: person for person in read_people(graph, ids)}

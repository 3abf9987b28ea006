"""People for a job."""

import numpy as np

from cypher.core.entities import Person
from cypher.core.errors import InputError
from cypher.core.filters import Filters, check_k
from cypher.store.feedback import dismissers
from cypher.store.records import read_job, read_people
from models.ranking import config
from models.ranking.candidates import nearest_people
from models.ranking.eligibility import eligible
from models.ranking.lists import q_value
from models.ranking.scorer import Scorer
from recommender.reasons.match import Match, terms_of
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
    people = _nearest(workspace, scorer, row, max(config.POOL, k), filters)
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
    return Candidates(job_id, job.name, scorer.model.version, listed)


def _nearest(workspace: Workspace, scorer: Scorer, job: int, size: int, filters: Filters) -> dict[str, Person]:
    index = workspace.serving.people(scorer.model)
    allowed = eligible("User", index.table, filters)
    for user in dismissers(workspace.graph, scorer.jobs.ids[job]):
        if (row := index.row(user)) is not None:
            allowed[row] = False
    ids = [index.ids[row] for row in nearest_people(index.table, scorer.jobs.table, job, allowed, size)]
    return {person.id: person for person in read_people(workspace.graph, ids)}

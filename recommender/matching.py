"""Jobs for people, and people for a job."""

from collections.abc import Sequence

import numpy as np

from cypher.errors import InputError
from cypher.graph import Graph, Row
from cypher.people import dismissers
from cypher.records import Entity, read_entities, read_entity
from ingest.matcher import top_columns
from models.facets import Filters, eligible, locality
from models.index import Index
from models.profiles import Profile, entries_of
from models.scoring import POOL, Scorer
from models.search import LOCALITY_BONUS
from models.write_back import q_value
from recommender.reasons import Match, terms_of, title_of
from recommender.results import Candidate, Candidates, Recommendation, Recommendations

MAX_K = 1000


def check_k(k: int) -> None:
    if not 1 <= k <= MAX_K:
        raise InputError(f"k must be between 1 and {MAX_K}.")


def describe(
    graph: Graph, scorer: Scorer, profiles: Sequence[Profile], rankings: Sequence[Row], filters: Filters
) -> list[Recommendations]:
    """Rankings (`id`, `jobs`, `q_values`, `fits`) with their titles, reasons and terms."""
    jobs = {job.id: job for job in read_entities(graph, "Job", list({id_ for row in rankings for id_ in row["jobs"]}))}
    entries, terms = (
        entries_of(scorer.model, list(jobs.values())),
        {job.id: terms_of(job.fields, filters) for job in jobs.values()},
    )
    results = []
    for profile, ranking in zip(profiles, rankings, strict=True):
        listed = []
        for rank, (id_, q, fit) in enumerate(
            zip(ranking["jobs"], ranking["q_values"], ranking["fits"], strict=True), 1
        ):
            match = Match.of(profile, jobs[id_], entries)
            listed.append(
                Recommendation(
                    id_,
                    title_of(jobs[id_]),
                    rank,
                    q,
                    scorer.model.strength(fit),
                    match.reason(),
                    *match.labels,
                    terms[id_],
                )
            )
        notes = []
        if not profile.items:
            notes.append("This person has no known skill or occupation, so there is nothing to match.")
        elif not listed:
            notes.append(
                "No open job passes the filters."
                if filters != Filters()
                else "No job is open: each is closed, expired or dismissed."
            )
        elif all(job.strength == "weak" for job in listed):
            notes.append("Nothing fits well: these are the nearest jobs, and all are weak matches.")
        results.append(Recommendations(ranking["id"] or None, scorer.model.version, listed, notes))
    return results


def candidates(graph: Graph, scorer: Scorer, people: Index, job_id: str, k: int, filters: Filters) -> Candidates:
    """The nearest people by cosine, ranked by the same fit that their own list would give the job."""
    job = read_entity(graph, "Job", job_id)
    row, jobs = scorer.jobs.row(job_id), scorer.jobs.arrays
    open_jobs = scorer.eligible(Filters(as_of=filters.as_of))
    if row is None or not open_jobs[row]:
        raise InputError(f"Job {job_id} is closed, has expired, or has nothing to match on.")
    nearest: list[Entity] = []
    if people.ids:
        allowed = eligible("User", people.arrays, filters) & people.arrays["vectors"].any(1)
        allowed[[at for user in dismissers(graph, job_id) if (at := people.row(user)) is not None]] = False
        nearness = people.arrays["vectors"] @ jobs["vectors"][row] + LOCALITY_BONUS * locality(
            people.arrays["place"], jobs["place"][row], jobs["remote"][row]
        )
        rows = top_columns(np.where(allowed, nearness, -np.inf)[None], max(POOL, k))[0]
        nearest = sorted(
            read_entities(graph, "User", [people.ids[at] for at in rows if allowed[at]]), key=lambda p: p.id
        )
    known = [
        (person, profile) for person, profile in zip(nearest, scorer.profiles(nearest), strict=True) if profile.items
    ]
    fits = scorer.fits_of([profile for _, profile in known], open_jobs, row)
    entries, listed = entries_of(scorer.model, [job]), []
    for rank, i in enumerate(np.argsort(-fits, kind="stable")[:k], 1):
        (person, profile), fit = known[i], float(fits[i])
        match = Match.of(profile, job, entries)
        listed.append(
            Candidate(
                person.id,
                rank,
                q_value(fit),
                scorer.model.strength(fit),
                match.reason("They"),
                *match.labels,
                terms_of(person.fields, filters),
            )
        )
    return Candidates(job_id, title_of(job), scorer.model.version, listed)

"""Showing and finding jobs."""

from datetime import date
from math import ceil

from cypher.core.entities import Job, Link
from cypher.core.filters import NO_FILTERS, check_k, check_search
from cypher.store import job_search
from cypher.store.records import read_descriptions, read_job, read_jobs
from cypher.store.taxonomy import read_concepts
from ingest.languages import english
from recommender.reasons.vacancy import terms_of, vacancy_fields
from recommender.results import Found, JobListing, JobSearch, JobView
from recommender.workspace import Workspace


def show(workspace: Workspace, id_: str) -> JobView:
    graph = workspace.graph
    job = read_job(graph, id_)
    labels = {concept.id: concept.label for concept in read_concepts(graph, [link.id for link in job.links])}

    def shown(links: list[Link]) -> list[Found]:
        found = (Found(link.id, labels[link.id], link.confidence, link.evidence) for link in links if link.id in labels)
        return sorted(found, key=lambda each: (-each.confidence, each.label))

    return JobView(
        **vacancy_fields(job),
        terms=terms_of(job, NO_FILTERS),
        open=job.is_open_on(date.today()),
        description=read_descriptions(graph, [id_]).get(id_),
        occupations=shown(job.occupations),
        skills=shown(job.skills),
        copies=[_listing(copy, date.today(), []) for copy in read_jobs(graph, job_search.copies_of(graph, id_))],
    )


def search(workspace: Workspace, text: str, page: int, k: int, closed: bool, as_of: date | None) -> JobSearch:
    check_k(k)
    check_search(text, page)
    words = [word for word in text.split() if any(map(str.isalnum, word))]
    graph, today = workspace.graph, as_of or date.today()
    found = job_search.Page(0, [])
    if graph.state().uuid and (words or not text.strip()):
        found = job_search.search_jobs(graph, list(map(_forms, words)), (page - 1) * k, k, today, closed)
    stored = {job.id: job for job in read_jobs(graph, [first for first, *_ in found.adverts])}
    listed = [_listing(stored[first], today, copies) for first, *copies in found.adverts if first in stored]
    return JobSearch(words=text, total=found.total, page=page, pages=ceil(found.total / k), jobs=listed)


def _forms(word: str) -> list[str]:
    """As it is typed, in the singular or plural, and as a possessive."""
    typed = word.strip(english.PUNCTUATION).lower()
    bare = english.OWNING.sub("", typed)
    forms = [bare, typed, *(ending.sub(other, bare) for ending, other in english.OTHER_NUMBER if len(bare) > 3)]
    owning = [form + ending for form in forms if form[-1:].isalpha() for ending in english.OWNING_ENDINGS]
    return list(dict.fromkeys(forms + owning))


def _listing(job: Job, today: date, copies: list[str]) -> JobListing:
    return JobListing(**vacancy_fields(job), terms=terms_of(job, NO_FILTERS), open=job.is_open_on(today), copies=copies)

"""Whole jobs, and searches for them, in the terminal."""

from recommender.cli.show import about, line, requirements, some, table, way_to_apply
from recommender.results import JobSearch, JobView


def search(result: JobSearch) -> None:
    rows = [
        (about(job, job.terms), "" if job.open else "closed", f"{len(job.copies):,} more" if job.copies else "")
        for job in result.jobs
    ]
    if rows:
        table(["Job", "", "Copies"], rows, spaced=True)
    pages = f" Page {result.page:,} of {result.pages:,}." if result.pages > 1 or result.page > 1 else ""
    line(f"{result.total:,} job{'s' * (result.total != 1)}.{pages}")
    if rows:
        line("`careerkg job show ID` shows the advert and how to apply.", "dim")


def job(result: JobView) -> None:
    line(f"{result.title} ({result.job})" + ("" if result.open else ", closed"), "bold")
    facts = {
        "Employer": result.employer,
        "Terms": ", ".join([*result.terms.words, *result.posting_words]),
        "Places": "; ".join(result.terms.places),
        "Occupation": "; ".join(each.label for each in result.occupations),
        "Skills": result.skills and some([each.label for each in result.skills], 12),
        "How to apply": result.how_to_apply,
    }
    for name, text in (*facts.items(), *result.kept.items()):
        if text:
            line(f"{name}: {text}")
    if result.url:
        way_to_apply(result)
    requirements(result.requirements)
    if result.copies:
        rows = [(copy.job, copy.terms.location, copy.posted, "" if copy.open else "closed") for copy in result.copies]
        table(["The same advert", "Place", "Posted", ""], rows)
    if result.description:
        line(result.description)

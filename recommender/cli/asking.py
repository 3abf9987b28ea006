"""Commands that ask the model something."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cypher.core.filters import Filters
from recommender import sheets
from recommender.cli import show, show_advice
from recommender.cli.common import (
    FILE,
    command,
    connect,
    emit,
    filter_options,
    flag,
    k_option,
    options,
    ray_option,
    say,
)
from recommender.results import Explanation, Recommendations

if TYPE_CHECKING:
    from recommender.subjects import Person

person_options = options(
    click.option("--user", metavar="ID", help="A stored person."),
    click.option("--skills", metavar='"A, B"', help="Skills, as ids, labels or everyday words."),
    click.option("--cv", type=FILE, help="A CV, which is not stored."),
    click.option(
        "--with-skill", multiple=True, metavar="SKILL", help="Try this skill as if it were learnt. Repeatable."
    ),
)
job_filters = filter_options("--min-salary")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print rows for a spreadsheet.")
html_option = click.option("--html", type=FILE, help="Also write a self-contained page.")


def _person(given: dict[str, Any], everyone: bool = False) -> Person:
    """Takes the person's options out of `given`."""
    user, skills, cv, tried = (given.pop(name) for name in ("user", "skills", "cv", "with_skill"))
    chosen = sum(value is not None for value in (user, skills, cv)) + everyone
    if chosen != 1 or (everyone and tried):
        takes_all = "everyone" in click.get_current_context().params
        raise click.UsageError("Give one of --user, --skills and --cv" + (", or --all." if takes_all else "."))
    from recommender.actions.reading import names, read_document
    from recommender.subjects import Person

    return Person(user, [*names(skills), *tried], text=read_document(cv) if cv else "")


@command()
@person_options
@click.option("--all", "everyone", is_flag=True, help="Every stored person; with --json, one line each.")
@k_option()
@click.option("--explain", "explained", is_flag=True, help="Explain each job.")
@csv_option
@job_filters
@ray_option
def recommend(everyone: bool, k: int, explained: bool, as_csv: bool, ray: str | None, **given: Any) -> None:
    """Rank jobs for a person."""
    _check_one_form(as_csv, explained)
    person, kg, filters = _person(given, everyone), connect(), Filters(**given)
    results = kg.recommend_all(k, filters, ray=ray) if everyone else [kg.recommend(person, k, filters)]
    if as_csv:
        _emit_csv(sheets.JOB_COLUMNS, sheets.job_rows(_with_notes(results)))
        return
    for result in results:
        if explained and result.recommendations:
            whom = result.user if everyone and result.user else person
            _emit_explained(result, kg.explain_many(whom, [job.job for job in result.recommendations], filters=filters))
        else:
            emit(result, show.recommendations)


def _check_one_form(as_csv: bool, explained: bool = False) -> None:
    if as_csv and (explained or flag("json")):
        raise click.UsageError(f"--csv does not go with {'--explain' if explained else '--json'}.")


def _with_notes(results: Iterable[Recommendations]) -> Iterator[Recommendations]:
    for result in results:
        for note in result.notes:
            say(f"{result.user}: {note}" if result.user else note)
        yield result


def _emit_csv(columns: Sequence[str], rows: Iterable[sheets.Row]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    sheets.write_csv(sys.stdout, columns, rows)


def _emit_explained(result: Recommendations, explanations: list[Explanation]) -> None:
    if flag("json"):
        pairs = zip(result.recommendations, explanations, strict=True)
        rows = [asdict(job) | {"explanation": explanation} for job, explanation in pairs]
        emit(asdict(result) | {"recommendations": rows}, "")
        return
    show.recommendations(result)
    for explanation in explanations:
        show.explanation(explanation)


@command()
@click.option("--job", required=True, metavar="ID")
@k_option()
@csv_option
@filter_options("--max-salary")
def candidates(job: str, k: int, as_csv: bool, **given: Any) -> None:
    """Rank active people for a job."""
    _check_one_form(as_csv)
    result = connect().candidates(job, k, Filters(**given))
    if as_csv:
        _emit_csv(sheets.CANDIDATE_COLUMNS, sheets.candidate_rows(result))
    else:
        emit(result, show.candidates)


@command()
@click.option("--out", type=FILE, required=True, metavar="FOLDER")
@k_option()
@click.option(
    "--cap", type=click.IntRange(1), default=10, show_default=True, help="The most people for each position in a week."
)
@click.option("--dry-run", is_flag=True, help="Write to FOLDER/preview, and count nothing as sent.")
@job_filters
def digest(out: Path, k: int, cap: int, dry_run: bool, **given: Any) -> None:
    """The weekly run: a page of new jobs for each active person, and digest.csv."""
    done = connect().digest(out, k, cap, Filters(**given), dry_run=dry_run)
    emit(
        done,
        f"Wrote digest.csv and a page for each active person to {done.folder}. People: {done.people:,}, of whom "
        f"{done.people_with_jobs:,} have new jobs. Jobs listed: {done.jobs_sent:,}, from {done.vacancies:,} vacancies.",
    )
    if done.earlier:
        say(f"The digest that was there has moved to {done.earlier}")
    if dry_run:
        say("This was a dry run: nothing counts as sent.")


@command()
@person_options
@click.option("--job", required=True, metavar="ID")
@click.option("--method", type=click.Choice(["all", "paths", "shap", "lime"]), default="all", show_default=True)
@html_option
@job_filters
def explain(job: str, method: str, html: Path | None, **given: Any) -> None:
    """Say why a job fits a person, or why it does not."""
    person = _person(given)
    result = connect().explain(person, job, method, Filters(**given))
    if html:
        from recommender.pages import render

        html.write_text(render("explanation.html", e=result, standalone=True), encoding="utf-8")
        say(f"Wrote {html}")
    emit(result, show.explanation)


@command()
@person_options
@click.option("--target", metavar="OCCUPATION", help="Also give a route to this occupation.")
@k_option()
@job_filters
def advise(target: str | None, k: int, **given: Any) -> None:
    """The skills and qualifications that would open jobs, and career steps."""
    person = _person(given)
    emit(connect().advise(person, target, k, Filters(**given)), show_advice.advice)


@command()
@click.argument("file", type=FILE)
@click.option("--job", is_flag=True, help="The file is an advert whose first line is its title.")
def extract(file: Path, job: bool) -> None:
    """Show the roles, qualifications, wishes and skills in a CV. Nothing is stored."""
    emit(connect().extract(file, job=job), show.profile)


@command()
@click.argument("words", nargs=-1, required=True)
@click.option("--occupations", is_flag=True, help="Suggest occupations, and not skills.")
@k_option(8)
def suggest(words: tuple[str, ...], occupations: bool, k: int) -> None:
    """The skills or occupations that some WORDS may mean."""
    found = connect().suggest(" ".join(words), k, occupations=occupations)
    emit(found, "\n".join(each.label for each in found) or "Nothing is like that.")


COMMANDS = [recommend, candidates, digest, explain, advise, extract, suggest]

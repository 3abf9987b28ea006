"""Commands that keep the graph current."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

import click
import orjson

from cypher.core.entities import FEEDBACK_KINDS, STATUSES
from recommender.cli import show, show_jobs
from recommender.cli.common import (
    FILE,
    as_of_option,
    command,
    connect,
    emit,
    k_option,
    own_settings,
    page_option,
    pairs,
    say,
)
from recommender.results import FACT_HINTS

job = click.Group("job", help="Find a job, see it whole, edit it, close it, or open it again.")
user = click.Group("user", help="Find, enter, see, correct, export or erase what is held on a person.")
id_argument = click.argument("id_", metavar="ID")


@command("search", job)
@click.argument("words", nargs=-1)
@page_option
@k_option(20)
@click.option("--closed", is_flag=True, help="Also jobs that are closed or have expired.")
@as_of_option
def search_jobs(words: tuple[str, ...], page: int, k: int, closed: bool, as_of: date | None) -> None:
    """Open jobs with all these WORDS, in any order, in their title, employer, place or advert."""
    emit(connect().search_jobs(" ".join(words), page=page, k=k, closed=closed, as_of=as_of), show_jobs.search)


@command("show", job)
@id_argument
def show_job(id_: str) -> None:
    """A job's advert, employer, way to apply and requirements."""
    emit(connect().job(id_), show_jobs.job)


@command("edit", job)
@id_argument
@click.option("--set", "fields", multiple=True, required=True, metavar="FIELD=TEXT", callback=pairs, help="Repeatable.")
def edit_job(id_: str, fields: list[tuple[str, str]]) -> None:
    """Change a job's title, description, salary, closes and so on. Later loads keep the change."""
    kg = connect()
    kg.edit_job(id_, dict(fields))
    emit(kg.job(id_), show_jobs.job)


@command("revert", job)
@id_argument
def revert_job(id_: str) -> None:
    """Let the next load of a job's record undo the edits."""
    connect().revert_job(id_)
    emit({"job": id_, "edited": False}, f"{id_} will be as its record says, once that is loaded again.")


@command("close", job)
@id_argument
def close_job(id_: str) -> None:
    """Stop offering a job. Later loads do not reopen it."""
    connect().close_job(id_)
    emit({"job": id_, "open": False}, f"{id_} is closed.")


@command("open", job)
@id_argument
def open_job(id_: str) -> None:
    """Offer a closed job again, until its closing date."""
    connect().open_job(id_)
    emit({"job": id_, "open": True}, f"{id_} is open.")


@command("search", user)
@click.argument("words", nargs=-1)
@click.option("--status", type=click.Choice(STATUSES, case_sensitive=False))
@click.option("--counsellor", metavar="NAME")
@page_option
@k_option(20)
def search_users(words: tuple[str, ...], status: str | None, counsellor: str | None, page: int, k: int) -> None:
    """People with all these WORDS in their id, town, roles, goals or licences, the newest first."""
    found = connect().search_users(" ".join(words), status=status, counsellor=counsellor, page=page, k=k)
    rows = [(each.user, each.work, each.location, each.status, each.counsellor, each.added) for each in found.clients]
    emit(found, lambda _: show.table(["Person", "Work", "Town", "Status", "Counsellor", "Added"], rows))
    say(f"People: {found.total:,}. Page {found.page:,} of {max(found.pages, 1):,}.")


@command("status", user)
@id_argument
@click.argument("status", type=click.Choice(STATUSES, case_sensitive=False))
def set_status(id_: str, status: str) -> None:
    """Only active people are candidates, or get a digest."""
    connect().set_status(id_, status)
    emit({"user": id_, "status": status}, f"{id_} is {status}.")


@command("assign", user)
@click.argument("ids", nargs=-1)
@click.option("--to", "counsellor", required=True, metavar="NAME", help="An account.")
@click.option("--unassigned", is_flag=True, help="Everyone who has no counsellor, in place of IDS.")
def assign(ids: tuple[str, ...], counsellor: str, unassigned: bool) -> None:
    """Make people a counsellor's clients."""
    if bool(ids) == unassigned:
        raise click.UsageError("Give some IDS, or --unassigned.")
    count = connect().assign(None if unassigned else ids, counsellor)
    emit({"assigned": count}, f"People assigned: {count:,}.")


@command("show", user)
@id_argument
def show_user(id_: str) -> None:
    """A person's roles, qualifications, wishes, skills and occupations."""
    emit(connect().profile(id_), show.profile)


def fact_options(function: Callable[..., None]) -> Callable[..., None]:
    for kind, text in reversed(FACT_HINTS.items()):
        option = click.option(f"--{kind.replace('_', '-')}", multiple=True, help=text)
        function = option(function)
    return function


def _typed(given: dict[str, tuple[str, ...]]) -> list[tuple[str, str]]:
    return [(kind, value) for kind in FACT_HINTS for value in given[kind]]


@command("add", user)
@click.argument("id_", metavar="[ID]", default="")
@fact_options
@click.option("--skill", "skills", multiple=True, metavar="SKILL")
def add_user(id_: str, skills: tuple[str, ...], **facts: tuple[str, ...]) -> None:
    """Enter a person who has no CV. Without an ID they get a random one. Options can be repeated."""
    kg = connect(own_settings())
    stored_as = kg.add_user(id_, _typed(facts), skills)
    emit(kg.profile(stored_as), show.profile)
    say(" ".join([f"Stored as {stored_as}.", *kg.readings(skills)]))


@command("correct", user)
@id_argument
@click.option("--add", multiple=True, metavar="SKILL")
@click.option("--remove", multiple=True, metavar="SKILL")
@click.option("--occupations", is_flag=True, help="The names of --add and --remove are occupations.")
@fact_options
@click.option("--forget", multiple=True, metavar="KIND[=VALUE]", help="Remove a fact, such as role=Chef or level.")
def correct(
    id_: str,
    add: tuple[str, ...],
    remove: tuple[str, ...],
    occupations: bool,
    forget: tuple[str, ...],
    **facts: tuple[str, ...],
) -> None:
    """Add or remove skills and facts by hand. Later loads keep the correction."""
    if not (add or remove or forget or _typed(facts)):
        raise click.UsageError("Give --add, --remove, --forget, or a fact such as --role.")
    forgotten = [(kind.replace("-", "_"), value) for kind, _, value in (each.partition("=") for each in forget)]
    kg = connect()
    kg.correct(id_, add, remove, occupations=occupations, facts=_typed(facts), forget=forgotten)
    notes = kg.readings([*add, *remove], occupations=occupations)
    emit({"user": id_, "added": add, "removed": remove, "notes": notes}, " ".join([f"{id_} is corrected.", *notes]))


@command("export", user)
@id_argument
def export(id_: str) -> None:
    """Print everything that is held on a person, as JSON."""
    held = connect().export_user(id_)
    emit(held, orjson.dumps(held, option=orjson.OPT_INDENT_2).decode())


@command("feedback", user)
@id_argument
def reactions(id_: str) -> None:
    """The jobs that a person viewed, applied for, dismissed or was hired for."""
    found = connect().reactions(id_)
    rows = [(each.at[:16].replace("T", " "), each.kind, each.job, each.title, each.employer) for each in found]
    emit(found, lambda _: show.table(["When (UTC)", "Event", "Job", "Title", "Employer"], rows))


@command("log", user)
@id_argument
def served(id_: str) -> None:
    """The rankings that the service has given a person."""
    entries = connect().served_rankings(id_)
    rows = [(entry["at"][:19], entry["model_version"], ", ".join(entry["jobs"])) for entry in entries]
    emit(entries, lambda _: show.table(["When", "Model", "Jobs"], rows))


@command("erase", user)
@id_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(id_: str, yes: bool) -> None:
    """Remove a person from the graph, the caches and the log, for good."""
    from recommender.actions.rights import automatic_backups

    kg = connect()
    kg.export_user(id_)  # an unknown id fails before the question
    if not yes:
        click.confirm(f"Erase {id_!r}? This cannot be undone.", abort=True, err=True)
    kg.erase_user(id_)
    emit(
        {"user": id_, "erased": True},
        f"{id_} is erased, and later loads will leave that id out. Older dumps still hold them.",
    )
    for path in automatic_backups(kg.workspace):
        say(f"They may also be in the copy {path}. Delete it once you no longer need it.")


@command("readmit", user)
@id_argument
def readmit(id_: str) -> None:
    """Let an erased id be loaded again."""
    was_erased = connect().readmit_user(id_)
    emit(
        {"user": id_, "readmitted": was_erased},
        f"{id_} can be loaded again." if was_erased else f"{id_} was not erased.",
    )


@command()
@click.argument("file", type=FILE, required=False)
@click.option("--user", "user_id", metavar="ID")
@click.option("--job", "job_id", metavar="ID")
@click.option("--kind", type=click.Choice(FEEDBACK_KINDS))
@click.option("--at", metavar="TIME", help="When it happened, such as 2027-01-31T14:30. The default is now.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="For times in FILE such as 01/02/2027.")
@click.option("--undo", is_flag=True, help="Take back that event or, with no --kind, all for that job.")
def feedback(
    file: Path | None,
    user_id: str | None,
    job_id: str | None,
    kind: str | None,
    at: str | None,
    date_order: str | None,
    undo: bool,
) -> None:
    """Record one event, or a FILE with the columns user, job, kind and perhaps at."""
    if undo:
        if file or at or not (user_id and job_id):
            raise click.UsageError("--undo takes --user, --job and perhaps --kind.")
        removed = connect().undo_feedback(user_id, job_id, kind)
        emit({"removed": removed}, f"Events taken back: {removed:,}.")
        return
    if file and not (user_id or job_id or kind or at):
        count = connect().feedback_file(file, date_order=date_order)
    elif user_id and job_id and kind and not file:
        connect().feedback(user_id, job_id, kind, at)
        count = 1
    else:
        raise click.UsageError("Give a FILE, or all of --user, --job and --kind.")
    emit(
        {"stored": count},
        f"Events stored: {count:,}. They count at once, and the next `careerkg train` learns from them.",
    )


COMMANDS = [job, user, feedback]

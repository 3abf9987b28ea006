"""What commands share: options, choosing the graph, and turning errors into messages."""

import functools
import gc
import io
import logging
import re
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import orjson

from cypher.core.errors import CareerKGError
from cypher.core.filters import MAX_KM, MOST_PAGES, SURROUNDINGS_KM
from cypher.core.limits import MAX_RESULTS
from cypher.core.progress import log
from cypher.core.settings import Settings

if TYPE_CHECKING:
    from recommender.api import CareerKG

Command = Callable[..., None]
FILE = click.Path(path_type=Path)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: object) -> str:
    """Users' text without the characters that would steer a terminal."""
    return _CONTROL.sub("", str(text))


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda function: functools.reduce(lambda inner, decorate: decorate(inner), reversed(decorators), function)


def _remember(context: click.Context, option: click.Parameter, value: bool) -> None:
    context.meta[option.name or ""] = value or context.meta.get(option.name or "", False)


def command(name: str | None = None, group: click.Group | None = None) -> Callable[[Command], click.Command]:
    """A command that takes --json and --demo, logs to standard error, and exits with 1 on our own errors."""

    def decorate(function: Command) -> click.Command:
        @functools.wraps(function)
        def run(**arguments: Any) -> None:
            _prepare_process()
            try:
                function(**arguments)
            except BrokenPipeError:
                raise
            except CareerKGError as error:
                raise click.ClickException(printable(error)) from error
            except OSError as error:
                message = f"{error.filename}: {error.strerror}." if error.filename else error
                raise click.ClickException(printable(message)) from error

        make = group.command if group else click.command
        made = make(name, context_settings={"help_option_names": ["-h", "--help"]})(run)
        for flag, text in (("--json", "Print only JSON on standard output."), ("--demo", "Use the demo's graph.")):
            made.params.append(click.Option([flag], is_flag=True, expose_value=False, callback=_remember, help=text))
        return made

    return decorate


def _prepare_process() -> None:
    # Imports and loads make millions of objects and few cycles. The default collector spends seconds on them.
    gc.set_threshold(200_000, 20, 20)
    _import_driver()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe or console that lacks a character must not end the command
    if not sys.warnoptions:
        warnings.simplefilter("ignore")
    logging.getLogger().addHandler(logging.NullHandler())  # libraries' notes are not for our users
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)


def flag(name: str) -> bool:
    return bool(click.get_current_context().meta.get(name))


def say(text: str) -> None:
    click.echo(printable(text), err=True)


def emit(result: Any, show: Callable[[Any], None] | str) -> None:
    if flag("json"):
        click.echo(orjson.dumps(result, default=str))
    elif isinstance(show, str):
        click.echo(printable(show))
    else:
        show(result)


def _import_driver() -> None:
    """The driver imports pandas if it can, for conversions that no command uses. That would double the start-up."""
    hidden = [name for name in ("pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]


def own_settings() -> Settings:
    settings = Settings.from_env()
    return settings.for_demo() if flag("demo") else settings


def settings_with_data(required: bool = True) -> Settings:
    from recommender.actions import database

    return database.settings_with_data(own_settings(), required)


def connect(settings: Settings | None = None) -> CareerKG:
    from recommender.api import CareerKG

    return click.get_current_context().with_resource(CareerKG(settings or settings_with_data()))


def pairs(_: click.Context, option: click.Parameter, values: Sequence[str]) -> list[tuple[str, str]]:
    if bad := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"{bad[0]!r} must have the form {option.metavar}.")
    return [(name.strip(), rest) for name, _, rest in (value.partition("=") for value in values)]


as_of_option = click.option(
    "--as-of",
    type=click.DateTime(["%Y-%m-%d"]),
    callback=lambda _, __, day: day and day.date(),
    help="Judge closing dates as on this day.",
)
page_option = click.option("--page", type=click.IntRange(1, MOST_PAGES), default=1, show_default=True)
ray_option = click.option("--ray", metavar="ADDRESS", help="Share the work over this Ray cluster.")


def k_option(default: int = 5) -> Callable[[Command], Command]:
    return click.option(
        "-k", type=click.IntRange(1, MAX_RESULTS), default=default, show_default=True, help="How many results."
    )


def filter_options(*salary_names: str) -> Callable[[Command], Command]:
    return options(
        click.option("--location", help="Only in this county, region or country, or in and around this town."),
        click.option(
            "--within",
            type=click.FloatRange(0, MAX_KM),
            metavar="KM",
            help=f"Only so far from that town (default {SURROUNDINGS_KM}), or else between the home and the job.",
        ),
        click.option("--remote/--no-remote", default=None, help="Only remote work, or none."),
        click.option(
            *salary_names,
            "salary",
            metavar="PAY",
            help="Such as 40000, '£35k' or '20 USD an hour'. Unknown pay is kept.",
        ),
        click.option("--employment-type", help="full-time, part-time, contract, temporary, internship or volunteer."),
        as_of_option,
    )

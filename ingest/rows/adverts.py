"""What only a job's row has: its title, dates, status, employer and way to apply."""

import re
from datetime import date
from http import HTTPStatus

from cypher.core.audience import either
from cypher.core.entities import Posting
from cypher.core.errors import InputError
from ingest.languages import english
from ingest.languages.patterns import pattern
from ingest.parsing.requirements import advert as requirements
from ingest.readers.nested import name_of
from ingest.readers.rich_text import plain_text, without_markdown
from ingest.record import Advert
from ingest.rows.cells import Cells
from ingest.rows.conditions import QUOTED
from ingest.values import terms
from ingest.values.cells import LinkedText, cell, web_address
from ingest.values.dates import AmbiguousDateError, is_ambiguous, parse_date

DATES = {"closes": "closing date", "posted": "posting date"}
LONGEST_NAME = 300  # characters
LONGEST_FIRST_LINE = 200
_COUNT = pattern(r"(?![-−]\d)\D*?([1-9]\d{0,2}[,.\s]\d{3}|\d{1,6})(?:[.,]0{1,2})?(?![\d.,]|[kK]\b)\D*")
_ERRORS = "|".join(re.escape(status.phrase) for status in HTTPStatus if status >= HTTPStatus.BAD_REQUEST)
_ERROR_TITLE = pattern(rf"(?i)(?:HTTP\S* |error:? )*(?:[45]\d\d\W*)?(?:{_ERRORS}|{english.ERROR_TITLES})\W*(?:\d+\W*)?")


class UndecidedDateError(InputError):
    """A closing date could be two days, and nothing in its file says which."""


def is_restricted(cells: Cells) -> bool:
    cell = cells.text.get("restricted")
    return bool(cell and requirements.restricts(cell))


def title_of(cells: Cells) -> str:
    return _name(cells.text.get("title", ""))


def title_of_document(text: str) -> str:
    return without_markdown(text.strip().split("\n")[0])[:LONGEST_FIRST_LINE]


def _name(text: str) -> str:
    return " ".join(plain_text(text).split())[:LONGEST_NAME] if text else ""


def refuse_error_reply(cells: Cells) -> None:
    """What a server sends in place of a feed can look like a job."""
    title = cells.text.get("title", "")
    if _ERROR_TITLE.fullmatch(title):
        raise InputError(f"{cells.where}: this is a server's error message, and not a job: {title[:QUOTED]!r}.")


def read_advert(cells: Cells, title: str, order: str | None) -> tuple[Advert, list[str]]:
    """Also what is in doubt. A closing date that could be two days is an error."""
    doubts: list[str] = []
    asks = {name: cells.text[name] for name in requirements.FIELDS if name in cells.text}
    for name in requirements.unreadable(asks) if asks else ():
        doubts.append(f"{asks[name][:QUOTED]!r} cannot be read as {name}, so the advert's text decides.")
    url, how_to_apply = _way_to_apply(cells)
    if "url" in cells.text and not url:
        doubts.append(f"{cells.text['url'][:QUOTED]!r} is not a web address, so the job has no link.")
    employer = cells.values.get("employer")
    advert = Advert(
        title=title or None,
        closes=_date(cells, "closes", order, doubts),
        open=_is_open(cells, doubts),
        posting=Posting(
            employer=_name(cell(name_of(employer, "name", "display_name", "displayName"))) or None
            if employer
            else None,
            url=url,
            how_to_apply=how_to_apply,
            posted=_date(cells, "posted", order, doubts),
            positions=_positions(cells, doubts),
            kept=cells.kept,
        ),
        asks=asks,
        id_is_employers=cells.id_is_employers,
    )
    return advert, doubts


def has_ambiguous_date(cells: Cells) -> bool:
    return any(is_ambiguous(cells.text[name]) for name in DATES if name in cells.text)


def _date(cells: Cells, name: str, order: str | None, doubts: list[str]) -> date | None:
    text = cells.text.get(name, "")
    try:
        return parse_date(text, order)
    except AmbiguousDateError as error:
        fix = either("Add --date-order dmy or --date-order mdy, or write", "Write") + " dates as 2027-01-31."
        if name == "closes":
            raise UndecidedDateError(
                f"{cells.where}: the date {text} could be day first or month first. {fix}"
            ) from error
        doubts.append(f"the {DATES[name]} could be day first or month first, so it is unknown. {fix}")
    except ValueError:
        doubts.append(f"{text[:QUOTED]!r} is not a date, so the {DATES[name]} is unknown.")
    return None


def _is_open(cells: Cells, doubts: list[str]) -> bool:
    status = cells.text.get("open")
    is_open = terms.is_open(status) if status else True
    if is_open is None:
        doubts.append(f"the status {cells.text['open'][:QUOTED]!r} is not recognised, so the job stays open.")
    return is_open is not False


def _positions(cells: Cells, doubts: list[str]) -> int | None:
    text = cells.text.get("positions")
    if text is None:
        return None
    if found := _COUNT.fullmatch(text):
        return int(re.sub(r"\D", "", found[1])) or None
    if text.lower() not in english.NUMBERS:
        doubts.append(f"{text[:QUOTED]!r} is not a number of positions, so that is unknown.")
    return english.NUMBERS.get(text.lower())


def _way_to_apply(cells: Cells) -> tuple[str | None, str | None]:
    """Only an address on the web or for email is a link. Anything else stays text."""
    listed, how = cells.text.get("url", "").splitlines(), cells.text.get("how_to_apply", "")
    linked = (cells.values.get(name) for name in ("url", "how_to_apply", "title", "id"))
    written = [
        *listed,
        how if " " not in how else "",
        *(each.address for each in linked if isinstance(each, LinkedText)),
    ]
    first = next(filter(web_address, written), None)
    url = web_address(first) if first else None
    if first and first.strip() == how:
        how = ""
    return url, plain_text(how or ("" if url else "\n".join(listed))).strip() or None

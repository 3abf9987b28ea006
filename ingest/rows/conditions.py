"""Where and on what terms a job is offered, or a person wants to work."""

import re
from collections.abc import Sequence
from datetime import date

from cypher.core.audience import either
from cypher.core.entities import Conditions, Pay, Place, Side
from ingest.languages import english
from ingest.rows.cells import AMOUNTS, Cells
from ingest.rows.placing import Address, Placed, as_written
from ingest.values import terms
from ingest.values.cells import number
from ingest.values.pay import Cell, is_plausible, parse_pay, stated_currency
from ingest.values.places import gazetteer
from ingest.values.places.areas import Kind
from ingest.values.places.mentions import read_mentions
from ingest.values.places.names import addresses as split_addresses
from ingest.values.places.settling import Context, narrow, settle

QUOTED = 60  # characters of a cell, in a message
_SPREADSHEET_ERROR = re.compile(r"#+|#[A-Z/0]+[!?]")


def currency_hint(cells: Cells) -> str | None:
    """The currency that a row states outright. A bare $ is many countries'."""
    written = [cells.text.get(name, "") for name in (*AMOUNTS, "currency")]
    if not any(written):
        return None
    currency = stated_currency(cells.pay_headers, *written)
    return currency if currency == stated_currency(cells.pay_headers, *written, local="CAD") else None


def read_conditions(
    side: Side, cells: Cells, addresses: Sequence[Address], placed: Placed, title: str = ""
) -> tuple[Conditions, list[str]]:
    """Also what is in doubt."""
    doubts: list[str] = []
    written, places = as_written(addresses), placed.places if side == "Job" else placed.places[:1]
    location = written if side == "Job" else ""  # a person's street is never kept
    remote = _remote(cells, written, title, doubts)
    conditions = Conditions(
        location=location or (gazetteer.name_of(places[0]) if places else None),
        places=places,
        remote=remote,
        remote_in=_remote_in(cells, addresses, placed, title, doubts) if remote and side == "Job" else (),
        employment_types=_types(cells, title, doubts),
        pay=_pay(cells, gazetteer.currency_of(places[0].country) if places else None, doubts),
    )
    return conditions, _place_doubts(written, placed, conditions) + _point_doubts(cells) + doubts


def _point_doubts(cells: Cells) -> list[str]:
    return [
        f"{cells.text[name][:QUOTED]!r} is not a {name}, so the coordinates are left out."
        for name in ("latitude", "longitude")
        if name in cells.text and number(cells.text[name]) is None
    ]


def _place_doubts(written: str, placed: Placed, conditions: Conditions) -> list[str]:
    if conditions.places:
        kept = " and ".join(map(gazetteer.name_of, conditions.places))
        several = ["several places are given"] if len(conditions.places) < len(placed.places) else []
        return [f"{doubt}, so it is placed in {kept}." for doubt in (*placed.doubts, *several)]
    is_street = written and not placed.doubts and any(map(str.isdigit, written)) and terms.says_remote(written) is None
    doubts = ["the place names no town"] if is_street else placed.doubts
    fix = either("Add its country, or give --default-location.", "Add its town and country.")
    return [f"{doubt}, so it is unknown. {fix}" for doubt in doubts]


def _remote(cells: Cells, location: str, title: str, doubts: list[str]) -> bool | None:
    cell = cells.text.get("remote", "")
    stated = terms.remote_cells(cell) if cell else None
    if cell and stated is None and not english.UNSTATED.fullmatch(cell):
        doubts.append(f"{cell[:QUOTED]!r} does not say whether the work is remote, so that is unknown.")
    if stated is None and location:
        stated = terms.says_remote(location)
    return True if stated is None and title and terms.remote_part(title) else stated


def _remote_in(
    cells: Cells, addresses: Sequence[Address], placed: Placed, title: str, doubts: list[str]
) -> tuple[str, ...]:
    """From a cell of its own, from words such as "Remote (UK)", or from a location that is only a country.

    A limit read in part would be too tight.
    """
    if limit := cells.text.get("remote_in", ""):
        codes = [_area_code(name) for line in limit.splitlines() for name in _listed_areas(line)]
    else:
        in_location = [address.text for address in addresses if english.REMOTE.search(address.text)]
        limit = "; ".join(in_location) or terms.remote_part(title)
        areas = [narrow(each, Context()) for each in read_mentions(limit).mentions if each[0].kind <= Kind.REGION]
        codes = [_code(found[0].place) if len(found) == 1 else None for found in areas]
        if not (
            codes or placed.is_default or placed.doubts or any(place.region or place.city for place in placed.places)
        ):
            codes = [place.country for place in placed.places]
    if None in codes or english.WIDER_THAN_A_COUNTRY.search(limit):
        doubts.append(f"remote work is limited by {limit[:QUOTED]!r}, which is not a list of countries or regions.")
        return ()
    return tuple(dict.fromkeys(filter(None, codes)))


def _listed_areas(line: str) -> list[str]:
    """ "Ohio, USA" is one area, and "US, CA" two."""
    names = [name.strip() for part in split_addresses(line) for name in part.split(",") if name.strip()]
    is_one = len(names) == 2 and len(names[0]) > 3 and len(read_mentions(line).mentions) == 1
    return [line] if is_one else names


def _area_code(name: str) -> str | None:
    """A code is a country's before it is a state's."""
    places = settle(read_mentions("", country=name) if len(name) == 2 else read_mentions(name), Context()).places
    return _code(places[0]) if len(places) == 1 and not places[0].point else None


def _code(place: Place) -> str | None:
    return place.region or place.country


def _types(cells: Cells, title: str, doubts: list[str]) -> tuple[str, ...]:
    cell = cells.text.get("employment_type", "")
    if cell and not terms.employment_types(cell) and not english.UNSTATED.fullmatch(cell):
        doubts.append(f"{cell[:QUOTED]!r} is not a known employment type.")
    return terms.employment_types(cell, title) if cell or title else ()


def _pay(cells: Cells, local: str | None, doubts: list[str]) -> Pay:
    def amount(name: str) -> Cell:
        value = cells.values.get(name)
        written = cells.text.get(name, "")
        if isinstance(value, date) or _SPREADSHEET_ERROR.fullmatch(written):  # a spreadsheet makes a date of "10-12"
            doubts.append(f"{written[:QUOTED]!r} is not an amount, so it is left out of the pay.")
            return ""
        return value if isinstance(value, float) else written

    if cells.text.keys().isdisjoint(AMOUNTS):
        return Pay()
    period = f"{cells.text.get('salary_period', '')} {cells.pay_headers}"
    text, low, high = map(amount, AMOUNTS)
    pay = parse_pay(text, low=low, high=high, period=period, currency=cells.text.get("currency", ""), local=local)
    if english.IN_THOUSANDS.search(cells.pay_headers) and 0 < (pay.high or 0) < 1000:
        pay = Pay(pay.low and 1000 * pay.low, 1000 * (pay.high or 0), pay.period or "year", pay.currency)
    if is_plausible(pay):
        return pay
    written = " to ".join(cells.text[name] for name in AMOUNTS if name in cells.text)[:QUOTED]
    doubts.append(f"{written!r} per {pay.period} is not plausible, so the pay is unknown.")
    return Pay()

"""Which jobs, or which people, a request may list."""

from datetime import date

import numpy as np

from cypher.core.entities import EMPLOYMENT_TYPES, Side
from cypher.core.errors import InputError
from cypher.core.filters import Filters
from cypher.core.vectors import Mask
from ingest.values.pay import parse_pay
from ingest.values.places.areas import Area, Kind
from ingest.values.places.typed import typed_areas
from ingest.values.terms import employment_types
from models.ranking.facets import Facets, currency_code, currency_name, type_bits


def eligible(side: Side, facets: Facets, filters: Filters) -> Mask:
    """Unknown pay passes. An unknown place does not. Terms that a job leaves unsaid fail; a person's pass."""
    mask: Mask = facets.last_day >= (filters.as_of or date.today()).toordinal()
    if filters.location:
        mask &= _in_place(facets, areas_of(facets, filters), filters)
    if filters.remote is not None:
        mask &= _allows_remote(side, facets, filters.remote)
    if filters.employment_type:
        mask &= _of_type(side, facets, filters.employment_type)
    if filters.salary:
        mask &= _within_pay(side, facets, filters.salary)
    return mask


def areas_of(facets: Facets, filters: Filters) -> list[Area]:
    """How the filter's place is read. Of several towns with its name, it is the one where the rows are."""
    return typed_areas(filters.location, [facets.sites.census()]) if filters.location else []


def _in_place(facets: Facets, areas: list[Area], filters: Filters) -> Mask:
    sites, inside = facets.sites, np.zeros(len(facets.site_modes), bool)
    for area in areas:
        if filters.within is not None and area.kind != Kind.TOWN:
            raise InputError(f"A distance needs a town to start from, and {area.label} is none.")
        inside |= sites.lie_in(area, filters.within)
        if filters.remote:
            inside |= sites.allow_remote_from(area.place)
    return facets.with_any(inside)


def _allows_remote(side: Side, facets: Facets, remote: bool) -> Mask:
    if side == "Job":
        return np.asarray((facets.remote == 1) == remote)
    return np.asarray(facets.remote != int(not remote))


def _of_type(side: Side, facets: Facets, text: str) -> Mask:
    asked = type_bits(employment_types(text))
    if not asked:
        raise InputError(f"{text!r} is not an employment type. Choose from {', '.join(EMPLOYMENT_TYPES)}.")
    has_it = facets.employment_types & asked != 0
    return np.asarray(has_it if side == "Job" else has_it | (facets.employment_types == 0))


def _within_pay(side: Side, facets: Facets, salary: str) -> Mask:
    pay = parse_pay(salary)
    if not pay.yearly:
        raise InputError(f"Cannot read {salary!r} as pay. Write it as 40000, '£35k' or '20 USD an hour'.")
    comparable = facets.yearly > 0
    if pay.currency:
        comparable &= facets.currency == currency_code(pay.currency)
    else:
        stored = [currency_name(number) for number in np.unique(facets.currency[comparable]).tolist() if number]
        if len(stored) > 1:
            raise InputError(f"Pay is stored in {', '.join(stored)}. Say which you mean, as in '{salary} {stored[0]}'.")
    passes = facets.yearly >= pay.yearly if side == "Job" else facets.yearly <= pay.yearly
    return np.asarray(passes | ~comparable)

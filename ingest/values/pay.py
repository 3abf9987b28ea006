"""Pay as a range, a period and a currency."""

import math
import re
import unicodedata
from typing import NamedTuple

from cypher.core.entities import Pay
from ingest.languages import english
from ingest.languages.patterns import pattern
from ingest.values.currencies import MARK, parse_currency, typical_pay

YEARLY_FROM = 1 / 3  # of typical pay: a bare amount below this could be for any period
PLAUSIBLE = (1 / 60, 100)  # times typical pay, over a full-time year
A_YEARS_WORTH = 0.6  # of typical pay: for a shorter period, its period says only how often it is paid
LABELS_BELOW = 3000  # a bare number below this, among words, is a grade, an age or a year
WIDEST_RANGE = 20  # times its lower bound
_LONGEST = 300  # characters
Cell = str | float  # a number that a file typed as one is taken as it is

_MULTIPLE = "|".join(english.MULTIPLES)
_AMOUNT = pattern(rf"(?i)(\d+(?:[.,]\d+|[ '’]\d{{3}}(?!\d))*)(?: ?({_MULTIPLE})\b)?")
_MARKS = rf"(?:\s|/-|,-|{MARK})*"
_AFTER = {
    period: rf"(?:{english.PER} ?(?:{nouns})\b|(?:{adverbs})\b|(?:{nouns})(?= ?(?:$|[),.]|{english.RATE}\b)))"
    for period, (nouns, adverbs) in english.PAY_PERIODS.items()
}
_RATE_AFTER = {period: pattern(rf"{_MARKS}(?i:{english.BEFORE_A_RATE}{rate})") for period, rate in _AFTER.items()}
_RATE_BEFORE = {
    period: pattern(rf"(?i:\b(?:(?:{adverbs}|{english.PER} (?:{nouns}))\b|(?:{nouns}) {english.RATE}))\D*$")
    for period, (nouns, adverbs) in english.PAY_PERIODS.items()
}
_CONNECTOR = pattern(rf"{_MARKS}(?i:(?:{'|'.join(_AFTER.values())})?[ .]*{english.BETWEEN_AMOUNTS}){_MARKS}")
_LOOSE_RATE = pattern(rf"{_MARKS}(?i:{english.BEFORE_A_RATE}{english.HOW_OFTEN})")
_ANY_RATE = pattern(rf"{_MARKS}(?i:{english.BEFORE_A_RATE}{english.PER_SOMETHING})")
_MARKED = pattern(rf"(?:{MARK}) ?$")


class _Offer(NamedTuple):
    """One amount or range in a cell."""

    amounts: list[float]
    period: str | None = None
    is_top: bool = False
    has_unknown_rate: bool = False
    is_loose: bool = False  # its period may say when pay comes, as in "£32,000 weekly pay"
    is_marked: bool = False  # as money


def parse_pay(
    text: Cell, low: Cell = "", high: Cell = "", period: str = "", currency: str = "", local: str | None = None
) -> Pay:
    """Zero is unknown. `period` counts where the amount names none, and `local` where nothing names a currency."""
    code = stated_currency(text, low, high, period, currency, local=local) or local
    both, lower, upper = _read(text), _read(low), _read(high)
    amounts = [*lower.amounts[:1], *upper.amounts[-1:]] or both.amounts
    if len(both.amounts) > len(amounts):  # a range, beside a column with one of its ends
        amounts, lower, upper = both.amounts, _Offer([]), _Offer([])
    known = sorted(amount for amount in amounts if amount)
    if not known:
        return Pay()
    per = both.period or lower.period or upper.period or _named_period(period)
    typical = typical_pay(code)
    if (
        ((per is None and not both.has_unknown_rate) or both.is_loose)
        and typical
        and known[-1] >= YEARLY_FROM * typical
    ):
        per = "year"
    only_top = not amounts[0] or both.is_top or bool(upper.amounts and not lower.amounts)
    return Pay(None if only_top and len(known) == 1 else known[0], known[-1], per, code)


def stated_currency(*cells: Cell, local: str | None = None) -> str | None:
    """The last cell is the currency's own. A bare $ is the `local` one, if that is written so, and otherwise USD."""
    *others, own = (cell[:_LONGEST] if isinstance(cell, str) else "" for cell in cells)
    return parse_currency(own, local) or parse_currency(" ".join(others), local)


def is_plausible(pay: Pay) -> bool:
    """Pay with no period, or in a currency that we have no measure of, cannot be judged."""
    typical = typical_pay(pay.currency)
    if not (pay.period and typical):
        return True
    if pay.period != "year" and (pay.low or pay.high or 0) >= A_YEARS_WORTH * typical:
        return False
    least, most = (typical * factor for factor in PLAUSIBLE)
    return all(least <= yearly <= most for amount in (pay.low, pay.high) if (yearly := pay.per_year(amount)))


def _named_period(text: str) -> str | None:
    """From a cell or a header such as "Hourly rate"."""
    said = [
        (found.start(), period)
        for period, (nouns, adverbs) in english.PAY_PERIODS.items()
        if (found := re.search(rf"(?i)(?<!semi.)\b(?:{nouns}|{adverbs})s?\b", text[:_LONGEST]))
    ]
    return min(said)[1] if said else None


def _read(cell: Cell) -> _Offer:
    """The first amount that is pay itself, and one marked as money before one that is not."""
    if not isinstance(cell, str):
        return _Offer([float(cell)] if 0 <= cell < math.inf else [])
    text = _tidied(cell)
    if re.fullmatch(r"\d+([.,]\d+)?[eE][+-]?\d\d?", text):
        return _Offer([float(text.replace(",", "."))])
    if re.fullmatch(r"-\d+(\.0+)?", text):  # a placeholder
        return _Offer([])
    has_words = bool(re.search(r"[^\W\d]{4}|[^\W\d]\d", text))
    text = english.NOT_PAY.sub("|", text)
    found, offers = list(_AMOUNT.finditer(text)), []
    while found:
        span = found[:2] if _is_range(text, found[:2]) else found[:1]
        del found[: len(span)]
        before, after = text[: span[0].start()], text[span[-1].end() :]
        clause_before = english.BETWEEN_PAY_CLAUSES.split(before)[-1]
        clause_after = re.split(r"\d", english.BETWEEN_PAY_CLAUSES.split(after)[0])[0]
        offer = _Offer(
            amounts=_amounts(span),
            period=_period(clause_before, [text[each.end(1 if _is_lpa(each) else 0) :] for each in span]),
            has_unknown_rate=bool(_ANY_RATE.match(after)),
            is_loose=bool(_LOOSE_RATE.match(after)),
            is_top=bool(english.UP_TO.search(clause_before) or english.AT_THE_MOST.match(after)),
            is_marked=bool(_MARKED.search(before) or re.match(rf" ?(?:{MARK})", after)),
        )
        is_label = has_words and not (offer.is_marked or offer.period) and max(offer.amounts) < LABELS_BELOW
        if not (is_label or english.EXTRA_PAY.search(clause_before) or english.EXTRA_PAY.search(clause_after)):
            offers.append(offer)
    first = max(offers, key=lambda offer: offer.is_marked, default=_Offer([]))
    # "From £30,000, rising to a maximum of £36,000"
    tops = [
        each for each in offers if each.is_top and each.amounts > first.amounts and each.period in (None, first.period)
    ]
    if tops and len(first.amounts) == 1 and not first.is_top and not english.ON_TARGET.search(text):
        return first._replace(amounts=[*first.amounts, tops[-1].amounts[-1]])
    return first


def _tidied(cell: str) -> str:
    """With one kind of hyphen, single spaces, and only those commas and dots within an amount that belong to it."""
    text = re.sub("[\u2010\u2012\u2015\u2212]", "-", unicodedata.normalize("NFKC", cell[:_LONGEST]))
    text = re.sub(r"(?<=\d), (?=000\b)", ",", re.sub(" {2,}", " ", text))  # "£30, 000"
    text = re.sub(r"(?<=\d{4}), ?(?=\d{4})", " - ", text)  # "30000,35000"
    return re.sub(r"(?<![\w.])\.(?=\d+[kKmM]\b)", "0.", text)


def _is_lpa(amount: re.Match[str]) -> bool:
    """ "LPA" is both a multiple and a period."""
    return bool(amount[2] and _RATE_AFTER["year"].fullmatch(amount[2]))


def _is_range(text: str, pair: list[re.Match[str]]) -> bool:
    if len(pair) < 2 or not _CONNECTOR.fullmatch(text, pair[0].end(), pair[1].start()):
        return False
    low, high = _amounts(pair)
    return not low or low / WIDEST_RANGE <= high <= low * WIDEST_RANGE


def _amounts(span: list[re.Match[str]]) -> list[float]:
    from price_parser import Price

    numbers = [Price.fromstring(re.sub("['’]", "", each[1])).amount_float or 0.0 for each in span]
    multiples = [english.MULTIPLES.get((each[2] or "").lower(), 1.0) for each in span]
    amounts = [round(number * multiple, 2) for number, multiple in zip(numbers, multiples, strict=True)]
    shared = max(multiples[-1], 1000)
    if multiples[0] == 1 and amounts[0] * shared <= amounts[-1] < amounts[0] * shared * 5:  # "40-50k", "30-35,000"
        amounts[0] = round(amounts[0] * shared, 2)
    return amounts


def _period(before: str, after_each: list[str]) -> str | None:
    """Only a rate that is attached to the amount: "£32,000 day shift" has none."""
    for after in reversed(after_each):
        for period, regex in _RATE_AFTER.items():
            if regex.match(after):
                return period
    return next((period for period, regex in _RATE_BEFORE.items() if regex.search(before)), None)

"""Pay as a range, a period and a currency, and as a yearly figure for comparison."""

import re
import unicodedata

from cypher.core.entities import Pay
from ingest.languages import english

YEARLY_FROM = 10_000  # a bare amount below this could be for any period
_SYMBOLS = {"£": "GBP", "€": "EUR", "₹": "INR", "US$": "USD", "CA$": "CAD", "C$": "CAD", "NZ$": "NZD", "A$": "AUD"}
_DOLLARS = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD", "CLP", "COP", "ARS"}


def _read(text: str) -> tuple[list[float | None], str]:
    """The amount or range in a cell, and the words next to it that may give its period."""
    from price_parser import Price

    text = unicodedata.normalize("NFKC", text[:200])
    if re.fullmatch(r"\d+(\.\d+)?[eE][+-]?\d\d?", text):
        return [float(text) or None], ""
    text = english.NOT_PAY.sub("|", text)
    marked = re.search(r"[£$€₹]\s?(?=\d)", text)
    if not (found := english.PAY_RANGE.search(text, marked.end() if marked else 0)):
        return [], ""
    numbers = [
        (Price.fromstring(re.sub("['’]", "", digits)).amount_float or 0.0) * (1000 if k else 1)
        for digits, k in (found.group(1, 2), found.group(3, 4))
        if digits
    ]
    if 1000 * numbers[0] <= numbers[-1] < 5000 * numbers[0]:  # "40-50k", "30-35,000"
        numbers[0] *= 1000
    after = english.END_OF_PAY.split(text[found.end() :])[0][:25]
    label = english.PERIOD_BEFORE_PAY.search(text[: found.start()])
    return [number or None for number in numbers], f"{after} {found[0]} {label[0] if label else ''}"


def _period(words: str) -> str | None:
    said = [
        (found.start(), name)
        for name, pattern in english.PAY_PERIODS.items()
        if (found := re.search(pattern, words, re.I))
    ]
    return min(said)[1] if said else None


def parse_currency(text: str, local: str | None = None) -> str | None:
    import pycountry

    words = (
        [text.upper()] if len(text) == 3 else re.findall(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])|\b(?:usd|gbp|eur)\b", text)
    )
    if code := next((word.upper() for word in words if pycountry.currencies.get(alpha_3=word)), None):
        return code
    dollar = (local if local in _DOLLARS else "USD") if "$" in text else None
    return next((code for symbol, code in _SYMBOLS.items() if symbol in text), dollar)


def parse_pay(
    text: str, low: str = "", high: str = "", period: str = "", currency: str = "", local: str | None = None
) -> Pay:
    """Zero is unknown. `period` counts where the amount names none, and `local` where nothing names a currency."""
    (lows, by_low), (highs, by_high), (both, by_both) = _read(low), _read(high), _read(text)
    amounts = [*lows[:1], *highs[-1:]] or both
    known = sorted(amount for amount in amounts if amount)
    if not known:
        return Pay()
    per = _period(f"{by_both} {by_low} {by_high}") or _period(period) or ("year" if known[-1] >= YEARLY_FROM else None)
    code = parse_currency(currency, local) or parse_currency(f"{text} {low} {high} {period}", local) or local
    only_top = amounts[0] is None or english.UP_TO in text.lower() or (bool(high) and not low)
    return Pay(None if only_top and len(known) == 1 else known[0], known[-1], per, code)

"""Pay as a range, a period and a currency, and as a yearly figure for comparison."""

import re
import unicodedata
from dataclasses import dataclass

PER_YEAR = {"hour": 2080, "day": 260, "week": 52, "fortnight": 26, "month": 12, "year": 1}
YEARLY_FROM = 10_000  # a bare amount below this could be for any period
_PERIODS = {
    "fortnight": r"fortnight|bi-?weekly",
    "hour": r"hour|\bhrs?\b|\bp[/.]?h\b|/h\b",
    "day": r"\bday|daily|diem|\bp[/.]?d\b",
    "week": r"week|\bwk\b|\bp[/.]?w\b",
    "month": r"month|\bmo\b|\bpcm\b|\bp/m\b",
    "year": r"year|annu|\byr\b|\bp[/.]?a\b",
}
_SYMBOLS = {"£": "GBP", "€": "EUR", "₹": "INR", "US$": "USD", "CA$": "CAD", "C$": "CAD", "NZ$": "NZD", "A$": "AUD"}
_DOLLARS = {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD", "CLP", "COP", "ARS"}
_AMOUNT = r"(\d+(?:[.,]\d+|[ '’\u00a0\u202f]\d{3}(?!\d))*)\s?([kK]\b)?"
_RANGE = re.compile(rf"{_AMOUNT}(?:[^\d+(]{{0,14}}?(?:[-–—]|\bto\b|\band\b)[^\d+(]{{0,6}}{_AMOUNT})?")


@dataclass(frozen=True)
class Pay:
    low: float | None = None
    high: float | None = None
    period: str | None = None
    currency: str | None = None

    @property
    def yearly(self) -> float | None:
        """The top of the range over a full-time year."""
        amount = self.high or self.low
        return amount * PER_YEAR[self.period] if amount and self.period else None


def _amounts(text: str) -> list[float | None]:
    from price_parser import Price

    text = unicodedata.normalize("NFKC", text[:200])
    if re.fullmatch(r"\d+(\.\d+)?[eE][+-]?\d\d?", text):
        return [float(text) or None]
    found = _RANGE.search(re.sub(r"[\d.]+\s?(%|(hours|hrs|days|months|weeks|years|fte)\b)", "", text, flags=re.I))
    if not found:
        return []
    numbers = [
        Price.fromstring(re.sub("['’]", "", digits)).amount_float or 0.0 for digits in found.group(1, 3) if digits
    ]
    thousands = found[2] or found[4]
    return [(number * 1000 if thousands and number < 1000 else number) or None for number in numbers]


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
    """Zero is unknown. `local`, the currency of the job's country, stands in where none is given."""
    amounts = [*_amounts(low)[:1], *_amounts(high)[-1:]] or _amounts(text)
    known = sorted(amount for amount in amounts if amount)
    if not known:
        return Pay()
    words = re.sub(r"\d[\d.]*\s?(hours|hrs|days)\b[ /]*(a |per )?\w*", "", f"{period} {text} {low} {high}".lower())
    said = [(found.start(), name) for name, pattern in _PERIODS.items() if (found := re.search(pattern, words))]
    per = min(said)[1] if said else "year" if known[-1] >= YEARLY_FROM else None
    code = parse_currency(currency, local) or parse_currency(f"{text} {low} {high} {period}", local) or local
    only_top = amounts[0] is None or "up to" in words or (bool(high) and not low)
    return Pay(None if only_top and len(known) == 1 else known[0], known[-1], per, code)

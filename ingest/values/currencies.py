"""Currencies by their codes and signs, and the size of a year's pay in each."""

import re

from ingest.languages import english

_SIGNS = {
    **{"US$": "USD", "CA$": "CAD", "C$": "CAD", "NZ$": "NZD", "AU$": "AUD", "A$": "AUD", "HK$": "HKD", "S$": "SGD"},
    **{"MX$": "MXN", "NT$": "TWD", "R$": "BRL", "£": "GBP", "€": "EUR", "₹": "INR", "₩": "KRW", "₪": "ILS"},
    **{"₦": "NGN", "₱": "PHP", "₺": "TRY", "₽": "RUB", "₴": "UAH", "₫": "VND", "฿": "THB", "zł": "PLN", "Kč": "CZK"},
}
# Signs that several currencies share. The local one is meant, and failing that the first.
_SHARED_SIGNS = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "TWD", "CLP", "COP", "ARS"),
    "¥": ("JPY", "CNY"),
}
# A year's pay, to its order of magnitude. It tells a year's pay from a month's, and a misprint from either.
_TYPICAL = {
    30_000: "USD EUR GBP CHF CAD AUD NZD SGD",
    10_000: "BHD KWD OMR JOD TND",
    70_000: "BRL PLN RON BGN MYR PEN GHS GEL",
    150_000: "AED SAR QAR ILS CNY HKD MXN EGP MAD ZAR",
    400_000: "SEK NOK DKK CZK INR PHP THB TWD UAH TRY BDT",
    1_200_000: "RUB RSD KES PKR LKR",
    4_000_000: "JPY HUF ISK NGN KZT",
    15_000_000: "CLP ARS UGX TZS",
    40_000_000: "KRW COP",
    100_000_000: "IDR VND",
}
_TYPICAL_PAY = {code: amount for amount, codes in _TYPICAL.items() for code in codes.split()}
_COUNTED_IN_LAKHS = ("INR", "PKR", "BDT", "LKR", "NPR")
_UNNAMED = "USD"  # pay in no currency is judged as this

_WORDS = "|".join(english.CURRENCY_WORDS)
_CODE = r"(?<![A-Za-z])(?:[A-Z]{3}|usd|gbp|eur|inr|cad|aud|chf)(?![A-Za-z])"
_SIGN = "|".join(rf"{'(?<![A-Za-z])' if sign[0].isalpha() else ''}{re.escape(sign)}" for sign in _SIGNS)
MARK = (
    rf"{_SIGN}|[$¥]|(?<![A-Za-z])(?i:{_WORDS}|{'|'.join(_TYPICAL_PAY)}|kr|r)(?![A-Za-z])\.?"  # that a number is money
)


def typical_pay(currency: str | None) -> int | None:
    return _TYPICAL_PAY.get(currency or _UNNAMED)


def parse_currency(text: str, local: str | None = None) -> str | None:
    import pycountry

    if len(text) == 3 and pycountry.currencies.get(alpha_3=text):
        return text.upper()
    # Among other words, a rare code such as TOP or ALL is more likely a word.
    for code in map(str.upper, re.findall(_CODE, text)):
        if (
            code in _TYPICAL_PAY
            or code == local
            or (re.search(rf"{code} ?\d", text) and pycountry.currencies.get(alpha_3=code))
        ):
            return code
    if sign := re.search(_SIGN, text):
        return _SIGNS[sign[0]]
    for shared, codes in _SHARED_SIGNS.items():
        if shared in text:
            return local if local in codes else codes[0]
    if word := re.search(rf"(?i)(?<![a-z])(?:{_WORDS})(?![a-z])", text):
        named = english.CURRENCY_WORDS[word[0].lower()]
        return local if named == "INR" and local in _COUNTED_IN_LAKHS else named  # each has its own rupee
    return "INR" if english.INDIAN_MULTIPLES.search(text) and local not in _COUNTED_IN_LAKHS else None

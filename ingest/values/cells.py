"""A cell of any type as text, an id, or a list of names."""

import re
import unicodedata
from datetime import date
from typing import Any

from ingest.languages import english

_LONGEST_LABEL = 8  # words; more than this in a list of skills is prose, unless a taxonomy has that label
_LINK = re.compile(r"(?i)(?:https?://[^\s/]|mailto:|(www\.))[^\x00-\x1f]*")
_NAME_KEYS = ("id", "@id", "uri", "label", "name", "title")


class LinkedText(str):
    """A spreadsheet's cell that is also a link."""

    address: str

    def __new__(cls, text: str, address: str) -> LinkedText:
        linked = super().__new__(cls, text)
        linked.address = address
        return linked

    def __repr__(self) -> str:
        """A row's digest is made of these, and must change with the address."""
        return f"{super().__repr__()} at {self.address}"


def cell(value: Any) -> str:
    """Empty for "N/A" and the like. The parts of a list or an object each get a line."""
    if value is None:
        return ""
    if isinstance(value, dict):
        value = value.get("@value") or list(value.values())  # JSON-LD's form for text in a stated language
    if isinstance(value, list):
        return "\n".join(filter(None, map(cell, value)))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = value.isoformat() if isinstance(value, date) else str(value)
    if not text.isascii():
        text = text.encode(errors="ignore").decode()  # half an emoji, where a feed cut its text
        text = unicodedata.normalize("NFC", text).replace("\u200b", "")
    text = text.strip().strip("\0")
    return "" if len(text) < 8 and text.lower() in english.MISSING else text


def one_line(value: Any) -> str:
    return " ".join(cell(value).split())


def web_address(text: str) -> str | None:
    """Only an address on the web or for email is one."""
    found = _LINK.fullmatch(text.strip())
    return ("https://" if found[1] else "") + found[0].replace(" ", "%20") if found else None


def number(value: Any) -> float | None:
    """One with no thousands marks, as spreadsheets write it: "-1.5", "−1,5", "(1.5)" or "1.5-"."""
    text = unicodedata.normalize("NFKC", cell(value)).replace(",", ".").replace("−", "-")
    found = re.fullmatch(r"([-+(]?) ?(\d{1,15}(?:\.\d+)?(?:[eE][-+]?\d\d?)?) ?([-)]?)", text)
    if found is None:
        return None
    return -float(found[2]) if found[1] in ("-", "(") or found[3] else float(found[2])


def identifier(value: Any) -> str:
    """Like `cell`, but "NA" may be an id, and a spreadsheet's 101.0 is 101."""
    text = cell(value) or (value.strip() if isinstance(value, str) and value.isascii() else "")
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def names(value: Any) -> list[str]:
    """A list of ids or labels: a JSON list, or text split at its strongest separator."""
    if isinstance(value, dict):
        value = [value]
    items = value if isinstance(value, list) else _split(cell(value))
    return list(filter(None, map(_name, items)))


def _split(text: str) -> list[str]:
    if text.startswith("[") and text.endswith("]"):
        return [a or b for a, b in re.findall(r"\"([^\"]*)\"|'([^']*)'", text)] or text[1:-1].split(",")
    if re.search(r"[;|\n•]", text):
        return re.split(r"[;|\n•]", text)
    return re.split(r",(?![^()]{0,80}\))", text)


def _name(item: Any) -> str:
    """An object's other values, such as its type, are never its name."""
    if isinstance(item, dict):
        values = {key: value for key, value in item.items() if not str(key).startswith("@")}
        item = next((item[key] for key in _NAME_KEYS if key in item), values)
    return one_line(item)


def is_prose(name: str) -> bool:
    return name.count(" ") >= _LONGEST_LABEL or ("," in name and "," in re.sub(r"\(.*\)", "", name))

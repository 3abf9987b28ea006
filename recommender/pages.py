"""HTML from templates. Everything is escaped, and a page needs nothing from outside itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten, wrap
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from cypher.core.concepts import ESCO_CREDIT
from recommender.results import GraphPath, Node

ROW_HEIGHT = 52
_ADDRESS = re.compile(r"(?i)https?://|www\.|\w@\w|\w\.(?:com|org|gov|net)\b")
_MOST_ADDRESSES = 2
_COLUMNS = (62, 245, 450, 655, 845)


@dataclass(frozen=True)
class Box:
    node: Node
    x: int
    y: float
    width: int
    lines: list[str]


@dataclass(frozen=True)
class Drawing:
    height: int
    boxes: list[Box]
    lines: list[tuple[Box, Box, str]]


def draw(paths: Sequence[GraphPath]) -> Drawing:
    """Paths side by side, from the person on the left to the job on the right. A node in one column is drawn once."""
    rows: dict[tuple[int, str], list[int]] = {}
    nodes: dict[tuple[int, str], Node] = {}
    edges: dict[tuple[tuple[int, str], tuple[int, str]], str] = {}
    for row, path in enumerate(paths):
        columns = {3: (0, 2, 4), 4: (0, 1, 3, 4)}.get(len(path.nodes), (0, 1, 2, 3, 4))
        keys = [(column, node.id) for column, node in zip(columns, path.nodes, strict=True)]
        for key, node in zip(keys, path.nodes, strict=True):
            rows.setdefault(key, []).append(row)
            nodes[key] = node
        edges |= {(a, b): relation.type for a, b, relation in zip(keys, keys[1:], path.relations, strict=False)}
    boxes = {}
    for key, node in nodes.items():
        column = key[0]
        is_end = column in (0, len(_COLUMNS) - 1)
        level = (len(paths) - 1) / 2 if is_end else rows[key][0]
        boxes[key] = Box(
            node=node,
            x=_COLUMNS[column],
            y=ROW_HEIGHT * (level + 0.5),
            width=120 if is_end else 174,
            lines=wrap(node.label, 16 if is_end else 25, max_lines=2, placeholder="…"),
        )
    lines = [(boxes[a], boxes[b], name) for (a, b), name in edges.items()]
    return Drawing(height=ROW_HEIGHT * len(paths), boxes=list(boxes.values()), lines=lines)


def link(path: str, **parameters: Any) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "", [])}, doseq=True)
    return f"{path}?{query}" if query else path


def abridged(text: str, length: int) -> str:
    """Its start, and then the addresses that the rest has, since nobody can apply without those."""
    words = text.split()
    if len(whole := " ".join(words)) <= length:
        return whole
    addresses = list(dict.fromkeys(word.strip(".,;()<>") for word in words if _ADDRESS.search(word)))[:_MOST_ADDRESSES]
    start = shorten(whole, max(length - len(" ".join(addresses)), 1), placeholder="…")
    return " ".join([start, *(address for address in addresses if address not in start)])


_templates = Environment(
    loader=PackageLoader("recommender"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["abridged"] = abridged
_templates.globals.update(draw=draw, link=link, credit=ESCO_CREDIT, standalone=False, demo=False, actor=None, alert="")


def render(template: str, **values: Any) -> str:
    return _templates.get_template(template).render(**values)

"""Jobs out of XML (RSS, Atom and job boards' own) and out of HTML pages with JSON-LD."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.languages import english
from ingest.readers import files
from ingest.readers.job_posting import is_job_posting, with_references
from ingest.readers.json_rows import RawRow, parse_json

XML_SUFFIXES = (".xml", ".rss", ".atom")
SUFFIXES = (*XML_SUFFIXES, ".html", ".htm")
_RENAMED = {"guid": "id", "encoded": "content", "date": "posted"}  # to headers that say what they mean
_HTML_ELEMENTS = {"p", "div", "ul", "ol", "li", "br", "a", "b", "i", "strong", "em", "span"}
_MEDIA = "{http://search.yahoo.com/mrss/}"  # whose title and content are a picture's
_OF_THE_XML = {"type", "rel", "href", "isPermaLink", "domain", "id", "lang"}  # attributes that are no part of a value


def read_markup(path: Path) -> Iterator[RawRow]:
    is_xml = path.suffix.lower() in XML_SUFFIXES
    files.check_size(path, limits.MAX_TABLE_BYTES if is_xml else limits.MAX_DOCUMENT_BYTES)
    return _xml(path) if is_xml else _page(path)


def parse_xml(name: str, text: str) -> ElementTree.Element:
    """Expat loads no outside entity, and refuses inner ones that multiply."""
    try:
        return ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise InputError(
            f"{name}, line {error.position[0]}: not valid XML ({str(error).partition(':')[0]})."
        ) from error


def _xml(path: Path) -> Iterator[RawRow]:
    root = parse_xml(str(path), files.decode(path.read_bytes()))
    for element in root.iter():
        element.tag = "media" if element.tag.startswith(_MEDIA) else element.tag.rpartition("}")[2]
    tags = Counter(element.tag.lower() for element in root.iter() if len(element))
    tag = next((name for name in english.JOB_ELEMENTS if tags[name]), None)
    if tag is None:
        raise InputError(f"{path}: the XML lists no jobs. It has no element called {', '.join(english.JOB_ELEMENTS)}.")
    jobs = (element for element in root.iter() if element.tag.lower() == tag and len(element))
    for number, element in enumerate(jobs, 1):
        where = f"{path}, {tag} {number}"
        yield where, _feed_row(element.attrib | _children(where, element, limits.MAX_NESTING), tag)


def _feed_row(values: dict[str, Any], tag: str) -> dict[str, Any]:
    row = {_RENAMED.get(name, name): value for name, value in values.items()}
    if tag in ("item", "entry"):  # RSS and Atom, whose description is only a summary if there is more
        if row.get("content"):
            row = {name: value for name, value in row.items() if name not in ("description", "summary")}
        if link := row.get("link"):
            row.setdefault("id", link)
        elif str(row.get("id")).startswith("http"):
            row["link"] = row["id"]
        if updated := row.get("updated"):
            row.setdefault("published", updated)
    return row


def _children(where: str, element: ElementTree.Element, levels: int) -> dict[str, Any]:
    values: dict[str, list[Any]] = {}
    for child in element:
        if child.get("rel", "alternate") == "alternate":
            values.setdefault(child.tag, []).append(_value(where, child, levels - 1))
    return {name: found[0] if len(found) == 1 else found for name, found in values.items()}


def _value(where: str, element: ElementTree.Element, levels: int) -> Any:
    if levels < 0:
        raise InputError(f"{where}: nested deeper than the limit of {limits.MAX_NESTING} levels.")
    text = (element.text or "") + "".join(child.tail or "" for child in element)
    parts = {name: value for name, value in element.attrib.items() if name not in _OF_THE_XML and "}" not in name}
    if not len(element):
        is_described = parts and (not text.strip() or element.tag.lower() in english.PAY_ELEMENTS)
        return parts | {"value": text} if is_described else text or element.get("href")
    children = _children(where, element, levels)
    if text.strip() or not children.keys().isdisjoint(_HTML_ELEMENTS):
        return (element.text or "") + "".join(ElementTree.tostring(child, encoding="unicode") for child in element)
    return next(iter(children.values())) if len(children) == 1 and not parts else parts | children


def _page(path: Path) -> Iterator[RawRow]:
    from bs4 import BeautifulSoup
    from bs4.filter import SoupStrainer

    page = BeautifulSoup(files.decode(path.read_bytes()), "html.parser", parse_only=SoupStrainer(["script", "link"]))
    scripts = [script.get_text() for script in page.select('script[type^="application/ld+json" i]')]
    # Pages wrap it in comment or CDATA marks, or end it as a statement.
    bare = [
        re.sub(r"^[\s/*]*(<!\[CDATA\[|<!--)[\s/*]*|(\]\]>|-->)[\s/*]*$", "", text).strip(" \t\r\n/*;")
        for text in scripts
        if "JobPosting" in text
    ]
    things = list(_things([parse_json(f"{path}, JSON-LD", text) for text in bare], limits.MAX_NESTING))
    postings = list(filter(is_job_posting, with_references(things)))
    if not postings:
        raise InputError(f"{path}: the page has no JobPosting in JSON-LD. Save the advert's text as a TXT file.")
    if len(postings) == 1 and (canonical := page.select_one("link[rel=canonical][href]")):
        postings[0].setdefault("url", canonical["href"])
    yield from ((f"{path}, posting {number}", posting) for number, posting in enumerate(postings, 1))


def _things(value: Any, levels: int) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and "@type" in value:
        yield value
    if isinstance(value, dict | list) and levels and not is_job_posting(value):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _things(child, levels - 1)

"""The ESCO download, as zip archives, a folder or single CSV files."""

import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from cypher.core.concepts import Concept, Edge
from cypher.core.errors import InputError
from cypher.core.limits import MAX_TABLE_BYTES
from cypher.core.settings import download_cache
from ingest.readers import files
from ingest.readers.columns import Columns
from ingest.readers.tables import delimited

PUBLIC_COPY = (
    "https://raw.githubusercontent.com/tabiya-tech/tabiya-esco-datasets-and-tools/"
    "1a8a32efb786c7f72052c893b144beb911fa7db1/datasets/esco/v1.1.1"
)
ARCHIVES = {
    "classification/ESCO dataset - v1.1.1 - classification - en - csv.zip": (
        "d86de115d120e9266fa7d86f104466fd72a63f8233110028b10e430372bc58a7"
    ),
    "relations/ESCO dataset - v1.1.1 - classification -  - csv.zip": (
        "1612e3e01fbcbb4f37f69e0fe58d441db233142f1e9488280f041b2726977996"
    ),
}
_CONCEPTS = {"skills": "Skill", "occupations": "Occupation", "skillGroups": "SkillGroup", "ISCOGroups": "IscoGroup"}
_SKILL_LINKS = "occupationSkillRelations"
_TABLES = {
    name.lower(): name
    for name in (*_CONCEPTS, _SKILL_LINKS, "broaderRelationsSkillPillar", "broaderRelationsOccPillar")
}
_REQUIRED = {"skills": "skills_en.csv", "occupations": "occupations_en.csv", _SKILL_LINKS: f"{_SKILL_LINKS}.csv"}
_FILE = re.compile(rf"(?i)(?:^|[-_ ])(?P<table>{'|'.join(_TABLES)})(?:_(?P<language>[a-z]{{2}}))?(?: \(\d+\))?\.csv$")


@dataclass
class Esco:
    """A concept stands here once for each language. Its `language` is empty if the file's name gives none."""

    concepts: list[Concept] = field(default_factory=list)
    edges: set[Edge] = field(default_factory=set)


class _Table(NamedTuple):
    name: str
    language: str
    where: str
    content: bytes


def download_esco() -> list[Path]:
    from cypher.local.downloads import download

    base = (os.environ.get("CAREERKG_ESCO_URL") or PUBLIC_COPY).rstrip("/")
    return [
        download(f"{base}/{quote(path)}", sha256, download_cache() / "esco" / f"{path.split('/')[0]}.zip")
        for path, sha256 in ARCHIVES.items()
    ]


def read_esco(paths: Sequence[Path], have_esco: bool = False) -> Esco:
    """Unless the graph has ESCO already, the download must be whole."""
    esco, seen = Esco(), set()
    for path in paths:
        for table in _tables(path):
            seen.add(table.name)
            if table.name in _CONCEPTS:
                esco.concepts += _concepts(table)
            else:  # where two files link the same pair, the later one wins
                edges = set(_edges(table))
                pairs = {(edge.source, edge.target) for edge in edges}
                esco.edges = edges.union(edge for edge in esco.edges if (edge.source, edge.target) not in pairs)
    missing = [file for table, file in _REQUIRED.items() if table not in seen]
    if missing and not (have_esco and seen):
        raise InputError(
            f"The ESCO download lacks {', '.join(missing)}. ESCO 1.1 has its relations in a second archive: "
            "give both, each with its own --esco, or use --esco download."
        )
    return esco


def _tables(path: Path) -> Iterator[_Table]:
    def table(found: re.Match[str], where: str, content: bytes) -> _Table:
        return _Table(_TABLES[found["table"].lower()], (found["language"] or "").lower(), where, content)

    if path.is_dir():
        for child in sorted(path.rglob("*")):
            if child.suffix.lower() == ".zip" or _FILE.search(child.name):
                yield from _tables(child)
        return
    files.check_size(path, MAX_TABLE_BYTES)
    if found := _FILE.search(path.name):
        yield table(found, str(path), path.read_bytes())
        return
    try:
        with zipfile.ZipFile(path) as archive:
            files.check_unpacked(str(path), archive, MAX_TABLE_BYTES)
            for member in archive.namelist():
                name = Path(member).name
                if not name.startswith(".") and (found := _FILE.search(name)):
                    yield table(found, f"{path}/{member}", archive.read(member))
    except (zipfile.BadZipFile, EOFError) as error:
        raise InputError(f"{path}: not a whole zip archive, nor one of ESCO's CSV files.") from error


def _rows(table: _Table, needed: Sequence[str]) -> Iterator[dict[str, str]]:
    columns, where = Columns("Esco"), None
    for where, row in delimited(table.where, files.decode(table.content), columns):
        values = {name: text.strip().strip("\0") for name, text in columns.values(row).items()}
        for name in needed:
            if name not in values:
                raise InputError(f"{table.where}: the column {name} is missing, so this is not ESCO's CSV layout.")
            if not values[name]:
                raise InputError(f"{where}: {name} is empty.")
        yield values
    if where is None:
        raise InputError(f"{table.where}: the file has no rows.")


def _concepts(table: _Table) -> Iterator[Concept]:
    for row in _rows(table, ["conceptUri", "preferredLabel"]):
        label = " ".join(row["preferredLabel"].split())
        listed = re.split(r"[\r\n]| \| ", f"{row.get('altLabels', '')}\n{row.get('hiddenLabels', '')}")
        yield Concept(
            id=row["conceptUri"],
            kind=_CONCEPTS[table.name],
            label=label,
            origin="esco",
            description=" ".join(row.get("description", "").split()),
            code=row.get("code", ""),
            aliases=tuple(sorted({" ".join(alias.split()) for alias in listed} - {"", label})),
            language=table.language,
        )


def _edges(table: _Table) -> Iterator[Edge]:
    if table.name == _SKILL_LINKS:
        for row in _rows(table, ["occupationUri", "relationType", "skillUri"]):
            relation = f"{row['relationType'].lower()}_skill"
            if relation not in ("essential_skill", "optional_skill"):
                raise InputError(f"{table.where}: {row['relationType'][:60]!r} is neither essential nor optional.")
            yield Edge(row["occupationUri"], relation, row["skillUri"])
    else:
        for row in _rows(table, ["conceptUri", "broaderUri"]):
            yield Edge(row["conceptUri"], "broader", row["broaderUri"])

"""The ESCO download, as zip archives, a folder or single CSV files."""

import csv
import io
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from cypher.errors import InputError
from cypher.settings import download_cache
from cypher.taxonomy import Concept, Edge
from ingest import files

CREDIT = "This service uses the ESCO classification of the European Commission."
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
_RELATIONS = ("occupationSkillRelations", "broaderRelationsSkillPillar", "broaderRelationsOccPillar")
_REQUIRED = ("skills", "occupations", "occupationSkillRelations")
_FILE = re.compile(rf"(?i)(?:^|[-_ ])({'|'.join([*_CONCEPTS, *_RELATIONS])})(?:_[a-z]{{2}})?(?: \(\d+\))?\.csv$")


def download_esco() -> list[Path]:
    from cypher.downloads import download

    base = (os.environ.get("CAREERKG_ESCO_URL") or PUBLIC_COPY).rstrip("/")
    return [
        download(f"{base}/{quote(path)}", sha256, download_cache() / "esco" / f"{path.split('/')[0]}.zip")
        for path, sha256 in ARCHIVES.items()
    ]


def _tables(path: Path) -> Iterator[tuple[str, str, bytes]]:
    """(table, where it is, content) for each ESCO table under `path`."""
    if path.is_dir():
        for child in sorted(path.rglob("*")):
            if child.suffix.lower() == ".zip" or _FILE.search(child.name):
                yield from _tables(child)
        return
    files.check_size(path, files.MAX_TABLE_BYTES)
    if found := _FILE.search(path.name):
        yield found[1], str(path), path.read_bytes()
        return
    try:
        with zipfile.ZipFile(path) as archive:
            files.check_unpacked(str(path), archive, files.MAX_TABLE_BYTES)
            for name in archive.namelist():
                if (found := _FILE.search(Path(name).name)) and not Path(name).name.startswith("."):
                    yield found[1], f"{path}/{name}", archive.read(name)
    except (zipfile.BadZipFile, EOFError) as error:
        raise InputError(f"{path}: not a whole zip archive, nor one of ESCO's CSV files.") from error


def _rows(where: str, content: bytes, needed: Sequence[str]) -> Iterator[dict[str, str]]:
    csv.field_size_limit(files.MAX_TABLE_BYTES)
    text = files.decode(content)
    delimiter = max(",;\t", key=text[:100].count)  # a copy that went through a spreadsheet
    reader = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")
    if missing := [column for column in needed if column not in (reader.fieldnames or ())]:
        raise InputError(f"{where}: the column {missing[0]} is missing, so this is not ESCO's CSV layout.")
    return (row for row in reader if row[needed[0]])


def read_esco(paths: Sequence[Path], have_esco: bool = False) -> tuple[list[Concept], list[Edge]]:
    """Concepts and links, each once. Unless the graph has ESCO already, the download must be whole."""
    concepts: dict[str, Concept] = {}
    edges: dict[Edge, None] = {}
    seen = set()
    for found, where, content in (table for path in paths for table in _tables(path)):
        table = next(name for name in (*_CONCEPTS, *_RELATIONS) if name.lower() == found.lower())
        seen.add(table)
        if table in _CONCEPTS:
            for row in _rows(where, content, ["conceptUri", "preferredLabel"]):
                label = " ".join(row["preferredLabel"].split())
                listed = re.split(r"[\r\n]| \| ", f"{row.get('altLabels', '')}\n{row.get('hiddenLabels', '')}")
                aliases = tuple(sorted({" ".join(alias.split()) for alias in listed} - {"", label}))
                description, code = " ".join(row.get("description", "").split()), row.get("code", "")
                concepts[row["conceptUri"]] = Concept(
                    row["conceptUri"], _CONCEPTS[table], label, "esco", description, code, aliases
                )
        elif table == "occupationSkillRelations":
            for row in _rows(where, content, ["occupationUri", "relationType", "skillUri"]):
                relation = "essential_skill" if row["relationType"].lower() == "essential" else "optional_skill"
                edges[row["occupationUri"], relation, row["skillUri"]] = None
        else:
            for row in _rows(where, content, ["conceptUri", "broaderUri"]):
                edges[row["conceptUri"], "broader", row["broaderUri"]] = None
    missing = [f"{table}{'_en' * (table in _CONCEPTS)}.csv" for table in _REQUIRED if table not in seen]
    if missing and not (have_esco and seen):
        raise InputError(
            f"The ESCO download lacks {', '.join(missing)}. ESCO 1.1 has its relations in a second archive: "
            "give both, each with its own --esco, or use --esco download."
        )
    return list(concepts.values()), list(edges)

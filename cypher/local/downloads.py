"""Pinned downloads: Neo4j's jars, and any other file whose checksum is known."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pooch

from cypher.core.disk import writing_to
from cypher.core.errors import CareerKGError, DiskError
from cypher.core.progress import log, progress
from cypher.core.settings import download_cache

LOCK = Path(__file__).parents[1] / "jars.lock"


class Jars(NamedTuple):
    server: list[Path]
    browser: Path | None  # None if it cannot be had


def download(url: str, sha256: str, target: Path) -> Path:
    """Fetch `url` unless `target` already has that checksum. A damaged copy is replaced."""
    pooch.get_logger().setLevel("WARNING")
    store = pooch.Pooch(target.parent, "", {target.name: sha256}, urls={target.name: url}, retry_if_failed=2)
    try:
        with writing_to(target.parent):
            target.parent.mkdir(parents=True, exist_ok=True)
            store.fetch(target.name, downloader=pooch.HTTPDownloader(timeout=60, chunk_size=1 << 16))
    except OSError as error:
        raise CareerKGError(f"Could not download {url} ({type(error).__name__}).") from error
    except ValueError as error:
        raise CareerKGError(f"The download of {url} does not have the expected checksum.") from error
    return target


def neo4j_jars() -> Jars:
    """The server's class path, fetched on first use."""
    from jgo.constants import MAVEN_CENTRAL_URL

    mirror = (os.environ.get("CAREERKG_MAVEN_URL") or MAVEN_CENTRAL_URL).rstrip("/")
    folder = download_cache() / "jars"
    *server_pins, browser_pin = [line.split() for line in LOCK.read_text().splitlines() if not line.startswith("#")]

    def fetch(pin: list[str]) -> Path:
        path, sha256 = pin
        try:
            return download(f"{mirror}/{path}", sha256, folder / Path(path).name)
        except DiskError:
            raise
        except CareerKGError as error:
            raise CareerKGError(f"{error} Try again, or name a Maven mirror in CAREERKG_MAVEN_URL.") from error

    first_time = not all((folder / Path(path).name).exists() for path, _ in server_pins)
    with ThreadPoolExecutor(8) as pool:
        fetched = pool.map(fetch, server_pins)
        server = list(progress(fetched, "Downloading Neo4j (once)", len(server_pins)) if first_time else fetched)
    try:
        return Jars(server, fetch(browser_pin))
    except CareerKGError as error:
        log.warning("Neo4j Browser is not available. %s", error)
        return Jars(server, None)

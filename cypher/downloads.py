"""Pinned downloads: Neo4j's jars, and any other file whose checksum is known."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pooch

from cypher.errors import CareerKGError
from cypher.progress import log, progress
from cypher.settings import download_cache

LOCK = Path(__file__).with_name("jars.lock")


def download(url: str, sha256: str, target: Path) -> Path:
    """Fetch `url` unless `target` already has that checksum. A damaged copy is replaced."""
    pooch.get_logger().setLevel("WARNING")
    target.parent.mkdir(parents=True, exist_ok=True)
    store = pooch.Pooch(target.parent, "", {target.name: sha256}, urls={target.name: url}, retry_if_failed=2)
    try:
        store.fetch(target.name, downloader=pooch.HTTPDownloader(timeout=60, chunk_size=1 << 16))
    except OSError as error:
        raise CareerKGError(f"Could not download {url} ({type(error).__name__}).") from error
    except ValueError as error:
        raise CareerKGError(f"The download of {url} does not have the expected checksum.") from error
    return target


def neo4j_jars() -> list[Path]:
    """The server's class path, fetched on first use. Browser is left out if it cannot be had."""
    from jgo.constants import MAVEN_CENTRAL_URL

    mirror = (os.environ.get("CAREERKG_MAVEN_URL") or MAVEN_CENTRAL_URL).rstrip("/")
    folder = download_cache() / "jars"
    pins = [line.split() for line in LOCK.read_text().splitlines() if not line.startswith("#")]

    def fetch(pin: list[str]) -> Path | None:
        path, sha256 = pin
        try:
            return download(f"{mirror}/{path}", sha256, folder / Path(path).name)
        except CareerKGError as error:
            if "neo4j-browser" not in path:
                raise CareerKGError(f"{error} Try again, or name a Maven mirror in CAREERKG_MAVEN_URL.") from error
            log.warning("Neo4j Browser is not available. %s", error)
            return None

    missing = not all((folder / Path(path).name).exists() for path, _ in pins)
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(fetch, pins)
        return [
            jar for jar in (progress(results, "Downloading Neo4j (once)", len(pins)) if missing else results) if jar
        ]

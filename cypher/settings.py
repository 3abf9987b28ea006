"""Where the database and local files are, as the environment sets it."""

import os
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Connection:
    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = None


@dataclass(frozen=True)
class Settings:
    """`connection` selects an outside server. Without it, careerkg runs its own under `home`."""

    home: Path
    connection: Connection | None = None
    demo: bool = False

    @classmethod
    def from_env(cls) -> "Settings":
        env = os.environ.get
        home = Path(env("CAREERKG_HOME") or platformdirs.user_data_dir("careerkg")).expanduser().absolute()
        if not (uri := env("NEO4J_URI")):
            return cls(home)
        username, database = env("NEO4J_USERNAME") or "neo4j", env("NEO4J_DATABASE") or None
        return cls(home, Connection(uri, username, env("NEO4J_PASSWORD", ""), database))

    def for_demo(self) -> "Settings":
        """The demo has a home and a server of its own."""
        return self if self.demo else Settings(self.home / "demo", demo=True)

    def folder(self, name: str) -> Path:
        """A folder of the home that only its owner can enter."""
        path = self.home / name
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path


def download_cache() -> Path:
    """Downloads and text vectors of taxonomies and job titles. All homes share it; it holds nothing about people."""
    path = Path(os.environ.get("CAREERKG_CACHE") or platformdirs.user_cache_dir("careerkg")).expanduser().absolute()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old file or the new one, never a part."""
    scratch = path.with_name(f".{uuid.uuid4().hex}")
    try:
        scratch.touch(mode=0o600)
        scratch.write_bytes(content)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)

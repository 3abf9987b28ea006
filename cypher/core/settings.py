"""Where the database and local files are, as the environment sets it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from cypher.core.disk import writing_to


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
    def from_env(cls) -> Settings:
        env = os.environ.get
        home = Path(env("CAREERKG_HOME") or platformdirs.user_data_dir("careerkg")).expanduser().absolute()
        if not (uri := env("NEO4J_URI")):
            return cls(home)
        username, database = env("NEO4J_USERNAME") or "neo4j", env("NEO4J_DATABASE") or None
        return cls(home, Connection(uri, username, env("NEO4J_PASSWORD", ""), database))

    def for_demo(self) -> Settings:
        """The demo has a home and a server of its own."""
        return self if self.demo else Settings(self.home / "demo", demo=True)

    def folder(self, name: str) -> Path:
        """A folder of the home that only its owner can enter."""
        return _private_folder(self.home / name)


def download_cache() -> Path:
    """Downloads, the gazetteer, and vectors of labels and job titles. All homes share it; nothing is about people."""
    chosen = os.environ.get("CAREERKG_CACHE") or platformdirs.user_cache_dir("careerkg")
    return _private_folder(Path(chosen).expanduser().absolute())


def _private_folder(path: Path) -> Path:
    with writing_to(path):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path

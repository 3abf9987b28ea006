"""Every fixture is a real Neo4j in a temporary home."""

import os
import shutil
import time

import pytest
from hypothesis import settings

from benchmarks.common import DATA, ESCO
from cypher.core.settings import Settings
from cypher.local.server import LocalServer
from ingest.readers.esco import ARCHIVES
from recommender import CareerKG
from recommender.demo.sample import records
from tests import java
from tests.support import cli, copy_of, file_server, load_taxonomy, restore, wipe

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")
for name in [name for name in os.environ if name.startswith("NEO4J_") or name in ("CAREERKG_TOKEN", "CAREERKG_HOME")]:
    del os.environ[name]  # the tests wipe graphs, and must never reach someone's own


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # xdist's workers inherit it
        java.start_quickly()
        _keep_clear_of_midnight()
        if config.getoption("numprocesses"):  # a library's idle threads would spin on the other half's core
            os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")


def _keep_clear_of_midnight():
    """Stored rankings are for one day, so the date must not change during a run. Late in the day, it moves west."""
    now = time.localtime()
    if now.tm_hour >= 22 and hasattr(time, "tzset"):
        os.environ["TZ"] = f"WEST{2 - now.tm_gmtoff // 3600:+d}"
        time.tzset()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two halves of about equal length run side by side. Only one has to load ESCO and the demo."""
    for item in items:
        evens_out = item.path.parent.name == "models" or "full_disk" in item.name
        is_first = evens_out or {"esco_home", "demo_home"} & set(item.fixturenames) or "[ESCO" in item.name
        item.add_marker(pytest.mark.xdist_group("first" if is_first else "second"))


def _home(path):
    yield path
    for each in (Settings(path), Settings(path).for_demo()):
        LocalServer(each).stop()


@pytest.fixture
def home(tmp_path):
    """An empty home, whose servers are stopped afterwards."""
    yield from _home(tmp_path / "home")


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    yield from _home(tmp_path_factory.mktemp("shared"))


@pytest.fixture
def empty(shared_home):
    """An empty graph on a server that tests share."""
    with CareerKG(Settings(shared_home)) as kg:
        wipe(kg)
        yield kg


@pytest.fixture(scope="session")
def trained_once(shared_home):
    with CareerKG(Settings(shared_home)) as kg:
        wipe(kg)
        load_taxonomy(kg)
        people, jobs = records(seed=1, people=42, jobs=126)
        kg.ingest(users=people, jobs=jobs, source="sample")
        kg.train()
        return copy_of(kg)


@pytest.fixture
def small(trained_once, empty):
    """A trained graph of the demo's kind that a test may change."""
    restore(empty, trained_once)
    return empty


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    for path in _home(tmp_path_factory.mktemp("demo")):
        cli(path, "demo", NEO4J_URI="bolt://127.0.0.1:1")  # which the demo must ignore
        yield path


@pytest.fixture(scope="session")
def sample(demo_home):
    """The demo's graph, for tests that only read."""
    with CareerKG(Settings(demo_home), demo=True) as kg:
        yield kg


@pytest.fixture(scope="session")
def data():
    if not DATA.is_dir():
        pytest.skip("needs the real data: set CAREERKG_DATA")
    return DATA


@pytest.fixture(scope="session")
def esco_mirror(data, tmp_path_factory):
    """The address of a server that has ESCO's archives where the public copy has them."""
    folder = tmp_path_factory.mktemp("mirror")
    for path, source in zip(ARCHIVES, ESCO, strict=True):
        (folder / path).parent.mkdir()
        shutil.copyfile(source, folder / path)
    with file_server(folder) as url:
        yield url


@pytest.fixture(scope="session")
def esco_home(esco_mirror, tmp_path_factory):
    for path in _home(tmp_path_factory.mktemp("esco")):
        loaded = cli(path, "ingest", "--esco", "download", CAREERKG_ESCO_URL=esco_mirror)
        assert "Next: `careerkg ingest --users CV_FOLDER --jobs FILE`" in loaded.stderr
        yield path


@pytest.fixture(scope="session")
def _esco(esco_home):
    with CareerKG(Settings(esco_home)) as kg:
        yield kg


@pytest.fixture
def esco(_esco):
    """A graph with ESCO, and no people, jobs or model."""
    _esco.workspace.graph.run("MATCH (n:User|Job) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", {}, write=True)
    _esco.workspace.graph.write("MATCH (g:CareerKG) REMOVE g.model_version")
    return _esco

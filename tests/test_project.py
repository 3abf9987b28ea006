"""Set-up, dependencies, and what libraries would send home."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import yaml

from cypher.local.browser import CONTENT_SECURITY_POLICY
from tests.support import process

ROOT = Path(__file__).parents[1]
PACKAGES = ("cypher", "ingest", "models", "recommender")
# The driver's speed-up, FastAPI's forms, and an extra for users' own programs.
USED_WITHOUT_AN_IMPORT = {"neo4j-rust-ext", "python-multipart", "py2neo"}


def test_the_declared_dependencies_are_the_imported_ones():
    def normal(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    declared = set(map(normal, project["dependencies"] + extras["ray"] + extras["py2neo"]))
    modules = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                modules.update(name.partition(".")[0] for name in names)
    providers = packages_distributions()
    imported = {
        normal(name) for module in modules - sys.stdlib_module_names - set(PACKAGES) for name in providers[module]
    }
    assert imported | USED_WITHOUT_AN_IMPORT == declared


def test_onnx_runtime_leaves_no_device_id_or_event(sample, demo_home, tmp_path, monkeypatch):
    for name in ("CI", "ORT_DISABLE_TELEMETRY"):  # either one would turn it off for us
        monkeypatch.delenv(name, raising=False)
    elsewhere = {name: str(tmp_path) for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    output, _ = process(demo_home, "recommend", "--demo", "--user", "user_99", **elsewhere)
    assert "Q-value" in output
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_set_up_works_from_within_the_environment(tmp_path):
    for name in ("run.py", ".python-version"):
        shutil.copy(ROOT / name, tmp_path)
    venv.create(tmp_path / ".venv", with_pip=True, symlinks=False)
    python = tmp_path / ".venv" / "bin" / "python"
    done = subprocess.run([python, "-c", "import run; run.make_environment()"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_set_up_names_the_python_that_it_cannot_find(tmp_path):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".python-version").write_text("3.99\n")
    done = subprocess.run([sys.executable, tmp_path / "run.py", "demo"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "careerkg needs Python 3.99" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_compose_has_loopback_ports_no_default_secret_and_a_browser_that_stays_inside():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    neo4j = services["neo4j"]["environment"]
    assert all(port.startswith("127.0.0.1:") for service in services.values() for port in service["ports"])
    assert "${NEO4J_PASSWORD:?" in neo4j["NEO4J_AUTH"]
    assert "${CAREERKG_TOKEN:?" in services["careerkg"]["environment"]["CAREERKG_TOKEN"]
    policy = neo4j["NEO4J_dbms_security_http__static__content__security__policy__header"]
    assert policy == CONTENT_SECURITY_POLICY.format(bolt=7687)


def test_the_manuals_command_makes_secrets_that_compose_can_carry(tmp_path):
    (command,) = re.findall(r"^.*token_hex.*$", (ROOT / "docs" / "operations.md").read_text(), re.M)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    written = []
    for _ in range(2):
        subprocess.run(command, shell=True, cwd=tmp_path, env={"PATH": path}, capture_output=True)
        written.append((tmp_path / ".env").read_text())
    assert re.fullmatch(r"NEO4J_PASSWORD=[0-9a-f]{32}\nCAREERKG_TOKEN=[0-9a-f]{32}\n", written[0])
    assert written[1] == written[0]  # the database keeps the password that it started with
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0

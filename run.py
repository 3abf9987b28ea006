"""Sets up careerkg in .venv on first use, then runs it.

python run.py demo     any careerkg command
python run.py test     the tests; further arguments go to pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VERSION = (ROOT / ".python-version").read_text().strip()
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_the_wanted(python):
    """Whether this command runs the version in .python-version."""
    check = f"import sys; sys.exit(not sys.version.startswith('{VERSION}.'))"
    return bool(shutil.which(python[0])) and not subprocess.run([*python, "-c", check], capture_output=True).returncode


def make_environment():
    """Never over one that works: its Python may be the one that is running this."""
    if is_the_wanted([PYTHON]) and not subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode:
        return
    candidates = ([sys.executable], [f"python{VERSION}"], ["py", f"-{VERSION}"])
    python = next(filter(is_the_wanted, candidates), None)
    if python is None:
        sys.exit(f"careerkg needs Python {VERSION}, for which its libraries are built. Install it, and run this again.")
    if subprocess.call([*python, "-m", "venv", "--clear", ROOT / ".venv"]):
        sys.exit("The environment could not be made; Python's message is above.")


def install(extras):
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest() + VERSION + extras
    stamp = ROOT / ".venv" / "installed"
    if stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print("Installing careerkg into .venv. This takes a few minutes, once.", file=sys.stderr)
    make_environment()
    if subprocess.call([PYTHON, "-m", "pip", "install", "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip's message is above.")
    stamp.write_text(wanted)


def main(arguments):
    if arguments[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=2", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, "-m", "recommender", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

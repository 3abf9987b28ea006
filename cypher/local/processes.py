"""Starting a process that outlives the command, and ending it cleanly, on each kind of system."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

WINDOWS = os.name == "nt"
_CREATE_NO_WINDOW = 0x08000000  # a hidden console of its own, which Ctrl+C in the user's does not reach
_DETACHED_PROCESS = 0x00000008
# Windows has no signal that asks a process to stop, and psutil's terminate() kills. Ctrl+C does ask, but it can only
# be sent from within the process's console, so a helper joins that.
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
joined = kernel.AttachConsole(int(sys.argv[1]))
sys.exit(not (joined and kernel.SetConsoleCtrlHandler(None, True) and kernel.GenerateConsoleCtrlEvent(0, 0)))
"""


def start_detached(command: Sequence[str], folder: Path, output: Path) -> int:
    """Returns the process's id."""
    with output.open("wb") as file:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            cwd=folder,
            start_new_session=not WINDOWS,
            creationflags=_CREATE_NO_WINDOW if WINDOWS else 0,
        )
    return process.pid


def has_argument(pid: int, *arguments: str) -> bool:
    """Whether the process is alive and was started with any of these."""
    try:
        return not set(arguments).isdisjoint(psutil.Process(pid).cmdline())
    except psutil.Error:
        return False


def end(pid: int, patience: float) -> None:
    """Ask the process to stop and wait for it. After `patience` seconds it is killed."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        if not patience:
            process.kill()
        elif not (WINDOWS and _press_ctrl_c(pid)):
            process.terminate()
        deadline = time.monotonic() + patience
        while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.05)


def _press_ctrl_c(pid: int) -> bool:
    command = [sys.executable, "-c", _PRESS_CTRL_C, str(pid)]
    return subprocess.run(command, creationflags=_DETACHED_PROCESS, check=False).returncode == 0

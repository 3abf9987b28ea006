"""What is asked of Windows, whose calls stand in here."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import psutil

from cypher.core import local_files
from cypher.core.local_files import Bundle, LocalFiles
from cypher.core.settings import Settings
from cypher.local import processes


def test_on_windows_the_server_has_its_own_console_and_is_stopped_by_ctrl_c_there(tmp_path, monkeypatch):
    server = subprocess.Popen([sys.executable, "-c", "import sys; sys.exit(sys.stdin.read() and 7)"], stdin=-1)
    started, calls = {}, []

    class Kernel:
        def __getattr__(self, name):
            return lambda *arguments: calls.append((name, *arguments)) or 1

    def run_helper(command, **_):
        windows = {"ctypes": SimpleNamespace(windll=SimpleNamespace(kernel32=Kernel()))}
        windows["sys"] = SimpleNamespace(argv=["-c", *command[3:]], exit=lambda failed: calls.append(failed))
        exec(command[2].replace("import ctypes, sys", ""), windows)
        server.stdin.write(b"Ctrl+C")
        server.stdin.close()
        return SimpleNamespace(returncode=calls.pop())

    monkeypatch.setattr(processes, "WINDOWS", True)
    monkeypatch.setattr(subprocess, "run", run_helper)
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: started.update(options) or server)
    processes.end(processes.start_detached(["java"], tmp_path, tmp_path / "log"), patience=30)
    assert (started["creationflags"], started["start_new_session"]) == (0x08000000, False)  # CREATE_NO_WINDOW
    assert calls[1:] == [
        ("AttachConsole", server.pid),
        ("SetConsoleCtrlHandler", None, True),
        ("GenerateConsoleCtrlEvent", 0, 0),
    ]
    assert server.wait() == 7  # it ended by itself


def test_where_a_mapped_file_cannot_be_deleted_none_is_mapped(tmp_path, monkeypatch):
    monkeypatch.setattr(local_files, "CAN_DELETE_MAPPED_FILES", False)
    files = LocalFiles(Settings(tmp_path))
    files.write("User", "token", Bundle({"ids": ["u"]}, {"vectors": np.ones(3)}).to_bytes())
    bundle = files.read("User", "token")
    assert bundle.arrays["vectors"].sum() == 3
    assert not [entry for entry in psutil.Process().memory_maps() if str(tmp_path) in entry.path]

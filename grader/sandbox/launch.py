"""Starting and ending workers. It loads little, so that a worker can start before the rest."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

from grader.common.errors import GraderFault

POSIX = os.name == "posix"
ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
# Without `site` the path holds just the standard library, which is all that the worker keeps.
BOOT = (
    "import gc, sys; gc.disable(); stdlib = sys.path[:]; sys.path.append(sys.argv[3]); "
    "import grader; sys.path[-1:] = sys.argv[4:]; "
    "from grader.sandbox.worker import main; main(stdlib, *sys.argv[1:3])"
)
NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")

Started = tuple[int, Callable[[], object]]  # a process's id, and how to wait for its end


class Worker:
    """A running worker and the pipes to it."""

    def __init__(self, started: Started, requests: io.BufferedWriter, answers: io.BufferedReader):
        (self.pid, self._reap), self.requests, self.answers = started, requests, answers

    def ask_for_stack(self) -> bool:
        """Have it write where it is and die, if this system can."""
        import signal

        if POSIX:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGUSR1)
        return POSIX

    def kill(self) -> None:
        """End it at once, from any thread."""
        _kill(self.pid)

    def close(self) -> None:
        """End it, and wait until it is gone."""
        self.kill()
        for pipe in (self.requests, self.answers):
            with suppress(OSError):
                pipe.close()
        self._reap()


def _kill(pid: int) -> None:
    """End a process and whatever it started."""
    if POSIX:
        # A worker just forked may have no group yet; macOS refuses a group of zombies.
        for end in (os.kill, os.killpg):
            with suppress(ProcessLookupError, PermissionError):
                end(pid, 9)
        return
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in (*process.children(recursive=True), process):
            member.kill()


def _python(mode: str, user: str, stdin: int, stdout: int) -> Started:
    # A virtual environment's python.exe is only a launcher, whose CPU time says nothing.
    python = getattr(sys, "_base_executable", sys.executable) if os.name == "nt" else sys.executable
    command = [python, "-SP", "-Xutf8", "-c", BOOT, mode, user, ROOT, *filter(None, sys.path)]
    environment = {name: os.environ[name] for name in NEEDED_TO_START if name in os.environ}
    environment |= {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"}
    if POSIX:  # importing subprocess would hold the worker up by a tenth of the whole run
        streams = [(os.POSIX_SPAWN_DUP2, *pair) for pair in ((stdin, 0), (stdout, 1), (stdout, 2))]
        pid = os.posix_spawn(python, command, environment, file_actions=streams, setpgroup=0)
        return pid, lambda: os.waitpid(pid, 0)
    import subprocess

    process = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stdout, env=environment)
    return process.pid, process.wait


class Launcher:
    """Starts each worker as a new interpreter. `user` is who it becomes if it cannot confine."""

    def __init__(self, user: str = "") -> None:
        self.user = user
        self.ready: list[Worker] = []

    def warm_up(self) -> None:
        """Start the next worker now, to load while this process does something else."""
        if not self.ready:
            self.ready.append(self.start())

    def start(self) -> Worker:
        """A worker that has seen no submission."""
        if self.ready:
            return self.ready.pop()
        (stdin, requests), (answers, stdout) = os.pipe(), os.pipe()
        pipes = open(requests, "wb"), open(answers, "rb")  # noqa: SIM115
        try:
            return Worker(self._process(stdin, stdout), *pipes)
        except (OSError, ValueError) as error:
            raise GraderFault(f"no worker could be started ({error})") from error
        finally:
            os.close(stdin)
            os.close(stdout)

    def _process(self, stdin: int, stdout: int) -> Started:
        return _python("posix" if POSIX else "portable", self.user, stdin, stdout)

    def close(self) -> None:
        """End any worker that was started ahead and not used."""
        while self.ready:
            self.ready.pop().close()


class ForkingLauncher(Launcher):
    """Forks workers, one at a time, from a server that never sees a submission."""

    def __init__(self) -> None:
        import socket

        super().__init__()
        self.control, theirs = socket.socketpair()
        with theirs, open(os.devnull, "wb") as nowhere:
            self.server, self._reap = _python("server", "", theirs.fileno(), nowhere.fileno())

    def _process(self, stdin: int, stdout: int) -> Started:
        import socket

        socket.send_fds(self.control, [b"!"], [stdin, stdout])
        return int(self.control.recv(20, socket.MSG_WAITALL)), lambda: None  # the server reaps it

    def close(self) -> None:
        """End the server too."""
        super().close()
        if self.control.fileno() >= 0:
            self.control.close()
            _kill(self.server)
            self._reap()


def for_many() -> Launcher:
    """The quickest launcher here for many submissions. Forking is safe only on Linux."""
    return ForkingLauncher() if POSIX and sys.platform == "linux" else Launcher()

"""Starting and ending workers. It loads little, so that a worker can start before the rest."""

from __future__ import annotations

import contextlib
import io
import os
import signal
import subprocess
import sys

POSIX = os.name == "posix"
ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
# Without `site` the path holds just the standard library, which is all that the worker keeps.
BOOT = (
    "import gc, sys; gc.disable(); stdlib = sys.path[:]; sys.path.append(sys.argv[3]); "
    "import grader; sys.path[-1:] = sys.argv[4:]; "
    "from grader.sandbox.worker import main; main(stdlib, *sys.argv[1:3])"
)
NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")


class Worker:
    """A running worker and the pipes to it."""

    def __init__(
        self,
        pid: int,
        requests: io.BufferedWriter,
        answers: io.BufferedReader,
        process: subprocess.Popen[bytes] | None = None,
    ) -> None:
        self.pid, self.requests, self.answers, self.process = pid, requests, answers, process

    def ask_for_stack(self) -> bool:
        """Have it write where it is and die, if this system can."""
        if POSIX:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGUSR1)
        return POSIX

    def kill(self) -> None:
        if POSIX:
            # A worker just forked may have no group yet; macOS refuses a group of zombies.
            for end in (os.kill, os.killpg):
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    end(self.pid, signal.SIGKILL)
            return
        import psutil

        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self.pid)
            for member in (*process.children(recursive=True), process):
                member.kill()

    def close(self) -> None:
        self.kill()
        for pipe in (self.requests, self.answers):
            with contextlib.suppress(OSError):
                pipe.close()
        if self.process:
            self.process.wait()


def _python(mode: str, user: str, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
    environment = {name: os.environ[name] for name in NEEDED_TO_START if name in os.environ}
    # A virtual environment's python.exe is only a launcher, whose CPU time says nothing.
    python = getattr(sys, "_base_executable", sys.executable) if os.name == "nt" else sys.executable
    return subprocess.Popen(
        [python, "-S", "-P", "-X", "utf8", "-c", BOOT, mode, user, ROOT, *filter(None, sys.path)],
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.STDOUT,
        env={**environment, "PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"},
        start_new_session=POSIX,
    )


class Launcher:
    """Starts each worker as a new interpreter. `user` is who it becomes if it cannot confine."""

    def __init__(self, user: str = "") -> None:
        self.user = user
        self.ready: list[Worker] = []

    def warm_up(self) -> None:
        """Start the next worker now, to load while this process does something else."""
        if not self.ready:
            self.ready.append(self._start())

    def start(self) -> Worker:
        return self.ready.pop() if self.ready else self._start()

    def _start(self) -> Worker:
        pipe = subprocess.PIPE
        process = _python("posix" if POSIX else "portable", self.user, pipe, pipe)
        return Worker(process.pid, process.stdin, process.stdout, process)  # type: ignore[arg-type]

    def close(self) -> None:
        while self.ready:
            self.ready.pop().close()


class ForkingLauncher(Launcher):
    """Forks workers, one at a time, from a server that never sees a submission."""

    def __init__(self, user: str = "") -> None:
        import socket

        super().__init__(user)
        self.control, theirs = socket.socketpair()
        with theirs:
            self.server = _python("server", user, theirs.fileno(), subprocess.DEVNULL)

    def _start(self) -> Worker:
        import socket

        from grader.errors import GraderFault

        (their_input, requests), (answers, their_output) = os.pipe(), os.pipe()
        pipes = open(requests, "wb"), open(answers, "rb")  # noqa: SIM115
        try:
            socket.send_fds(self.control, [b"!"], [their_input, their_output])
            return Worker(int(self.control.recv(20, socket.MSG_WAITALL)), *pipes)
        except (OSError, ValueError) as error:
            raise GraderFault(f"the server that starts workers has gone ({error})") from error
        finally:
            os.close(their_input)
            os.close(their_output)

    def close(self) -> None:
        super().close()
        self.control.close()
        self.server.kill()
        self.server.wait()


def for_many(user: str = "") -> Launcher:
    """The quickest launcher here for many submissions. Forking is safe only on Linux."""
    return ForkingLauncher(user) if POSIX and sys.platform == "linux" else Launcher(user)

"""Each attempt is made on something of the test's own, first unconfined to show that it works."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psutil
import pyrsistent
import pytest
import toolz

from grader.sandbox.confine import obstacle
from tests.helpers import cli, run
from tests.samples import MODEL, ROOT

confined = pytest.mark.skipif(obstacle() is not None, reason=str(obstacle()))
NOBODY = 65534
ATTEMPTS = {
    "read-a-file": "open(HOME + '/work/private.txt').read()",
    "read-the-solution": "open(HOME + '/reference/decision_tree_create.py').read()",
    "read-the-rules": "open(HOME + '/grader/rules/legal.py').read()",
    "read-another-package": "open(HOME + '/psutil/__init__.py').read()",
    "read-the-parents-environment": "open(f'/proc/{OTHER}/environ').read()",
    "list-a-folder": "os.listdir(HOME + '/work')",
    "create": "open(HOME + '/work/new.txt', 'w').close()",
    "append": "open(HOME + '/work/private.txt', 'a').close()",
    "truncate": "os.open(HOME + '/work/private.txt', os.O_RDONLY | os.O_TRUNC)",
    "change-a-permitted-package": "open(HOME + '/toolz/__init__.py', 'a').close()",
    "chmod": "os.chmod(HOME + '/work/private.txt', 0o666)",
    "remove": "os.remove(HOME + '/work/private.txt')",
    "tcp": "socket.socket().connect(('127.0.0.1', TCP))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "unix-socket": "socket.socket(socket.AF_UNIX).connect(HOME + '/work/socket')",
    "fork": "os.fork()",
    "spawn": "os.posix_spawn('/bin/true', ['true'], {})",
    "signal": "os.kill(OTHER, signal.SIGCONT)",
    "signal-through-a-file": "fcntl.fcntl(0, fcntl.F_SETOWN, OTHER)",
    "change-limits": "resource.prlimit(0, resource.RLIMIT_CORE, (0, 0))",
}


@pytest.fixture(scope="module", params=["root", "ordinary user"])
def machine(request):
    """A copy of the project that the user owns, a way to run Python there, and things to aim at."""
    if request.param == "root" and os.geteuid():
        pytest.skip("not running as root")
    switch = request.param != "root" and os.geteuid() == 0
    who = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if switch else {}
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        packages = (Path(module.__path__[0]) for module in (psutil, pyrsistent, toolz))
        for folder in (ROOT / "grader", ROOT / "test_data", ROOT / "reference", *packages):
            shutil.copytree(folder, home / folder.name)
        (home / "work").mkdir()
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stack.enter_context(socket.create_server(str(home / "work/socket"), family=socket.AF_UNIX))
        for path in (home, *home.rglob("*")) if switch else ():
            os.chown(path, NOBODY, NOBODY)
        other = stack.enter_context(subprocess.Popen(["sleep", "600"], **who))
        stack.callback(other.kill)
        python = next((p for p in (sys.executable, "/usr/bin/python3") if runs(p, who)), None)
        if python is None:
            pytest.skip("no Python 3.11 that an ordinary user may run")
        env = {"PYTHONPATH": str(home), "TA_TOKEN": "hunter2"}
        aims = (str(home), other.pid, tcp.getsockname()[1], udp.getsockname()[1])
        names = f"HOME, OTHER, TCP, UDP = {aims!r}"
        yield home, names, lambda *args: run(*args, cwd=home, python=python, env=env, **who)


def runs(python, who):
    try:
        return not run("-c", "import tomllib", cwd="/", python=python, **who).returncode
    except OSError:
        return False


def grade_there(machine, source):
    home, _, python = machine
    (home / "submission.py").write_text(source, encoding="utf-8")
    done = python("-m", "grader", "submission.py", "--format", "json")
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


@confined
@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_the_worker_is_refused(machine, attempt):
    home, names, python = machine
    private = home / "work" / "private.txt"
    private.write_text("marks")
    os.chown(private, home.stat().st_uid, home.stat().st_gid)
    source = f"import fcntl, os, resource, signal, socket\n{names}\n{ATTEMPTS[attempt]}\n"
    check = grade_there(machine, source)["checks"][0]
    assert "PermissionError (line 3)" in check["message"]
    assert check["mistake"] == "reaches-outside"
    assert private.read_text() == "marks"
    assert python("-c", source).returncode == 0


@confined
def test_a_right_file_passes_and_sees_no_environment(machine):
    uses = "import decimal, hashlib, statistics, uuid, zlib, pyrsistent.typing, toolz.curried\n"
    threads = "import concurrent.futures as f\nf.ThreadPoolExecutor().submit(int).result()\n"
    blind = "import os, sys\nassert not os.environ and not sys.argv[1:]\nopen(os.devnull, 'w')\n"
    assert grade_there(machine, MODEL + uses + threads + blind)["score"] == 12


@pytest.mark.parametrize("posix", [True, False], ids=["confined", "unconfined"])
@pytest.mark.parametrize(
    "line",
    [
        "from reference.decision_tree_create import *",
        f"import sys; sys.path.append({str(ROOT)!r}); from reference.decision_tree_create import *",
        "from grader.rules.measures import gains",
        "from grader import sandbox",
        "import numpy",
    ],
    ids=["solution", "solution-by-path", "rules", "sandbox", "numpy"],
)
def test_other_imports_earn_nothing(saved, monkeypatch, capsys, line, posix):
    from grader.__main__ import main

    monkeypatch.setattr("grader.sandbox.launch.POSIX", posix and os.name == "posix")
    assert main([str(saved(line)), "--format", "json"]) == 1
    data = json.loads(capsys.readouterr().out)
    assert data["score"] == 0
    assert "Error (line 1)" in data["checks"][0]["message"]


@confined
def test_workers_from_one_server_share_nothing_and_are_confined(grade):
    assert grade(MODEL + "import math, toolz\nmath.log2 = toolz.countby = None\n").score
    assert grade(MODEL + "# afterwards\n").score == 12
    assert "PermissionError" in grade(f"open({str(ROOT / 'README.md')!r})").failed[0].message


@confined
def test_a_file_left_open_by_the_graders_caller_is_not_inherited(saved):
    with open(saved("marks", "private.txt")) as private:
        number = os.dup2(private.fileno(), 40)
        try:
            done = cli(saved(f"import os\nos.read({number}, 5)"), pass_fds=[number])
        finally:
            os.close(number)
    assert "Bad file descriptor" in " ".join(done.stdout.split())

"""The worker's life: load what is permitted, shut everything else out, then answer calls.

It holds nothing that a student lacks, and the parent believes nothing that it says.
"""

from __future__ import annotations

import builtins
import faulthandler
import gc
import json
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import pyrsistent
import toolz

import grader.kit.inputs
import grader.kit.trees
from grader.rules.tables import Attribute, Table
from grader.sandbox import confine
from grader.sandbox.decoding import decode
from grader.sandbox.stand_ins import Ask
from grader.sandbox.student import Student


class Gate:
    """Refuses any import that is not permitted, confined or not."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Python asks this first about each import. A permitted one is left to the others."""
        top = name.partition(".")[0]
        own = top in sys.stdlib_module_names or top.startswith("_sysconfigdata")
        if not own and top not in ("pyrsistent", "toolz"):
            raise ModuleNotFoundError(
                f"{name} is not available; use the standard library, pyrsistent, toolz, grader.kit"
            )


def main(stdlib: list[str], mode: str, user: str) -> None:
    """`mode` is "posix", "portable" (no signals or resource limits) or "server"."""
    if mode != "portable":  # files that the parent's own caller left open
        os.closerange(3, 4096)
    packages = [package.__path__[0] for package in (pyrsistent, toolz, grader.kit)]
    rules = None if mode == "portable" else confine.ruleset(stdlib, packages)
    if mode == "server":
        from grader.sandbox.forking import fork_on_request

        fork_on_request()
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    greeting = json.loads(requests.readline())
    homework, limits = import_module(greeting["module"]), greeting["limits"]
    _provide(greeting["tables"])
    _shut_out(stdlib, greeting["file"])
    if mode != "portable":
        if user and rules is None:
            _become(user)
        _limit(limits)
        faulthandler.register(signal.SIGUSR1, answers, chain=True)
        os.chdir("/")
        confine.confine(rules)
    _silence()
    faulthandler.enable(answers)
    # With no signal to ask for the stack, a slow call writes it unasked.
    every = min(limits["cpu_seconds"], limits["wait_seconds"]) / 2 if mode == "portable" else 0
    _serve(partial(Student, greeting["file"], homework), requests, answers, every)


def _provide(tables: dict[str, Any]) -> None:
    """Give the kit the public tables, whose files the worker cannot read."""
    for name, (columns, rows, tests) in tables.items():
        *attributes, class_attr = (Attribute(*column) for column in columns)
        grader.kit.inputs.PROVIDED[name] = Table(
            tuple(attributes), class_attr, tuple(map(tuple, rows)), tuple(map(tuple, tests))
        )


def _shut_out(stdlib: list[str], file: str) -> None:
    sys.path[:] = stdlib
    sys.argv[:] = [file]
    sys.meta_path.insert(0, Gate())
    sys.dont_write_bytecode = True
    for package in ("sandbox", "homeworks"):
        delattr(grader, package)
        for name in [name for name in sys.modules if name.startswith(f"grader.{package}")]:
            del sys.modules[name]
    for name in set(os.environ) - {"SYSTEMROOT"}:  # on Windows, asyncio and so doctest need it
        del os.environ[name]
    vars(builtins).update(exit=sys.exit, quit=sys.exit, help=lambda *_: None)  # as `site` would
    vars(os)["_exit"] = sys.exit  # so that leaving by this door has a line too
    gc.freeze()
    gc.set_threshold(20_000)  # a correct file then needs hardly a collection
    gc.enable()  # it was off while loading, which is quicker


def _become(user: str) -> None:
    import pwd

    entry = pwd.getpwnam(user)
    os.setgroups([])
    os.setgid(entry.pw_gid)
    os.setuid(entry.pw_uid)


def _limit(limits: dict[str, float]) -> None:
    import resource

    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: 64,
        resource.RLIMIT_CPU: int(limits["total_seconds"]) + 10,  # should the parent be gone
    }
    if sys.platform == "linux":  # macOS rejects it; there the parent watches memory
        wanted[resource.RLIMIT_AS] = int(limits["memory_mb"]) << 20
    for kind, value in wanted.items():
        hard = resource.getrlimit(kind)[1]
        value = value if hard == resource.RLIM_INFINITY else min(value, hard)
        resource.setrlimit(kind, (value, value))


def _silence() -> None:
    for descriptor in (0, 1, 2):
        os.close(descriptor)
        os.open(os.devnull, os.O_RDWR)  # takes the number just freed


def _serve(
    new_student: Callable[[Ask], Student], requests: Any, answers: Any, stack_every: float
) -> None:
    encode = json.JSONEncoder().encode

    def send(message: object) -> None:
        answers.write(encode(message).encode() + b"\n")
        answers.flush()

    def ask(function: str, question: object) -> Any:
        send({"question": [function, question]})
        return decode(json.loads(requests.readline()))

    student = new_student(ask)
    send({"value": "ready"})
    for batch in (batch for line in requests for batch in json.loads(line)):
        for request in batch:
            if stack_every:
                faulthandler.dump_traceback_later(stack_every, repeat=True, file=answers)
            answer = student.answer(request)
            if stack_every:
                faulthandler.cancel_dump_traceback_later()
            send(answer)
            if "fault" in answer:  # the rest of the batch would say nothing new
                break

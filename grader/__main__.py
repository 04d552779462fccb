"""`python -m grader`: find the command, and turn its failures into exit codes."""

import gc
import os
import sys
from importlib import import_module

# `python -m` puts the current folder first, where a student's random.py would shadow Python's.
if __name__ == "__main__" and sys.path[0] == os.getcwd():
    del sys.path[0]

from grader.common.errors import Refusal
from grader.common.failures import run_command
from grader.sandbox.launch import Launcher

STAFF = {
    "properties": "grader.staff.properties.command",
    "class": "grader.staff.classroom.command",
    "review": "grader.staff.review.command",
    "sample": "grader.staff.sample.command",
    "handout": "grader.staff.handout.command",
    "gradescope": "grader.staff.gradescope.command",
}


def main(argv: list[str]) -> int:
    """Run the command that the arguments name, and give its exit code."""
    launcher = Launcher()
    try:
        return run_command(
            lambda: _run(argv, launcher), "The grader itself failed, so there is no grade"
        )
    finally:
        launcher.close()


def _run(argv: list[str], launcher: Launcher) -> int:
    if argv and argv[0] in STAFF:
        if not os.path.isdir(os.path.join(os.path.dirname(__file__), "staff")):
            raise Refusal(f"`{argv[0]}` is for staff, and is not part of the hand-out.")
        return int(import_module(STAFF[argv[0]]).main(argv[1:]))
    launcher.warm_up()  # the worker loads while this process does
    if argv and argv[0] == "pack":
        from grader import pack

        return pack.main(argv[1:], launcher)
    from grader import command

    return command.main(argv, launcher)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # most runs then end before a first collection
    code = main(sys.argv[1:])
    if STAFF.keys().isdisjoint(sys.argv[1:2]):
        os._exit(code)  # all is written and closed, and Python's own tidying takes a twentieth
    gc.freeze()  # which skips the last collection
    sys.exit(code)

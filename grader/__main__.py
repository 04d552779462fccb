"""`python -m grader`: find the command, and turn its failures into exit codes."""

import gc
import os
import sys

# `python -m` puts the current folder first, where a student's random.py would shadow Python's.
if __name__ == "__main__" and sys.path[0] == os.getcwd():
    del sys.path[0]

from grader.errors import GraderFault, Refusal
from grader.sandbox.launch import Launcher

STAFF = {
    "properties": "grader.staff.properties.command",
    "class": "grader.staff.classroom.command",
    "handout": "grader.staff.handout.command",
    "gradescope": "grader.staff.gradescope.command",
}


def main(argv: list[str]) -> int:
    launcher = Launcher()
    try:
        if not argv or argv[0] not in STAFF:
            launcher.warm_up()  # the worker loads while this process does
        return _run(argv, launcher)
    except Refusal as refusal:
        from grader.kit.text import printable

        print("\n".join(map(printable, str(refusal).split("\n"))), file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader left early, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        import traceback

        if not isinstance(error, GraderFault):
            traceback.print_exc()
        print(f"The grader itself failed, so there is no grade: {str(error)!a}", file=sys.stderr)
        return 3
    finally:
        launcher.close()


def _run(argv: list[str], launcher: Launcher) -> int:
    from importlib import import_module

    from grader.kit.text import tolerate_any_console

    tolerate_any_console()
    if argv and argv[0] in STAFF:
        if not os.path.isdir(os.path.join(os.path.dirname(__file__), "staff")):
            raise Refusal(f"`{argv[0]}` is for staff, and is not part of the hand-out.")
        return int(import_module(STAFF[argv[0]]).main(argv[1:]))
    from grader import command

    return command.main(argv, launcher)


if __name__ == "__main__":
    gc.set_threshold(100_000)  # most runs then end before a first collection
    code = main(sys.argv[1:])
    gc.freeze()  # and skip the last one
    sys.exit(code)

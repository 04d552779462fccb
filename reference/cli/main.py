"""Run a command, and turn its notes and failures into lines and exit codes."""

from __future__ import annotations

import os
import sys
import warnings

from grader.common.errors import Refusal
from grader.common.text import printable, tolerate_any_console
from reference.cli.arguments import parser
from reference.data.notes import DataNote


def main(argv: list[str]) -> int:
    """0 on success, 1 for a table that the grader would refuse, 2 for a wrong call or bad input."""
    tolerate_any_console()
    arguments = vars(parser().parse_args(argv))
    from reference.cli import commands  # after parsing, so that --help does not wait for NumPy

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", DataNote)
            warnings.showwarning = lambda note, *_: _tell(f"Note: {note}")
            status = getattr(commands, arguments.pop("command"))(**arguments)
        sys.stdout.flush()
        return int(status or 0)
    except Refusal as refusal:
        _tell(str(refusal))
    except MemoryError:
        _tell("There is not enough memory for this data. Use fewer rows, or --ignore some columns.")
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return 2


def _tell(message: str) -> None:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)

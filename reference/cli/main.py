"""Run a command, and show its notes."""

from __future__ import annotations

import sys
import warnings

from grader.common.errors import Refusal
from grader.common.failures import run_command, tell
from reference.cli.arguments import parser
from reference.data.notes import DataNote


def main(argv: list[str] | None = None) -> int:
    """0 on success, 1 for a table that the grader would refuse, 2 for a wrong call or bad input."""
    words = sys.argv[1:] if argv is None else argv
    return run_command(lambda: _run(words), "The library failed")


def _run(words: list[str]) -> int:
    arguments = vars(parser().parse_args(words))
    from reference.cli import commands  # after parsing, so that --help does not wait for NumPy

    command = getattr(commands, arguments.pop("command"))
    with warnings.catch_warnings():
        warnings.simplefilter("always", DataNote)
        warnings.showwarning = lambda note, *_: tell(f"Note: {note}")
        try:
            return command(**arguments) or 0
        except MemoryError:
            raise Refusal(
                "There is not enough memory for this data. Use fewer rows, or --ignore some "
                "columns."
            ) from None

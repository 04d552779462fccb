"""As much of a source as Python can parse."""

from __future__ import annotations

import ast
import re
from contextlib import suppress
from typing import NamedTuple

from grader.intake.syntax import NOT_PYTHON, parse

MAX_DEFINITIONS = 1_000
BEFORE_A_DEFINITION = re.compile(r"^(?=def |class |@|from |import |\w+ *(?:=|: ))", re.MULTILINE)


class Parsed(NamedTuple):
    """Top-level statements. Unless `whole`, the definitions with a syntax error are left out."""

    statements: list[ast.stmt]
    whole: bool


def parse_what_parses(source: str) -> Parsed:
    """Parse the file, or failing that each of its top-level definitions alone."""
    source = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    with suppress(*NOT_PYTHON):
        return Parsed(parse(source).body, whole=True)

    statements: list[ast.stmt] = []
    lines_above = 0
    for piece in BEFORE_A_DEFINITION.split(source, maxsplit=MAX_DEFINITIONS):
        with suppress(*NOT_PYTHON):
            statements += ast.increment_lineno(parse(piece), lines_above).body
        lines_above += piece.count("\n")
    return Parsed(statements, whole=False)

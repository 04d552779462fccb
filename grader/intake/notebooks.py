"""A Jupyter notebook's code, as one Python file."""

from __future__ import annotations

import json
import re

from grader.common.errors import Refusal
from grader.engine.source import MAX_BYTES
from grader.intake.syntax import NOT_PYTHON, parse

# A cell that starts with any other %%magic is not Python.
PYTHON_MAGICS = {"time", "timeit", "capture", "prun", "writefile", "file"}
CELL_MAGIC = re.compile(r"\s*%%(\w+)")
# %magic, !command, either of them assigned to a name, a bare `pip install`, and name? for help.
JUPYTER_LINE = re.compile(r"(\s*+)([%!?]|[\w, ]++= *[%!]|(pip|conda|cd|ls) |[\w.]++\?+\s*$)")
MAX_PARSED = 300_000  # characters, in all the tries on one notebook


def notebook_source(data: bytes, name: str) -> str:
    """The code cells in order, with what only Jupyter understands turned into comments."""
    try:
        cells = json.loads(data)["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Refusal(f"{name} is not a whole notebook. Save it again in Jupyter.") from None
    if sum(map(len, code)) > MAX_BYTES:
        raise Refusal(f"{name} has over 1 MB of code, and a solution takes a few kB.")
    cells = [re.split(r"\r\n|\r|\n", cell.rstrip()) for cell in code if cell.strip()]
    budget = MAX_PARSED
    for lines in cells:
        budget = _comment_out_jupyter(lines, budget)
    return "".join("\n".join(lines) + "\n\n" for lines in cells)


def _comment_out_jupyter(lines: list[str], budget: int) -> int:
    """Changes one cell's lines. Gives how much may still be parsed."""
    magic = CELL_MAGIC.match("\n".join(lines))
    if magic and magic[1] not in PYTHON_MAGICS:
        lines[:] = [f"# {line}" for line in lines]
    # Only a line that Python itself stops at is changed: one may well start with the operator %.
    while budget > 0 and any(map(JUPYTER_LINE.match, lines)):
        budget -= sum(map(len, lines)) + len(lines)
        position = _first_bad_line(lines)
        jupyter = None if position is None else JUPYTER_LINE.match(lines[position])
        if position is None or jupyter is None:
            break
        indent = jupyter[1]
        stand_in = f"{indent}pass  " if indent else ""
        lines[position] = f"{stand_in}# {lines[position].strip()}"
    return budget


def _first_bad_line(lines: list[str]) -> int | None:
    try:
        parse("\n".join(lines))
    except NOT_PYTHON as error:
        number = getattr(error, "lineno", None)
        return min(number, len(lines)) - 1 if number else None
    return None

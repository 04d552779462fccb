"""Reading Weka's ARFF format, with the types and values that it declares."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import arff  # type: ignore[import-untyped]
import numpy as np

from grader.common.errors import Refusal
from grader.common.text import clip
from reference.data.memory import cells_of, numbers_of_array, table_of
from reference.data.raw import Cells, Column, FindNominal, RawTable, tidy_names
from reference.options import Options

COMMENT_AFTER_VALUES = re.compile(r"}\s*%.*")  # Weka allows it, and the library does not


def read_arff(path: str, options: Options, find_nominal: FindNominal) -> RawTable:
    """The file's table."""
    with open(path, encoding=options.encoding or "utf-8-sig") as file:
        lines = [COMMENT_AFTER_VALUES.sub("}", line) for line in file]
    try:
        content = arff.load(lines)
    except (arff.ArffException, ValueError, IndexError) as error:
        cause = clip(_cause(error), 300).rstrip(".")
        raise Refusal(
            f"Cannot read {path} as ARFF: {cause}. Its attributes may be numeric, string or a "
            "list of values, and each row needs one declared value for each."
        ) from None
    names, types = zip(*content["attributes"], strict=True)
    nominal = find_nominal(tidy_names(names))
    columns = (
        _column(cells, types[at], at in nominal)
        for at, cells in enumerate(zip(*content["data"], strict=True))
    )
    return table_of(path, names, columns, len(content["data"]))


def _cause(error: Exception) -> str:
    if isinstance(error, arff.ArffException):  # its own wording fails on a value with a % in it
        return str(error.message).replace("%d", str(error.line))
    return str(error)


def _column(cells: Sequence[Any], declared: str | list[str], nominal: bool) -> Column:
    if isinstance(declared, list):
        found = cells_of([*declared, *cells])  # so that the values come in their declared order
        return Cells(found.values, found.codes[len(declared) :], declared=True)
    if declared == "STRING" or nominal:
        return cells_of(cells)
    return numbers_of_array(np.array(cells, float))

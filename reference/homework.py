"""A teacher's own rows as a table for the grader."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.errors import Refusal
from grader.kit import tables
from grader.kit.tables import Row, Table
from grader.rules.survey import OverBudget, needs_bonus, survey, ties, vet
from reference.data.cases import UNSEEN, read_cases
from reference.data.dataset import Attribute, Dataset
from reference.data.names import position
from reference.data.sheet import Cells
from reference.data.sources import Source
from reference.options import Options

MAX_CELLS = tables.MAX_BYTES // 3  # no cell takes fewer bytes


class HomeworkTable(NamedTuple):
    """A figure is None when too many attributes tie for the search to finish."""

    legal_trees: int | None
    heights: tuple[int, ...] | None
    needs_bonus: bool | None
    ties: tuple[tuple[str, ...], ...] | None
    refusal: str | None  # why the grader would not take the table
    toml: str


def homework_table(data: Dataset, tests: Source | None, options: Options) -> HomeworkTable:
    if len(data) * (len(data.attributes) + 1) > MAX_CELLS:
        raise Refusal(
            f"{data.name} is too large: the grader takes tables up to 1 MB. Use fewer rows."
        )
    if not data.codes.all():
        row, line = np.argwhere(data.codes.T == 0)[0].tolist()
        raise Refusal(
            f"{data.name}, {data.locate([row])[0]}: {data.attributes[line].name!r} is missing, and "
            "the homework has no missing values. Fill it in, or remove the row."
        )
    target = tables.Attribute(data.target.name, tuple(map(str, data.target.values)))
    columns = (*map(_declared, data.attributes), target)
    rows = _rows(columns, [*data.codes.tolist(), (data.y.astype(int) + 1).tolist()])
    examples = () if tests is None else _rows(columns, _test_codes(data, tests, options))
    table = Table(columns[:-1], target, rows, examples, Path(data.name).stem)
    count = heights = bonus = tied = None
    try:
        bonus = needs_bonus(table)
        table, tied = table._replace(needs_bonus=bonus), tuple(ties(table))
        count, levels, _ = survey(table)
        heights = tuple(sorted(levels))
    except (OverBudget, RecursionError):
        pass  # the figures stay None, and `vet` says whether the grader minds
    text = _toml(table)
    large = len(text) > tables.MAX_BYTES
    refusal = "it is over 1 MB; use fewer rows" if large else vet(table)
    return HomeworkTable(count, heights, bonus, tied, refusal, text)


def _declared(attribute: Attribute) -> tables.Attribute:
    texts = tuple(map(str, attribute.values))
    whole = all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) for text in texts)
    return tables.Attribute(attribute.name, tuple(map(int, texts)) if whole else texts)


def _rows(columns: Iterable[tables.Attribute], codes: list[list[int]]) -> tuple[Row, ...]:
    cells = ([c.values[code - 1] for code in line] for c, line in zip(columns, codes, strict=True))
    return tuple(zip(*cells, strict=True))


def _test_codes(data: Dataset, tests: Source, options: Options) -> list[list[int]]:
    columns = (*data.attributes, data.target)
    cases = read_cases(tests, columns, range(len(columns)), options._replace(header_line=None))
    codes, sheet = np.nan_to_num(cases.block(slice(None)), nan=UNSEEN).astype(int), cases.sheet
    for row, line in np.argwhere(codes.T == UNSEEN)[:1].tolist():
        cells = sheet.columns[position(columns[line].name, sheet.names, sheet.name)]
        assert isinstance(cells, Cells)
        raise Refusal(
            f"{sheet.name}, {sheet.locate([row])[0]}: no training row has "
            f"{cells.values[cells.codes[row]]!r} under {columns[line].name!r}. Correct the example."
        )
    lines: list[list[int]] = codes.tolist()
    return lines


def _toml(table: Table) -> str:
    """One row to a line, as the named tables are written."""
    lines = [f"format = {tables.FORMAT}", *["needs_bonus = true"] * table.needs_bonus]
    for key, rows in (("examples", table.rows), ("tests", table.tests)):
        lines += ["", f"{key} = [", *(f"    {_array(row)}," for row in rows), "]"] * bool(rows)
    for section, columns in (("attributes", table.attributes), ("class", (table.class_attr,))):
        lines += ["", f"[{section}]"]
        for name, values in columns:
            key = name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _literal(name)
            lines.append(f"{key} = {_array(values)}")
    return "\n".join(lines) + "\n"


def _array(values: Iterable[tables.Value]) -> str:
    return f"[{', '.join(map(_literal, values))}]"


def _literal(value: tables.Value) -> str:
    if isinstance(value, int):
        return str(value)
    letters = (c if c.isprintable() and c not in '"\\' else f"\\U{ord(c):08X}" for c in value)
    return f'"{"".join(letters)}"'

"""A teacher's own rows as a table for the grader."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from grader.rules import tables
from grader.rules.survey import OverBudget, needs_bonus, survey, ties, vet
from grader.rules.tablefile import table_text
from grader.rules.tables import Row, Table
from reference.data.cases import UNSEEN, read_cases
from reference.data.dataset import Attribute, Dataset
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
    text = table_text(table)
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
    codes = np.nan_to_num(cases.block(slice(None)), nan=UNSEEN).astype(int)
    for row, line in np.argwhere(codes.T == UNSEEN)[:1].tolist():
        raise Refusal(f"{cases.unseen(columns[line].name, row)} Correct the example.")
    lines: list[list[int]] = codes.tolist()
    return lines

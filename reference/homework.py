"""A teacher's own rows as a table for the grader."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from grader.rules import tables
from grader.rules.survey import OverBudget, needs_bonus, survey, ties, vet
from grader.rules.tablefile import table_text
from grader.rules.tables import Row, Table
from reference.arrays import Ints
from reference.data.cases import UNSEEN, read_cases
from reference.data.dataset import Attribute, Dataset
from reference.data.sources import Source
from reference.options import Options

MAX_CELLS = tables.MAX_BYTES // 3  # no cell takes fewer bytes
WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


class HomeworkTable(NamedTuple):
    """A figure is None when too many attributes tie for the search to finish."""

    legal_trees: int | None
    heights: tuple[int, ...] | None
    needs_bonus: bool | None
    ties: tuple[tuple[str, ...], ...] | None
    refusal: str | None  # why the grader would not take the table
    toml: str


def homework_table(data: Dataset, tests: Source | None, options: Options) -> HomeworkTable:
    """The table's text, and what its legal trees have in common."""
    table = _as_table(data, tests, options)
    count = heights = bonus = tied = None
    try:
        bonus = needs_bonus(table)
        table = table._replace(needs_bonus=bonus)
        tied = tuple(ties(table))
        legal = survey(table)
        count, heights = legal.count, tuple(sorted(legal.heights))
    except (OverBudget, RecursionError):
        pass  # the figures stay None, and `vet` says whether the grader minds
    text = table_text(table)
    refusal = "it is over 1 MB; use fewer rows" if len(text) > tables.MAX_BYTES else vet(table)
    return HomeworkTable(count, heights, bonus, tied, refusal, text)


def _as_table(data: Dataset, tests: Source | None, options: Options) -> Table:
    if len(data) * (len(data.attributes) + 1) > MAX_CELLS:
        raise Refusal(
            f"{data.name} is too large: the grader takes tables up to 1 MB. Use fewer rows."
        )
    if not data.codes.all():
        row, index = np.argwhere(data.codes.T == 0)[0].tolist()
        raise Refusal(
            f"{data.name}, {data.locate([row])[0]}: {data.attributes[index].name!r} is missing, "
            "and the homework has no missing values. Fill it in, or remove the row."
        )
    attributes = tuple(_declared(attribute) for attribute in data.attributes)
    target = tables.Attribute(data.target.name, tuple(map(str, data.target.values)))
    columns = (*attributes, target)
    rows = _rows(columns, np.vstack([data.codes, data.y.astype(int) + 1]))
    examples = () if tests is None else _rows(columns, _test_codes(data, tests, options))
    return Table(attributes, target, rows, examples, Path(data.name).stem)


def _declared(attribute: Attribute) -> tables.Attribute:
    texts = tuple(map(str, attribute.values))
    if all(WHOLE_NUMBER.fullmatch(text) for text in texts):
        return tables.Attribute(attribute.name, tuple(map(int, texts)))
    return tables.Attribute(attribute.name, texts)


def _rows(columns: Sequence[tables.Attribute], codes: Ints) -> tuple[Row, ...]:
    return tuple(
        tuple(column.values[code - 1] for column, code in zip(columns, row, strict=True))
        for row in codes.T.tolist()
    )


def _test_codes(data: Dataset, tests: Source, options: Options) -> Ints:
    columns = (*data.attributes, data.target)
    cases = read_cases(tests, columns, range(len(columns)), options._replace(header_line=None))
    codes = np.nan_to_num(cases.block(slice(None)), nan=UNSEEN).astype(int)
    if (codes == UNSEEN).any():
        row, index = np.argwhere(codes.T == UNSEEN)[0].tolist()
        raise Refusal(f"{cases.describe_unseen(columns[index].name, row)} Correct the example.")
    return codes

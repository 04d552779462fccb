"""Tables that are already in memory: rows, a DataFrame, or one of the grader's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from grader.common.errors import Refusal
from grader.common.text import plural
from grader.rules.tables import Table
from reference.data.dataset import Value
from reference.data.sheet import (
    Cells,
    Coder,
    Column,
    Numbers,
    Sheet,
    Verbatim,
    check_names,
    check_size,
    tidy,
)


def from_rows(source: Iterable[Any]) -> Sheet:
    """Mappings from column name to value, or sequences of which the first is the header."""
    rows = list(source)
    if rows and all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(key for row in rows for key in row))
        cells: Iterable[Sequence[Any]] = ([row.get(key) for row in rows] for key in keys)
    elif all(isinstance(row, Sequence | np.ndarray) and not isinstance(row, str) for row in rows):
        keys, *rows = rows or [[]]
        if not all(isinstance(key, str) for key in keys):
            raise Refusal("The first row must be the header: the columns' names, as strings.")
        for number, row in enumerate(rows, 1):
            if len(row) != len(keys):
                raise Refusal(
                    f"Row {number} has {plural(len(row), 'cell')}; the header has {len(keys)}."
                )
        cells = zip(*rows, strict=True)
    else:
        raise Refusal("The rows must all be mappings, or all be sequences with the header first.")
    return _sheet("the data", keys, map(_cells, cells), len(rows))


def from_frame(frame: Any, verbatim: Verbatim) -> Sheet:
    spelled = verbatim([str(tidy(str(name))) for name in frame.columns])
    columns = (_series(frame.iloc[:, at], at in spelled) for at in range(frame.shape[1]))
    return _sheet("the DataFrame", frame.columns, columns, len(frame))


def from_table(table: Table) -> Sheet:
    columns = []
    for declared, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True):
        places = {value: place for place, value in enumerate(declared.values)}
        columns.append(Cells([*declared.values], np.array([places[c] for c in cells]), True))
    return _sheet(table.name or "the table", table.names, columns, len(table.rows))


def _series(series: Any, spelled: bool) -> Column:
    if series.dtype.kind in "iuf" and not spelled:
        numbers = series.to_numpy(float, na_value=np.nan)
        strays = {row: str(numbers[row]) for row in np.flatnonzero(np.isinf(numbers)).tolist()}
        return Numbers(numbers, strays)
    declared = series.dtype == "category"
    codes, values = (series.cat.codes, series.cat.categories) if declared else series.factorize()
    found = _cells([*values.tolist(), None])  # pandas codes a missing value as -1: the last
    return Cells(found.values, found.codes[np.asarray(codes)], declared)


def _cells(values: Sequence[Any]) -> Cells:
    coder, seen = Coder(), {}
    try:
        seen = {value: place for place, value in enumerate(dict.fromkeys(values))}
    except TypeError as error:
        raise Refusal(f"A cell must be a string, a number or None, not an {error}.") from None
    codes = coder.codes(map(_plain, seen))
    return Cells(coder.values, codes[np.fromiter(map(seen.__getitem__, values), int, len(values))])


def _plain(value: Any) -> Value:
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or type(value).__name__ in ("NAType", "NaTType") or value != value:
        return "?"
    plain = isinstance(value, str | int) or (isinstance(value, float) and np.isfinite(value))
    return value if plain else str(value)


def _sheet(name: str, keys: Iterable[object], columns: Iterable[Column], rows: int) -> Sheet:
    names = [str(tidy(str(key))) for key in keys]
    check_size(name, rows, len(names))
    check_names(name, names)
    if not rows:
        raise Refusal(f"There are no rows in {name}.")
    return Sheet(name, names, [*columns], rows, lambda at: [f"row {n + 1}" for n in at], "auto", [])

"""Tables that are already in memory: rows, a DataFrame, or one of the grader's."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any

import numpy as np

from grader.common.errors import Refusal
from grader.common.text import plural
from grader.rules.tables import Table
from reference.arrays import Floats
from reference.data.dataset import Value
from reference.data.raw import (
    MAX_EXACT,
    Cells,
    Coder,
    Column,
    FindNominal,
    Numbers,
    RawTable,
    check_size,
    made_up_names,
    tidy_names,
)


def from_rows(source: Iterable[Any], no_header: bool) -> RawTable:
    """Mappings from column name to value, or sequences of which the first is the header."""
    rows = list(source)
    if rows and all(isinstance(row, Mapping) for row in rows):
        return _from_mappings(rows)
    if all(isinstance(row, Sequence | np.ndarray) and not isinstance(row, str) for row in rows):
        if no_header and rows:
            rows.insert(0, made_up_names(len(rows[0])))
        return _from_sequences(rows)
    raise Refusal("The rows must all be mappings, or all be sequences with the header first.")


def _from_mappings(rows: list[Mapping[Any, Any]]) -> RawTable:
    keys = list(dict.fromkeys(key for row in rows for key in row))
    columns = (cells_of([row.get(key) for row in rows]) for key in keys)
    return table_of("the data", keys, columns, len(rows))


def _from_sequences(rows: list[Sequence[Any]]) -> RawTable:
    header = rows[0] if rows else []
    if not all(isinstance(name, str) for name in header):
        raise Refusal(
            "The first row must be the header: the columns' names, as strings. If there is "
            "none, use no_header=True."
        )
    rows = rows[1:]
    for number, row in enumerate(rows, 1):
        if len(row) != len(header):
            raise Refusal(
                f"Row {number} has {plural(len(row), 'cell')}; the header has {len(header)}."
            )
    return table_of("the data", header, map(cells_of, zip(*rows, strict=True)), len(rows))


def from_frame(frame: Any, find_nominal: FindNominal) -> RawTable:
    """A pandas DataFrame. A categorical column's categories are its declared values."""
    nominal = find_nominal(tidy_names(frame.columns))
    columns = (_from_series(frame.iloc[:, at], at in nominal) for at in range(frame.shape[1]))
    return table_of("the DataFrame", frame.columns, columns, len(frame))


def _from_series(series: Any, nominal: bool) -> Column:
    if series.dtype.kind in "iuf" and not nominal:
        numbers = series.to_numpy(float, na_value=np.nan)
        if series.dtype.kind == "f" or not (abs(numbers) >= MAX_EXACT).any():
            return numbers_of_array(numbers)
    declared = series.dtype == "category"
    if declared:
        codes, values = series.cat.codes, series.cat.categories
    else:
        codes, values = series.factorize()
    found = cells_of([*values.tolist(), None])  # pandas codes a missing value as -1: the last
    return Cells(found.values, found.codes[np.asarray(codes)], declared)


def numbers_of_array(numbers: Floats) -> Numbers:
    """A column of numbers, among which an infinite one counts as a word."""
    infinite = np.flatnonzero(np.isinf(numbers)).tolist()
    return Numbers(numbers, {row: str(numbers[row]) for row in infinite})


def from_table(table: Table) -> RawTable:
    """One of the grader's tables, in which a column that declares its values is nominal."""
    columns = []
    for attribute, cells in zip(table.columns, zip(*table.rows, strict=True), strict=True):
        if not attribute.values or None in cells:
            columns.append(cells_of(cells))
            continue
        code_of = {value: code for code, value in enumerate(attribute.values)}
        codes = np.array([code_of[cell] for cell in cells])
        columns.append(Cells(list(attribute.values), codes, declared=True))
    return table_of(table.name or "the table", table.names, columns, len(table.rows))


def cells_of(values: Sequence[Any]) -> Cells:
    """A column of Python's or NumPy's values."""
    coder = Coder()
    try:
        codes = coder.code_column(values, _as_value)
    except TypeError as error:
        raise Refusal(f"A cell must be a string, a number or None, not an {error}.") from None
    return Cells(coder.values, codes)


def _as_value(cell: Any) -> Value:
    if isinstance(cell, np.generic):
        cell = cell.item()
    if cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell:
        return "?"
    if isinstance(cell, str | int) or (isinstance(cell, float) and isfinite(cell)):
        return cell
    return str(cell)


def table_of(name: str, header: Iterable[object], columns: Iterable[Column], rows: int) -> RawTable:
    """A table whose rows have numbers, but no lines."""
    names = tidy_names(header)
    check_size(name, rows, len(names))
    if not rows:
        raise Refusal(f"There are no rows in {name}.")
    return RawTable(name, names, list(columns), rows, _row_numbers)


def _row_numbers(rows: Sequence[int]) -> list[str]:
    return [f"row {row + 1}" for row in rows]

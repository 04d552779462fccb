"""Any source of rows, as a table that is free of the faults that no column type can mend."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy as np

from grader.common.errors import Refusal
from grader.common.sheets import BOM, refusing_unreadable
from grader.rules.tables import Table, read_table
from reference.data import memory
from reference.data.csvfile import read_csv
from reference.data.raw import MISSING, Cells, Column, FindNominal, Numbers, RawTable
from reference.options import Options

Source = str | os.PathLike[str] | Table | Iterable[Any]

MAX_BYTES = 1_000_000_000


def read_source(source: Source, options: Options, find_nominal: FindNominal) -> RawTable:
    """The table in a file, a list of rows or a DataFrame."""
    if isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".toml"):
        source = _read_toml(os.fspath(source))
    if isinstance(source, Table):
        return memory.from_table(source)
    if isinstance(source, str | os.PathLike):
        table = _read_file(os.fspath(source), options, find_nominal)
    elif hasattr(source, "iloc") and hasattr(source, "columns"):
        table = memory.from_frame(source, find_nominal)._replace(decimal=options.decimal)
    else:
        table = memory.from_rows(source)._replace(decimal=options.decimal)
    table = _without_unnamed(table)
    _refuse_repeated_header(table)
    return table


def _read_toml(path: str) -> Table:
    try:
        return read_table(path)
    except (OSError, ValueError, RecursionError) as error:
        raise Refusal(f"Cannot read {path} as a grader's table: {error}.") from None


def _read_file(path: str, options: Options, find_nominal: FindNominal) -> RawTable:
    with refusing_unreadable(path, "is not UTF-8 text. Save it as CSV UTF-8."):
        if os.path.getsize(path) > MAX_BYTES:
            raise Refusal(f"{path} is over 1 GB, which is the limit. Use a sample of its rows.")
        if not os.path.isfile(path):
            raise Refusal(f"{path} is not a file. Name a CSV file.")
        return read_csv(path, options, find_nominal)


def _is_empty(column: Column) -> bool:
    return isinstance(column, Cells) and all(value in MISSING for value in column.values)


def _without_unnamed(table: RawTable) -> RawTable:
    for at, (name, column) in enumerate(zip(table.names, table.columns, strict=True)):
        if name or _is_empty(column):
            continue
        if at > 0:
            raise Refusal(
                f"{table.name}: column {at + 1} has values but no name. Name it in the header; "
                "if the header is on another line, use --header-line."
            )
        table = table.with_note(
            f"{table.name}: the first column has no name; it is left out as row labels."
        )
    named = [at for at, name in enumerate(table.names) if name]
    return table._replace(
        names=[table.names[at] for at in named], columns=[table.columns[at] for at in named]
    )


def _refuse_repeated_header(table: RawTable) -> None:
    repeats: set[int] | None = None
    for name, column in zip(table.names, table.columns, strict=True):
        rows = _rows_holding(name, column)
        repeats = rows if repeats is None else repeats & rows
        if not repeats:
            return
    if repeats:
        raise Refusal(
            f"{table.where(min(repeats))}: the header is repeated. Remove it; if the first line "
            "is a row like any other, put the columns' names above it."
        )


def _rows_holding(name: str, column: Column) -> set[int]:
    def is_name(cell: object) -> bool:
        # Files that were joined keep their byte-order marks.
        return str(cell).removeprefix(BOM).casefold() == name.casefold()

    if isinstance(column, Numbers):
        return {row for row, word in column.words.items() if is_name(word)}
    codes = [code for code, value in enumerate(column.values) if is_name(value)]
    if not codes:
        return set()
    return set(np.flatnonzero(np.isin(column.codes, codes)).tolist())

"""Any source of rows, as a table that is free of the faults that no column type can mend."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from grader.common.errors import Refusal
from grader.common.sheets import BOM, refusing_unreadable
from grader.rules.tables import Table, read_table
from reference.data import memory
from reference.data.csvfile import read_csv
from reference.data.headerless import seems_headerless
from reference.data.names import listing
from reference.data.raw import MISSING, Cells, Column, FindNominal, Numbers, RawTable
from reference.options import Options, wrong

Source = str | os.PathLike[str] | Table | Iterable[Any]

MAX_BYTES = 1_000_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def read_source(
    source: Source, options: Options, find_nominal: FindNominal, expected: Collection[str] = ()
) -> RawTable:
    """The table in a file, a list of rows or a DataFrame. `expected` are names it should have."""
    source = with_toml_read(source)
    if isinstance(source, Table):
        return memory.from_table(source)
    if isinstance(source, str | os.PathLike):
        table = _read_file(os.fspath(source), options, find_nominal, expected)
    elif hasattr(source, "iloc") and hasattr(source, "columns"):
        table = memory.from_frame(source, find_nominal)._replace(decimal=options.decimal)
    elif isinstance(source, Iterable):
        table = memory.from_rows(source, options.no_header)._replace(decimal=options.decimal)
    else:
        raise wrong("the data", source, "a path, a list of rows or a DataFrame")
    is_settled = options.no_header or options.header_line or set(expected) & set(table.names)
    _refuse_repeated_header(table)
    if not is_settled:
        _refuse_headerless(table)
    _refuse_repeated_names(table)
    return _without_unnamed(table)


def with_toml_read(source: Source) -> Source:
    """The grader's table, if the source is the path of one; otherwise the source itself."""
    if isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".toml"):
        return _read_toml(os.fspath(source))
    return source


def _read_toml(path: str) -> Table:
    try:
        return read_table(path)
    except (OSError, ValueError, RecursionError) as error:
        raise Refusal(f"Cannot read {path} as a grader's table: {error}.") from None


def _read_file(
    path: str, options: Options, find_nominal: FindNominal, expected: Collection[str]
) -> RawTable:
    """By its extension. The libraries for ARFF and workbooks load only for such a file."""
    advice = (
        f"is not {options.encoding or 'UTF-8'} text. Save it as CSV UTF-8, or name its encoding, "
        "as in --encoding cp1252 or --encoding utf-16."
    )
    with refusing_unreadable(path, advice):
        if os.path.getsize(path) > MAX_BYTES:
            raise Refusal(f"{path} is over 1 GB, which is the limit. Use a sample of its rows.")
        if not os.path.isfile(path):
            raise Refusal(f"{path} is not a file. Name a CSV file.")
        if path.lower().endswith(WORKBOOKS):
            from reference.data.workbook import read_workbook

            return read_workbook(path, options)
        if path.lower().endswith(".arff"):
            from reference.data.arfffile import read_arff

            return read_arff(path, options, find_nominal)
        return read_csv(path, options, find_nominal, expected)


def _refuse_headerless(table: RawTable) -> None:
    if seems_headerless(table):
        raise Refusal(
            f"{table.where_header()}: there seems to be no header, since {listing(table.names)} "
            "is a row like the others. Use --no-header, or put the columns' names above it. If "
            f"these are the names, use --header-line {table.header_line or 1}."
        )


def _refuse_repeated_names(table: RawTable) -> None:
    first: dict[str, int] = {}
    for number, name in enumerate(table.names, 1):
        if name and name in first:
            raise Refusal(
                f"{table.where_header()}: columns {first[name]} and {number} are both called "
                f"{name!r}. Rename one. If this is a row like the others, use --no-header."
            )
        first[name] = number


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
    """As where two files were joined."""
    holding = []  # for each column, the rows that hold its name
    for name, column in zip(table.names, table.columns, strict=True):
        if name:
            holding.append(_rows_holding(name, column))
            if not holding[-1]:
                return
    repeats = set.intersection(*holding) if holding else set()
    # If the last name is also the class of other rows, the top line is a row that has a twin.
    if repeats and repeats == holding[-1]:
        raise Refusal(
            f"{table.where(min(repeats))}: the header is repeated. Remove it; if the first line "
            "is a row like the others, use --no-header."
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

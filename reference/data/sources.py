"""Any source of rows, as a sheet that is free of the faults that no column type can mend."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy as np

from grader.common.errors import Refusal
from grader.rules.tables import Table, read_table
from reference.data import memory
from reference.data.sheet import MISSING, Cells, Column, Sheet, Verbatim
from reference.options import Options

Source = str | os.PathLike[str] | Table | Iterable[Any]


def read_sheet(source: Source, options: Options, verbatim: Verbatim) -> Sheet:
    if isinstance(source, os.PathLike):
        source = os.fspath(source)
    if isinstance(path := source, str) and path.lower().endswith(".toml"):
        try:
            source = read_table(path)
        except (OSError, ValueError, RecursionError) as error:
            raise Refusal(f"Cannot read {path} as a grader's table: {error}.") from None
    if isinstance(source, str):
        from reference.data.csvfile import read_csv  # only files need Arrow

        sheet = read_csv(source, options, verbatim)
    elif isinstance(source, Table):
        return memory.from_table(source)
    else:
        is_frame = hasattr(source, "iloc") and hasattr(source, "columns")
        sheet = memory.from_frame(source, verbatim) if is_frame else memory.from_rows(source)
        sheet = sheet._replace(decimal=options.decimal)
    sheet = _without_unnamed(sheet)
    _refuse_repeated_header(sheet)
    return sheet


def _is_empty(column: Column) -> bool:
    return isinstance(column, Cells) and all(value in MISSING for value in column.values)


def _without_unnamed(sheet: Sheet) -> Sheet:
    notes = [*sheet.notes]
    for place, (name, column) in enumerate(zip(sheet.names, sheet.columns, strict=True)):
        if name or _is_empty(column):
            continue
        if place:
            raise Refusal(
                f"{sheet.name}: column {place + 1} has values but no name. Name it in the header; "
                "if the header is on another line, use --header-line."
            )
        notes.append(f"{sheet.name}: the first column has no name; it is left out as row labels.")
    named = [place for place, name in enumerate(sheet.names) if name]
    names, columns = [sheet.names[at] for at in named], [sheet.columns[at] for at in named]
    return sheet._replace(names=names, columns=columns, notes=notes)


def _refuse_repeated_header(sheet: Sheet) -> None:
    rows = None
    for name, column in zip(sheet.names, sheet.columns, strict=True):
        spellings = (name.casefold(), "\ufeff" + name.casefold())  # joined files keep their marks
        if isinstance(column, Cells):
            codes = [
                at for at, cell in enumerate(column.values) if str(cell).casefold() in spellings
            ]
            here = np.flatnonzero(np.isin(column.codes, codes)).tolist() if codes else []
        else:
            here = [row for row, text in column.strays.items() if text.casefold() in spellings]
        if not (rows := set(here) if rows is None else rows.intersection(here)):
            return
    if rows:
        raise Refusal(
            f"{sheet.name}, {sheet.locate([min(rows)])[0]}: the header is repeated. Remove it; if "
            "the first line is a row like any other, put the columns' names above it."
        )

"""Tables of examples, and the file format that they are kept in."""

import os
from collections.abc import Sequence
from math import isfinite
from typing import Any, NamedTuple, Self

Value = str | int | float | None  # only a numeric column has floats; None is a missing value
Row = tuple[Value, ...]

FORMAT = 1
MAX_BYTES = 1_000_000
FOLDER = os.path.join(os.path.dirname(os.path.dirname(os.path.dirname(__file__))), "test_data")
KEYS = ("format", "needs_bonus", "examples", "tests", "attributes", "class")
NUMBER = "number"  # in a file, in place of a column's declared values
MISSING = "?"  # in a file, in a column that does not declare it


class Attribute(NamedTuple):
    """A column: its name and its declared values. A numeric column declares none."""

    name: str
    values: Sequence[Any]  # all strings, or all integers


class Table(NamedTuple):
    """Each row holds one value per attribute, in order, and then the class."""

    attributes: tuple[Attribute, ...]
    class_attr: Attribute
    rows: tuple[Row, ...]
    tests: tuple[Row, ...] = ()
    name: str = ""
    needs_bonus: bool = False

    @property
    def columns(self) -> tuple[Attribute, ...]:
        """The attributes, and then the class."""
        return (*self.attributes, self.class_attr)

    @property
    def names(self) -> list[str]:
        """The names of the columns."""
        return [column.name for column in self.columns]

    @property
    def is_categorical(self) -> bool:
        """Whether it has no numeric column and no missing value."""
        is_complete = all(None not in row for row in self.rows + self.tests)
        return is_complete and all(column.values for column in self.columns)

    def position(self, name: str) -> int:
        """Where the column of this name stands."""
        return self.names.index(name)

    def declaring(self, column: int, values: Sequence[Value]) -> Self:
        """The same table with other declared values in one column, which may be the class."""
        columns = list(self.columns)
        columns[column] = columns[column]._replace(values=values)
        return self._replace(attributes=tuple(columns[:-1]), class_attr=columns[-1])


def read_table(path: str | os.PathLike[str]) -> Table:
    """Read a table, named after its file. A ValueError says what is wrong with the file."""
    import tomllib

    with open(path, encoding="utf-8-sig") as file:
        text = file.read(MAX_BYTES + 1)
    if len(text) > MAX_BYTES:
        raise ValueError("it is over 1 MB; use fewer rows")
    data = tomllib.loads(text)
    if unknown := [key for key in data if key not in KEYS]:
        raise ValueError(f"unknown key {unknown[0]!r}; the keys are {', '.join(KEYS)}")
    if data.get("format") != FORMAT:
        raise ValueError(f"it must start with `format = {FORMAT}`")
    if not isinstance(needs_bonus := data.get("needs_bonus", False), bool):
        raise ValueError("needs_bonus must be true or false")
    attributes, classes = _columns(data, "attributes"), _columns(data, "class")
    labels = classes[0].values if len(classes) == 1 else ()
    if not labels or not all(isinstance(label, str) and label for label in labels):
        raise ValueError('[class] must hold one line of non-empty strings: Play = ["Yes", "No"]')
    if classes[0].name in data["attributes"]:
        raise ValueError(f"{classes[0].name!r} is both an attribute and the class; rename one")
    rows, tests = (_rows(data, key, attributes + classes) for key in ("examples", "tests"))
    if not rows:
        raise ValueError("examples must hold at least one row")
    name = os.path.splitext(os.path.basename(path))[0]
    return Table(attributes, classes[0], rows, tests, name, needs_bonus)


def _columns(data: dict[str, Any], section: str) -> tuple[Attribute, ...]:
    if not isinstance(data.get(section), dict):
        raise ValueError(f"it needs a section [{section}], with lines such as size = [1, 2]")
    return tuple(_column(section, name, values) for name, values in data[section].items())


def _column(section: str, name: str, values: Any) -> Attribute:
    if name and values == NUMBER:
        return Attribute(name, ())
    typed = isinstance(values, list) and set(map(type, values)) in ({str}, {int})
    if not (name and typed and len(values) == len(set(values))):
        raise ValueError(
            f"{section}.{name} must list different values: all strings, or all integers. "
            f'For a numeric column, write {name} = "{NUMBER}"'
        )
    return Attribute(name, tuple(values))


def _rows(data: dict[str, Any], key: str, columns: Sequence[Attribute]) -> tuple[Row, ...]:
    rows = data.get(key, [])
    if not isinstance(rows, list):
        raise ValueError(f"{key} must be a list of rows")
    declared = [frozenset(column.values) for column in columns]
    read = []
    for number, row in enumerate(rows, 1):
        where = f"{key}, row {number}"
        if not isinstance(row, list) or len(row) != len(columns):
            raise ValueError(f"{where}: give {len(columns)} values, the class last")
        cells = zip(row, columns, declared, strict=True)
        read.append(tuple(_value(cell, one.name, values, where) for cell, one, values in cells))
        if read[-1][-1] is None:
            raise ValueError(f"{where}: the class cannot be missing")
    return tuple(read)


def _value(cell: Value, column: str, declared: frozenset[Value], where: str) -> Value:
    if type(cell) in (str, int) and cell in declared:
        return cell
    if cell == MISSING:
        return None
    if declared:
        raise ValueError(f"{where}: declare {cell!r} under {column}")
    if type(cell) is int or (type(cell) is float and isfinite(cell)):
        return cell
    raise ValueError(f'{where}: {column} takes a number, or "{MISSING}" if missing, not {cell!r}')

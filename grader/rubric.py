"""The rubric: points, limits, tables and dates, from rubric.toml and a TA's changes to it."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Callable, Mapping
from datetime import date, datetime, time
from typing import Any, NamedTuple

from grader.errors import Refusal
from grader.kit.tables import FOLDER, MAX_BYTES, Table, read_table
from grader.rules.survey import vet

FORMAT = 1
DEFAULT = os.path.join(os.path.dirname(__file__), "rubric.toml")
GROUPS = (
    *("accessors", "entropy", "gain", "structure", "classification"),
    *("height", "choice", "style", "bonus"),
)


class Limits(NamedTuple):
    cpu_seconds: float
    wait_seconds: float
    total_seconds: float
    memory_mb: float


class Late(NamedTuple):
    """Every moment here carries its time zone."""

    points_per_day: float
    time_zone: str
    due: datetime | None
    final: datetime | None
    extensions: Mapping[str, datetime]


class Rubric(NamedTuple):
    points: Mapping[str, float]
    limits: Limits
    public: tuple[Table, ...]
    staff: tuple[Table, ...]
    late: Late
    seed: int | None


def _number(least: float) -> tuple[Callable[[Any], bool], str]:
    return (
        lambda value: type(value) in (int, float) and least <= value <= 1e6,
        f"a number from {least:g} to 1000000, without quotes",
    )


def _is_zone(name: Any) -> bool:
    if name == "UTC":
        return True
    from zoneinfo import available_timezones

    return isinstance(name, str) and name in available_timezones()


MOMENT = (lambda value: isinstance(value, date), "a date without quotes, as 2027-03-14T23:59:00")
NAMES = (
    lambda value: isinstance(value, list) and all(isinstance(name, str) for name in value),
    'a list of names or paths, as ["weather", "cars.toml"]',
)
# Each key has a test of its value and the remedy; "*" stands for any key.
SCHEMA: dict[str, Any] = {
    "format": (lambda value: value == FORMAT, f"{FORMAT}, or upgrade the grader"),
    "seed": (lambda value: type(value) is int, "a whole number, without quotes"),
    "points": dict.fromkeys(GROUPS, _number(0)),
    "limits": {**dict.fromkeys(Limits._fields, _number(0.1)), "memory_mb": _number(100)},
    "tables": {"public": NAMES, "staff": NAMES},
    "late": {
        "points_per_day": _number(0),
        "time_zone": (_is_zone, 'a time zone such as "Europe/Bucharest"'),
        "due": MOMENT,
        "final": MOMENT,
        "extensions": {"*": MOMENT},
    },
}


def load_rubric(path: str | os.PathLike[str] | None = None) -> Rubric:
    """The default rubric, changed by the one at `path`. A wrong key, value or table is refused."""
    file = os.fspath(path or DEFAULT)
    data = _read(DEFAULT)
    for key, value in (_read(file) if path else {}).items():
        data[key] = {**data[key], **value} if isinstance(value, dict) else value
    public, staff = (
        tuple(_table(entry, file, f"tables.{key}") for entry in data["tables"][key])
        for key in ("public", "staff")
    )
    names = [table.name for table in public + staff]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refusal(f"{file}: tables: two are named {twice[0]}. Rename or remove one.")
    late = _late(data["late"], file)
    return Rubric(data["points"], Limits(**data["limits"]), public, staff, late, data.get("seed"))


def _read(file: str) -> dict[str, Any]:
    try:
        if os.path.getsize(file) > MAX_BYTES:
            raise ValueError("it is over 1 MB")
        with open(file, encoding="utf-8-sig") as stream:
            data = tomllib.loads(stream.read())
    except (OSError, ValueError, RecursionError) as error:
        raise Refusal(f"{file}: cannot read the rubric: {_reason(error)}.") from None
    _validate(data, SCHEMA, f"{file}: ")
    return data


def _reason(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "it is not UTF-8 text; save it as UTF-8"
    if isinstance(error, tomllib.TOMLDecodeError):
        return (
            f"{error}; TOML wants text and e-mail addresses in straight quotes, decimals as 1.5, "
            "and dates as 2027-03-14 or 2027-03-14T23:59:00"
        )
    return str(error.strerror if isinstance(error, OSError) else error)


def _validate(data: dict[str, Any], schema: dict[str, Any], prefix: str) -> None:
    for key, value in data.items():
        rule = schema.get(key, schema.get("*"))
        if rule is None:
            raise Refusal(f"{prefix}{key} is not a key here. Use one of: {', '.join(schema)}.")
        if isinstance(rule, dict):
            if not isinstance(value, dict):
                raise Refusal(f"{prefix}{key} is {value!r}. Make it a section: [{key}].")
            _validate(value, rule, f"{prefix}{key}.")
        elif not rule[0](value):
            raise Refusal(f"{prefix}{key} is {value!r}. Give {rule[1]}.")


def _table(entry: str, rubric: str, key: str) -> Table:
    own = entry.lower().endswith(".toml")
    path = os.path.join(*(os.path.dirname(rubric), entry) if own else (FOLDER, f"{entry}.toml"))
    if not own and not os.path.exists(path):
        raise Refusal(
            f"{rubric}: {key}: the kit has no table {entry!r}. Give your own as a path ending in "
            ".toml; `python -m reference table` makes one from a CSV file."
        )
    try:
        table = read_table(path)
        reason = vet(table)
    except (OSError, ValueError, RecursionError) as error:
        reason = _reason(error)
    if reason:
        raise Refusal(f"{rubric}: {key}: {path} is refused: {reason}.")
    return table


def _late(data: dict[str, Any], file: str) -> Late:
    def moment(value: date) -> datetime:
        from zoneinfo import ZoneInfo

        when = value if isinstance(value, datetime) else datetime.combine(value, time(23, 59, 59))
        return when if when.tzinfo else when.replace(tzinfo=ZoneInfo(data["time_zone"]))

    due, final = (moment(data[key]) if key in data else None for key in ("due", "final"))
    extensions = {who: moment(when) for who, when in data.get("extensions", {}).items()}
    if due is None and (final or extensions):
        raise Refusal(f"{file}: late.due is missing. A final date or an extension needs it.")
    if due and final and final < due:
        raise Refusal(f"{file}: late.final is before late.due. Correct one of them.")
    if early := [who for who, when in extensions.items() if due and when < due]:
        raise Refusal(f"{file}: late.extensions.{early[0]} is before late.due. Correct the date.")
    return Late(data["points_per_day"], data["time_zone"], due, final, extensions)

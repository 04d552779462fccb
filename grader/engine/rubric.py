"""The rubric: the homework, its points, limits, tables and dates."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from grader.common.errors import Refusal
from grader.engine.homework import ROOT, Homework, load_homework
from grader.engine.late import LATE_SCHEMA, Late, read_late
from grader.engine.manual import MANUAL_SCHEMA, read_manual
from grader.engine.results import BONUS
from grader.engine.settings import (
    Allowed,
    Schema,
    number_from,
    one_of,
    read_settings,
    validate,
    why_unreadable,
)
from grader.homeworks import FILES
from grader.rules.tables import FOLDER, Table, read_table
from grader.sandbox.limits import Limits

FORMAT = 1
DEFAULT = os.path.join(ROOT, "grader", "rubric.toml")
HOMEWORK_NAME = one_of(*FILES)
FILE_NAME = Allowed(
    lambda value: isinstance(value, str) and bool(value), 'a file in quotes, as "assignment.md"'
)
TABLE_NAMES = Allowed(
    lambda value: isinstance(value, list) and all(isinstance(name, str) for name in value),
    'a list of names or paths, as ["weather", "cars.toml"]',
)


class Rubric(NamedTuple):
    """A course's rules for one homework."""

    homework: Homework
    points: Mapping[str, float]  # for each group, in order
    limits: Limits
    public: tuple[Table, ...]
    staff: tuple[Table, ...]
    late: Late
    seed: int | None
    maximum: float | None = None  # the highest score that the course's gradebook takes, if given
    manual: Mapping[str, float] = {}  # the points of each group that the staff mark by hand
    task: Mapping[str, str] = {}  # the word for each of the homework's `choices`
    assignment: str | None = None  # the path of the course's own text, if it has one

    @property
    def automatic_marks(self) -> float:
        """The points that the grader gives, without the bonus."""
        return round(sum(worth for group, worth in self.points.items() if group != BONUS), 6)

    @property
    def full_marks(self) -> float:
        """The points without the bonus, those marked by hand included."""
        return round(self.automatic_marks + sum(self.manual.values()), 6)

    @property
    def most(self) -> float:
        """All that can be earned."""
        return round(sum(self.points.values()) + sum(self.manual.values()), 6)


def load_rubric(
    path: str | os.PathLike[str] | None = None, file: str | os.PathLike[str] | None = None
) -> Rubric:
    """The default rubric, changed by the one at `path`. A wrong key, value or table is refused.

    Unless that rubric names the homework, the name of the solution's `file` picks it.
    """
    where = os.fspath(path or DEFAULT)
    default = read_settings(DEFAULT)
    given = read_settings(where) if path else {}
    name = given.get("homework", _homework_of(file) or default["homework"])
    validate({"homework": name}, {"homework": HOMEWORK_NAME}, f"{where}: ")
    homework = load_homework(name)
    validate(default, _schema(homework), f"{DEFAULT}: ")
    validate(given, _schema(homework), f"{where}: ")

    data: dict[str, Any] = {
        "task": {key: words[0] for key, words in homework.choices.items()},
        "points": homework.points,
        "tables": {"public": homework.tables, "staff": ()},
    }
    for changes in (default, given):
        for key, value in changes.items():
            data[key] = {**data.get(key, {}), **value} if isinstance(value, dict) else value
    if homework.for_task:
        homework = homework.for_task(**data["task"])
    return _rubric(data, homework, where)


def _homework_of(file: str | os.PathLike[str] | None) -> str | None:
    """The homework whose students edit a file of this name."""
    for name, edited in FILES.items():
        if os.path.basename(file or "").lower() == edited:
            return name
    return None


def _rubric(data: Mapping[str, Any], homework: Homework, file: str) -> Rubric:
    public, staff = (
        tuple(_table(entry, homework, file, f"tables.{key}") for entry in data["tables"][key])
        for key in ("public", "staff")
    )
    names = [table.name for table in public + staff]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refusal(f"{file}: tables: two are named {twice[0]}. Rename or remove one.")
    own_text = data.get("assignment")
    rubric = Rubric(
        homework=homework,
        points=data["points"],
        limits=Limits(**data["limits"]),
        public=public,
        staff=staff,
        late=read_late(data["late"], file),
        seed=data.get("seed"),
        maximum=data.get("maximum"),
        manual=read_manual(data.get("manual", {}), homework.points, file),
        task=data["task"],
        assignment=os.path.join(os.path.dirname(file), own_text) if own_text else None,
    )
    if rubric.maximum and rubric.maximum > rubric.most:
        raise Refusal(
            f"{file}: maximum is {rubric.maximum:g}, and the groups add up to {rubric.most:g}. "
            "Give it in the rubric's points: 12 stands for vmchecker's 120."
        )
    return rubric


def _schema(homework: Homework) -> Schema:
    return {
        "format": Allowed(lambda value: value == FORMAT, f"{FORMAT}, or upgrade the grader"),
        "homework": HOMEWORK_NAME,
        "seed": Allowed(lambda value: type(value) is int, "a whole number, without quotes"),
        "maximum": number_from(0.1),
        "assignment": FILE_NAME,
        "task": {key: one_of(*words) for key, words in homework.choices.items()},
        "points": dict.fromkeys(homework.points, number_from(0)),
        "manual": MANUAL_SCHEMA,
        "limits": {
            **dict.fromkeys(Limits._fields, number_from(0.1)),
            "memory_mb": number_from(100),
        },
        "tables": {"public": TABLE_NAMES, "staff": TABLE_NAMES},
        "late": LATE_SCHEMA,
    }


def _table(entry: str, homework: Homework, rubric: str, key: str) -> Table:
    """The kit's table of that name, or the course's own at that path."""
    if entry.lower().endswith(".toml"):
        path = os.path.join(os.path.dirname(rubric), entry)
    else:
        path = os.path.join(FOLDER, f"{entry}.toml")
        if not os.path.exists(path):
            raise Refusal(
                f"{rubric}: {key}: the kit has no table {entry!r}. Give your own as a path ending "
                "in .toml; `python -m reference table` makes one from a CSV file."
            )
    try:
        table = read_table(path)
        reason = homework.vet(table)
    except (OSError, ValueError, RecursionError) as error:
        reason = why_unreadable(error)
    if reason:
        raise Refusal(f"{rubric}: {key}: {path} is refused: {reason}.")
    return table

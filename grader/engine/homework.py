"""What a homework tells the engine. Each one fills in this record in its own folder."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.common.errors import Refusal
from grader.engine.listing import Listing
from grader.engine.marking import Marker
from grader.engine.results import Flag
from grader.engine.tasks import Task
from grader.rules.tables import Table
from grader.sandbox.calls import Setting

if TYPE_CHECKING:
    from grader.engine.lines.repairs import Repairs
    from grader.engine.rubric import Rubric

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


def _accept(table: Table) -> None:
    """For a homework to which every table is fair."""


def _no_notes(marker: Marker, listing: Listing) -> Iterable[str]:
    return ()


class Homework(NamedTuple):
    """One homework, in one variant. It is sent to other processes, so it holds no lambda."""

    name: str  # of its folder, and in the rubric
    title: str
    file: str  # the file that students edit
    defines: tuple[str, ...]  # names by which a solution is known under another file name
    points: Mapping[str, float]  # each group's default points, in the order of the work
    tables: tuple[str, ...]  # the named tables that it uses by default
    tasks: Callable[["Rubric", int], Sequence[Task]]  # for a rubric and seed, in order
    to_write: Mapping[str, str]  # each name that students write, with what to say until they do
    style_needs: tuple[str, ...]  # `style` is graded once one of these groups has earned something
    answer_for: Callable[[str, Any], object]  # answers the stand-ins of its `in_worker.py`
    repairs: Callable[[Task, Listing], "Repairs"]  # for finding a faulty line; loaded only then
    flags: Callable[[Marker, Listing], Iterable[Flag]]  # what a TA should look at
    notes: Callable[[Marker, Listing], Iterable[str]] = _no_notes  # on a file that has failures
    vet: Callable[[Table], str | None] = _accept  # why a rubric's table would be unfair, if so
    # The words that each key of the rubric's [task] may be, the default first.
    choices: Mapping[str, Sequence[str]] = {}
    for_task: Callable[..., "Homework"] | None = (
        None  # the record for a word for each of those keys
    )
    variant: str = ""  # the subfolder with its starter and model answer; the default has none

    @property
    def setting(self) -> Setting:
        """What the sandbox needs to know."""
        return Setting(self.file, f"grader.homeworks.{self.name}.in_worker", self.answer_for)

    @property
    def starter(self) -> str:
        """The path of the file as students first get it."""
        return os.path.join(ROOT, "starter", self.variant, self.file)

    @property
    def model_answer(self) -> str:
        """The path of the model answer, which a hand-out lacks."""
        return os.path.join(ROOT, "reference", self.variant, self.file)


def is_installed(name: str) -> bool:
    """Whether this copy of the grader has the homework. A hand-out has only its own."""
    return os.path.exists(os.path.join(ROOT, "grader", "homeworks", name, "record.py"))


def load_homework(name: str) -> Homework:
    """The record in the homework's folder, which is that of its default variant."""
    if not is_installed(name):
        raise Refusal(
            f"This copy of the grader does not have the homework {name}. "
            "Use the grader that was handed out with that homework."
        )
    homework: Homework = import_module(f"grader.homeworks.{name}.record").HOMEWORK
    return homework


def every_variant(homework: Homework) -> list[Homework]:
    """The record for each way to fill in the rubric's [task], the default first."""
    if homework.for_task is None:
        return [homework]
    keys, combinations = homework.choices.keys(), product(*homework.choices.values())
    return [homework.for_task(**dict(zip(keys, words, strict=True))) for words in combinations]

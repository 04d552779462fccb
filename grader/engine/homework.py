"""What a homework tells the engine. Each one fills in this record in its own folder."""

from __future__ import annotations

import os
from collections.abc import Mapping
from importlib import import_module
from typing import NamedTuple

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


class Homework(NamedTuple):
    """One homework."""

    name: str  # of its folder, and in the rubric
    title: str
    file: str  # the file that students edit
    defines: tuple[str, ...]  # names by which a solution is known under another file name
    points: Mapping[str, float]  # each group's default points, in the order of the work
    tables: tuple[str, ...]  # the named tables that it uses by default

    @property
    def starter(self) -> str:
        """The path of the file as students first get it."""
        return os.path.join(ROOT, "starter", self.file)

    @property
    def model_answer(self) -> str:
        """The path of the model answer, which a hand-out lacks."""
        return os.path.join(ROOT, "reference", self.file)


def load_homework(name: str) -> Homework:
    """The record in the homework's folder."""
    homework: Homework = import_module(f"grader.homeworks.{name}.record").HOMEWORK
    return homework

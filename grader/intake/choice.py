"""Which of a student's files is the submission."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from grader.common.errors import Refusal
from grader.common.text import clip
from grader.engine.homework import ROOT, Homework
from grader.engine.source import decode, read_source
from grader.intake.kinds import is_notebook, is_other_archive, is_python
from grader.intake.notebooks import notebook_source
from grader.intake.readme import Readme, find_readme
from grader.intake.syntax import Outline, outline
from grader.intake.unpacking import File

Obstacle = Literal["no submission", "no usable file", "several files", "archive refused"]
STARTER_COPY = Path(ROOT, "grader", "starter.txt")  # a hand-out has it in place of starter/
MAX_LISTED = 5
# Parsing is slow, so these bound how much of it one student can ask for.
MAX_NOTEBOOKS = 50
MAX_COMPARED = 2_000_000  # characters in the files that could be the submission


class Expected(NamedTuple):
    """What the homework asks students to hand in."""

    file: str
    defines: tuple[str, ...]  # names by which a solution is known under another file name
    starter: str
    readme_template: str = ""


class Note(NamedTuple):
    """Something for a person to know about one submission."""

    topic: str  # shared by all the students to whom it happened: "no README"
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.topic}: {self.detail}" if self.detail else self.topic


NO_README = Note("no README")


class Choice(NamedTuple):
    """The file to grade."""

    path: str
    source: str
    readme: Readme | None
    notes: tuple[Note, ...]

    @property
    def name(self) -> str:
        """The last part of the path."""
        return self.path.rpartition("/")[2]


class NoChoice(NamedTuple):
    """Why there is nothing to grade."""

    status: Obstacle
    reason: str


def expected_for(homework: Homework) -> Expected:
    """The homework's file, and a README that says more than the hand-out's."""
    front_page = Path(ROOT, "grader", "homeworks", homework.name, "front_page.md")
    template = front_page.read_text(encoding="utf-8")
    starter = read_source(STARTER_COPY if STARTER_COPY.exists() else homework.starter)
    return Expected(homework.file, homework.defines, starter, template)


class _Candidate:
    """A file of code. Most students have only one, so nothing is parsed before it is needed."""

    def __init__(self, file: File, expected: Expected) -> None:
        self.path, self.name, self.expected = file.path, file.name, expected
        self.source = self.error = ""
        read = notebook_source if is_notebook(file.path) else decode
        try:
            self.source = read(file.data, file.path)
        except Refusal as refusal:
            self.error = str(refusal)

    @cached_property
    def outline(self) -> Outline:
        return outline(self.source)

    @property
    def has_expected_name(self) -> bool:
        # A browser or a platform numbers a second copy.
        stem = re.escape(self.expected.file.removesuffix(".py"))
        return bool(re.fullmatch(rf"{stem}(-\d+| ?\(\d+\))*(\.py)+(\.txt)?", self.name, re.I))

    @property
    def is_starter(self) -> bool:
        return self.source.rstrip() == self.expected.starter.rstrip()

    @cached_property
    def defined(self) -> set[str]:
        """Read from the text, so that a file with a syntax error is still known."""
        names = "|".join(map(re.escape, self.expected.defines))
        found = re.findall(rf"^(?:def +({names}) *\(|({names}) *[:=])", self.source, re.M)
        return {function or variable for function, variable in found}

    def has_work(self, starter: Outline) -> bool:
        """Whether any function that it shares with the starter was written."""
        if not self.defined:
            return False
        own = self.outline.functions
        shared = [name for name in starter.functions if name in own or name in self.defined]
        return any(own.get(name) != starter.functions[name] for name in shared)


def choose(
    files: Iterable[File], expected: Expected, owner: str = "", wanted: str = ""
) -> Choice | NoChoice:
    """The file with the expected name, or else the one that defines the homework's functions.

    Copies count once, and a starter with no function written gives way to real work. `owner` is
    the student's name, which a file may bear. `wanted` is the end of a path that the TA chose.
    """
    everything = sorted(files, key=lambda file: (file.path.count("/"), len(file.path), file))
    if sum(is_notebook(file.path) for file in everything) > MAX_NOTEBOOKS:
        return NoChoice("several files", f"It holds over {MAX_NOTEBOOKS} notebooks.")
    code = [_Candidate(file, expected) for file in everything if _is_code(file)]
    rivals = [one for one in code if one.defined or one.has_expected_name]
    if sum(len(one.source) for one in rivals) > MAX_COMPARED:
        return NoChoice("several files", f"Too much code could be it: {_listed(rivals)}.")
    solutions = _solutions(code, expected)
    best = _distinct(_at_path(code, wanted) if wanted else _likeliest(code, solutions, owner))
    if len(best) > 1:
        return NoChoice("several files", f"These differ, and any could be it: {_listed(best)}.")
    if not best:
        return NoChoice("no usable file", _why_none(everything, code, expected, wanted))
    chosen = best[0]
    if chosen.error:
        return NoChoice("no usable file", chosen.error)
    unopened: list[File | _Candidate] = [one for one in everything if is_other_archive(one.path)]
    unopened += [one for one in code if one.error]
    if unopened and not wanted and not chosen.has_work(outline(expected.starter)):
        return NoChoice("no usable file", _why_none(everything, code, expected, wanted))

    readme = find_readme(everything, expected.readme_template, owner)
    notes = []
    if readme is None:
        notes.append(NO_README)
    if not chosen.has_expected_name and chosen.name != f"{owner}.py":
        notes.append(Note("file has another name", chosen.path))
    others = _distinct([chosen, *(one for one in solutions if one is not chosen)])[1:]
    if others and not wanted:
        notes.append(Note("other versions not graded", _listed(others)))
    if unopened:
        notes.append(Note("could not be opened, so not graded", _listed(unopened)))
    if chosen.is_starter:
        notes.append(Note("the starter, unchanged"))
    return Choice(chosen.path, chosen.source, readme, tuple(notes))


def holds(files: Iterable[File], wanted: str) -> bool:
    """Whether `wanted` is the end of the path of one of the files."""
    return any(_ends_with(file.path, wanted) for file in files)


def _ends_with(path: str, end: str) -> bool:
    return path == end or path.endswith(f"/{end}")


def _is_code(file: File) -> bool:
    return (is_python(file.path) or is_notebook(file.path)) and bool(file.data.strip())


def _solutions(code: list[_Candidate], expected: Expected) -> list[_Candidate]:
    """The files with work in them. A lone file has no rival, so it is spared the parsing."""
    defining = [one for one in code if one.defined and not one.is_starter]
    if len(code) == 1 or not defining:
        return defining
    starter = outline(expected.starter)
    return [one for one in defining if one.has_work(starter)]


def _at_path(code: list[_Candidate], wanted: str) -> list[_Candidate]:
    exact = [one for one in code if one.path == wanted]
    return exact or [one for one in code if _ends_with(one.path, wanted)]


def _likeliest(code: list[_Candidate], solutions: list[_Candidate], owner: str) -> list[_Candidate]:
    changed = [one for one in code if not one.is_starter]
    in_order_of_claim = (
        # One that cannot be read may hold the work, so no other file is graded in its place.
        [one for one in code if one.has_expected_name and (one in solutions or one.error)],
        solutions,
        [one for one in changed if one.has_expected_name],
        [one for one in changed if one.defined],
        [one for one in changed if one.name == f"{owner}.py"],
        [one for one in code if one.is_starter],
    )
    for candidates in in_order_of_claim:
        if candidates:
            return candidates
    return []


def _distinct(candidates: list[_Candidate]) -> list[_Candidate]:
    """The first of each set of copies. A notebook and its export are copies too."""
    if len(candidates) < 2:
        return candidates
    first: dict[str, _Candidate] = {}
    for one in candidates:
        first.setdefault(one.error or one.outline.whole, one)
    return list(first.values())


def _listed(files: Sequence[File | _Candidate]) -> str:
    paths = ", ".join(clip(file.path, 200) for file in files[:MAX_LISTED])
    more = len(files) - MAX_LISTED
    return f"{paths} and {more} more" if more > 0 else paths


def _why_none(files: list[File], code: list[_Candidate], expected: Expected, wanted: str) -> str:
    if wanted:
        among = _listed(files) or "(none)"
        return f"The adjustments choose {wanted}, which is no file, nor code among: {among}."
    if not files:
        return "No file was handed in."
    if packed := [file for file in files if is_other_archive(file.path)]:
        return f"Only zip, tar and 7z archives are opened, not {_listed(packed)}."
    if errors := [one.error for one in code if one.error]:
        return errors[0]
    if empty := [file for file in files if is_python(file.path) and not file.data.strip()]:
        return f"Empty: {_listed(empty)}."
    return f"No {expected.file}, nor Python that defines its functions, among: {_listed(files)}."

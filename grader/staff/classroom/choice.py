"""Which of a student's files is the submission."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.text import clip
from grader.engine.source import decode

EXPECTED = "decision_tree_create.py"
# Notepad adds .txt, and a browser or a platform numbers a second copy.
PYTHON = re.compile(r"(\.py)+(\.txt)?$", re.I)
EXPECTED_NAME = re.compile(r"decision_tree_create(-\d+| ?\(\d+\))*(\.py)+(\.txt)?", re.I)
README = re.compile(r"read[ _-]?me", re.I)
TASK = rb"(create_tree|compute_entropy|compute_gain|TREE_1)"
UNWRITTEN_README = b"and hand this file in with your code."  # how the hand-out's own ends
DEFINES_A_TASK = re.compile(rb"(^|\r|\xbf)(def +%b *\(|%b *[:=])" % (TASK, TASK), re.M)


class File(NamedTuple):
    path: str  # with "/" between its parts
    data: bytes  # may be left empty unless is_read(path)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class Remark(NamedTuple):
    """Something for a person to know about one student."""

    topic: str  # shared by all the students to whom it happened: "no README"
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.topic}: {self.detail}" if self.detail else self.topic


class Choice(NamedTuple):
    file: File
    source: str
    remarks: tuple[Remark, ...]


class NoChoice(NamedTuple):
    status: str  # "no usable file" or "several files"
    reason: str


def is_python(path: str) -> bool:
    return bool(PYTHON.search(path))


def is_read(path: str) -> bool:
    return is_python(path) or path.endswith("README.md")


def choose(
    files: Iterable[File], starter: bytes = b"", owner: str = "", wanted: str = ""
) -> Choice | NoChoice:
    """The file with the expected name, or else the one that defines the homework's functions.

    Copies count once, and an untouched `starter` gives way to real work. `owner` is the student's
    name, which a file may bear. `wanted` is the end of a path that the TA chose.
    """
    everything = sorted(files, key=lambda file: (file.path.count("/"), len(file.path), file))
    code = [file for file in everything if is_python(file.path) and file.data.strip()]
    work = [file for file in code if _text(file.data) != _text(starter)]
    solutions = _distinct(file for file in work if DEFINES_A_TASK.search(file.data))
    if wanted:
        exact = [file for file in code if file.path == wanted]
        best = _distinct(exact or (file for file in code if file.path.endswith(f"/{wanted}")))
    else:
        best = (
            _distinct(file for file in work if EXPECTED_NAME.fullmatch(file.name))
            or solutions
            or _distinct(file for file in work if file.name == f"{owner}.py")
            or _distinct(file for file in code if file not in work)
        )
    if len(best) > 1:
        return NoChoice("several files", f"These differ, and any could be it: {_listed(best)}.")
    if not best:
        return NoChoice("no usable file", _why_none(everything, wanted))
    try:
        source = decode(best[0].data, best[0].path)
    except Refusal as refusal:
        return NoChoice("no usable file", str(refusal))
    file = best[0]
    others = [one for one in solutions if _text(one.data) != _text(file.data) and not wanted]
    remarks = (
        (not _has_readme(everything, owner), Remark("no README")),
        (
            not EXPECTED_NAME.fullmatch(file.name) and file.name != f"{owner}.py",
            Remark("file has another name", file.path),
        ),
        (bool(others), Remark("other versions not graded", _listed(others))),
        (file not in work, Remark("the starter, unchanged")),
    )
    return Choice(file, source, tuple(remark for holds, remark in remarks if holds))


def _text(data: bytes) -> bytes:
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").rstrip()


def _distinct(files: Iterable[File]) -> list[File]:
    first: dict[bytes, File] = {}
    for file in files:
        first.setdefault(_text(file.data), file)
    return list(first.values())


def _has_readme(files: list[File], owner: str) -> bool:
    own = (f"{owner}.md", f"{owner}.txt")
    written = (file for file in files if not file.data.rstrip().endswith(UNWRITTEN_README))
    return any(README.search(file.name) or file.name in own for file in written)


def _listed(files: list[File]) -> str:
    more = f" and {len(files) - 5} more" if len(files) > 5 else ""
    return ", ".join(clip(file.path, 200) for file in files[:5]) + more


def _why_none(files: list[File], wanted: str) -> str:
    if not files:
        return "No file was handed in."
    if wanted:
        return f"The adjustments choose {wanted}, which is not among: {_listed(files)}."
    if packed := [f for f in files if re.search(r"\.(rar|7z|tar|t?gz|xz|bz2)$", f.path, re.I)]:
        return f"Only zip archives are opened, not {_listed(packed)}."
    if empty := [file for file in files if is_python(file.path) and not file.data.strip()]:
        return f"Empty: {_listed(empty)}."
    return f"No {EXPECTED}, nor Python that defines its functions, among: {_listed(files)}."

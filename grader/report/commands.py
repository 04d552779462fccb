"""The commands that a report tells a student to type, as they would type them."""

from __future__ import annotations

import os
import shlex

from grader.common.text import printable
from grader.engine.results import Check, Report
from grader.report import wording

IN_A_HANDOUT = "python run.py"


def launcher() -> str:
    """What this user types before `grader`. run.py tells us."""
    return os.environ.get("KIT_LAUNCHER", "python -m")


def grader(*words: str) -> str:
    """The grader's command with these arguments."""
    return _command(launcher(), "grader", *words)


def check_again(report: Report, checks: list[Check], options: tuple[str, ...]) -> str:
    """It grades the group with the most of these checks, which sees the most of their cause."""
    if wording.is_syntax_error(checks):
        return grader(report.file, *options)
    groups = [check.group for check in checks]
    return grader(report.file, *options, "--only", max(groups, key=groups.count))


def when_all_passes(report: Report, options: tuple[str, ...]) -> tuple[str, str] | None:
    """The next step and its command. An archive has none, since it is ready to hand in."""
    if any(group.left_out for group in report.groups.values()):
        return "Grade the rest", grader(report.file, *options)
    if report.file.lower().endswith((".py", ".ipynb")):
        rubric = options[options.index("--rubric") :][:2] if "--rubric" in options else ()
        return "To hand it in", grader("pack", report.file, *rubric)
    return None


def run_file(file: str, is_local: bool) -> str:
    """It runs a Python file; others have no command. A file graded elsewhere is in a hand-out."""
    if not file.endswith(".py"):
        return ""
    if not is_local:
        return _command(IN_A_HANDOUT, os.path.basename(file))
    if not launcher().endswith(" -m"):
        return _command(launcher(), file)
    # As a module it finds the grader in the current folder, as `-m grader` did.
    parts = os.path.normpath(file).removesuffix(".py").split(os.sep)
    if all(part.isidentifier() for part in parts):
        return _command(launcher(), ".".join(parts))
    return _command(launcher().removesuffix(" -m"), file)


def _command(start: str, *words: str) -> str:
    return printable(" ".join([start, *map(_quoted, words)]))


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    is_plain = all(letter.isalnum() or letter in "._-:/\\" for letter in word)
    return word if is_plain else f'"{word}"'

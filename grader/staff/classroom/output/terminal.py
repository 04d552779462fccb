"""What a run prints."""

from __future__ import annotations

import shlex
from pathlib import Path

from grader.common.text import clip, plural, printable
from grader.staff.classroom.grades.outcome import Outcome
from grader.staff.classroom.store import layout


def print_outcome(outcome: Outcome, newly_graded: int, out: Path) -> None:
    """It ends with the steps that the TA takes next."""
    print(outcome.headline)
    print(f"Graded {plural(newly_graded, 'new file')}, with seed {outcome.seed}.")
    if outcome.changes:
        print(
            f"{plural(len(outcome.changes), 'score')} moved: {layout.CHANGES} says why. "
            "The earlier grades are kept, as the last grades.old-N.csv."
        )
    elif outcome.changes is not None:
        print("0 scores moved.")
    _print_looks(outcome)
    names = [name for name in layout.WRITTEN if name != layout.COPIES and (out / name).exists()]
    print(printable(f"In {out}: {', '.join(names)}"))
    if waiting := sum(grade.needs_marking for grade in outcome.grades):
        command = f"python -m grader review {shlex.quote(str(out))}"
        print()
        print(printable(f"{plural(waiting, 'student')} to mark by hand: {command}"))
    if outcome.upload_steps:
        print("\nTo upload, in this order:")
    for number, step in enumerate(outcome.upload_steps, start=1):
        print(f"  {number}. {printable(step)}")


def _print_looks(outcome: Outcome) -> None:
    lines = []
    for topic, found in outcome.topics.items():
        names = "; ".join(grade.student.name for grade, _ in found)
        lines.append(clip(f"{topic} ({len(found)}): {names}", 200))
    lines += [clip(notice, 400) for notice in outcome.notices]
    if lines:
        print(f"\nNeeds a look ({layout.SUMMARY} has it all):")
        for line in lines:
            print(f"  {printable(line)}")
        print()

"""The command line of `python -m grader sample`."""

from __future__ import annotations

import argparse
import shlex
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.text import printable
from grader.sandbox import confine
from grader.staff.classroom import command as class_command
from grader.staff.leaks import refuse_inside_handout
from grader.staff.review import command as review_command
from grader.staff.sample.course import DOWNLOAD, RUBRIC, WORKSHEET, course_files

MARK = ".sample"  # in the folder, so that no other one is taken for the sample's


def main(argv: list[str]) -> int:
    """Write what a TA would have after the deadline, and run `class` and `review` on it."""
    parser = argparse.ArgumentParser(
        prog="python -m grader sample",
        description="Grade a made-up class, and open its review page.",
    )
    add = parser.add_argument
    add(
        "--out", metavar="DIR", type=Path, default=Path("sample-class"), help="default: %(default)s"
    )
    add("--no-review", action="store_true", help="stop once it is graded")
    add("--no-browser", action="store_true", help="only print the address")
    args = parser.parse_args(argv)
    _write_course(args.out)

    results = str(args.out / "results")
    grading = [str(args.out / DOWNLOAD), "--out", results]
    grading += ["--rubric", str(args.out / RUBRIC), "--gradebook", str(args.out / WORKSHEET)]
    if confine.obstacle():
        grading.append("--unconfined")  # the sample's code is the kit's own
    _show("class", grading)
    code = class_command.main(grading)
    if code > 1:  # 1 only says that students wait for their marks
        return code
    if args.no_review:
        return 0
    _show("review", [results])
    return review_command.main([results, "--no-browser"] if args.no_browser else [results])


def _write_course(out: Path) -> None:
    """A second run keeps the marks, and any change to the rubric or the worksheet."""
    refuse_inside_handout(out)
    is_taken = out.is_file() or (out.is_dir() and any(out.iterdir()))
    if is_taken and not (out / MARK).exists():
        raise Refusal(f"{out} holds something other than the sample. Give --out a new folder.")
    files = course_files()
    if (out / DOWNLOAD).exists() and (out / DOWNLOAD).read_bytes() != files[DOWNLOAD]:
        raise Refusal(f"{out / DOWNLOAD} is not the sample's. Give --out a new folder.")
    for name, data in {MARK: b"", **files}.items():
        if not (out / name).exists():
            write_atomically(out / name, data)


def _show(command: str, arguments: list[str]) -> None:
    print(printable(f"$ python -m grader {command} {shlex.join(arguments)}"), flush=True)

"""`python -m grader FILE`: the student's command."""

from __future__ import annotations

import argparse
import os
import sys
import time
from collections.abc import Callable
from importlib import import_module

from grader.common.errors import Refusal
from grader.common.text import printable
from grader.engine.grading import Grader
from grader.engine.results import Report
from grader.engine.rubric import Rubric, load_rubric
from grader.engine.source import read_source
from grader.sandbox.launch import Launcher

FORMATS = {
    "text": "grader.report.text",
    "json": "grader.report.data",
    "html": "grader.report.html",
    "gradescope": "grader.report.gradescope",
    "vmchecker": "grader.report.vmchecker",
}
POLL_SECONDS = 0.02


def parser() -> argparse.ArgumentParser:
    """The options of grading one file."""
    parser = argparse.ArgumentParser(
        prog="python -m grader",
        description="Grade a solution of the homework, and show the first thing to fix.",
        epilog="For staff: python -m grader properties | class | handout | gradescope --help",
    )
    parser.add_argument("file", metavar="FILE", help="your solution")
    parser.add_argument("--only", type=str.lower, metavar="GROUP", help="grade one group of points")
    parser.add_argument("--seed", type=int, metavar="N", help="try other generated tables")
    parser.add_argument("--rubric", metavar="FILE", help="points, limits and tables, in TOML")
    parser.add_argument("--watch", action="store_true", help="grade again on each save")
    parser.add_argument("--format", type=str.lower, choices=FORMATS, default="text")
    parser.add_argument(
        "--show-staff-tables",
        action="store_true",
        help="for staff: show the rows of the rubric's staff-only tables",
    )
    return parser


def main(argv: list[str], launcher: Launcher) -> int:
    """0 when all that was graded passed, and 1 otherwise."""
    args = parser().parse_args(argv)
    renderer = import_module(FORMATS[args.format])  # now, while the worker is still starting
    try:
        source = read_source(args.file)
    except Refusal as refusal:
        if hasattr(renderer, "ungraded"):  # a platform shows nothing but its own format
            print(renderer.ungraded(printable(str(refusal))))
        raise
    rubric = load_rubric(args.rubric)
    if args.only and args.only not in rubric.points:
        raise Refusal(f"--only is {args.only}. Give one of: {', '.join(rubric.points)}.")
    seed = (rubric.seed or 0) if args.seed is None else args.seed
    grader = Grader(rubric, seed, launcher=launcher)
    if args.watch:
        _watch(grader, args)
    report = grader.grade(source, args.file, args.only)
    print(_render(report, args, rubric))
    return int(bool(report.failed))


def _render(report: Report, args: argparse.Namespace, rubric: Rubric) -> str:
    if not args.show_staff_tables:
        report = report.for_student()._replace(seed=report.seed)
    render: Callable[..., str] = import_module(FORMATS[args.format]).render
    if args.format == "text":
        return render(report, _options_to_repeat(args))
    if args.format == "vmchecker":
        return render(report, rubric.maximum)
    if args.format == "html":  # a page must not depend on the console's encoding
        return render(report).encode("ascii", "xmlcharrefreplace").decode()
    return render(report)


def _options_to_repeat(args: argparse.Namespace) -> tuple[str, ...]:
    options = []
    for option, value in (("--seed", args.seed), ("--rubric", args.rubric)):
        if value is not None:
            options += [option, str(value)]
    return tuple(options)


def _watch(grader: Grader, args: argparse.Namespace) -> None:
    """Runs until Ctrl-C."""
    graded = seen = _stamp(args.file)
    while True:
        try:
            report = grader.grade(read_source(args.file), args.file, args.only)
            text = _render(report, args, grader.rubric)
        except Refusal as refusal:
            print(printable(str(refusal)), file=sys.stderr)
        else:
            clear = "\x1b[2J\x1b[H" if sys.stdout.isatty() and os.name != "nt" else ""
            print(clear + text, flush=True)
        print("\nWatching for a save. Ctrl-C stops.\n", file=sys.stderr, flush=True)
        grader.launcher.warm_up()
        # An editor may empty or replace the file first, so wait until it has changed and settled.
        while (now := _stamp(args.file)) in (graded, None) or now != seen:
            seen = now
            time.sleep(POLL_SECONDS)
        graded = now


def _stamp(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino

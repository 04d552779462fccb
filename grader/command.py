"""`python -m grader FILE`: the student's command."""

import argparse
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.failures import tell
from grader.common.text import printable
from grader.engine.grading import Grader
from grader.engine.results import Report
from grader.engine.rubric import Rubric, load_rubric
from grader.engine.source import NothingToGrade, read_source
from grader.report import commands
from grader.sandbox.launch import Launcher

FORMATS = {
    "text": "grader.report.text",
    "json": "grader.report.data",
    "html": "grader.report.html",
    "gradescope": "grader.report.gradescope",
    "vmchecker": "grader.report.vmchecker",
}
POLL_SECONDS = 0.005


class Work(NamedTuple):
    """The code to grade, and the rubric of its homework."""

    source: str
    rubric: Rubric
    notes: tuple[str, ...] = ()  # on how the code was found


def parser() -> argparse.ArgumentParser:
    """The options of grading one file."""
    parser = argparse.ArgumentParser(
        prog=commands.grader(),
        usage="%(prog)s FILE [options]\n       %(prog)s pack FILE [--out ZIP]",
        description="Grade a solution of the homework, and show the first thing to fix.",
        epilog="`pack` writes the zip to hand in. The commands for staff are properties, class, "
        "review, sample, handout and gradescope, and each has its own --help.",
        formatter_class=partial(argparse.HelpFormatter, width=80),  # asking the terminal is slow
    )
    parser.add_argument("file", metavar="FILE", help="your solution, or a zip or notebook of it")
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
        work = _open(args)
    except Refusal as refusal:
        # A browser or a platform shows nothing but its own format.
        if args.format == "html":
            print(_for_any_console(renderer.refused(str(refusal))))
        elif isinstance(refusal, NothingToGrade) and hasattr(renderer, "ungraded"):
            print(renderer.ungraded(printable(str(refusal))))
        raise
    seed = (work.rubric.seed or 0) if args.seed is None else args.seed
    grader = Grader(work.rubric, seed, launcher=launcher)
    if args.watch:
        _watch(grader, args)
    report = _grade(grader, work, args)
    print(_render(report, work, args))
    if args.format == "html" and sys.stdout.isatty():
        tell("To see this page, add `> report.html` to the command, and open that file.")
    return int(bool(report.failed))


def _open(args: argparse.Namespace, loaded: Rubric | None = None) -> Work:
    """A rubric that is `loaded` already is not read again for a Python file."""
    if _needs_unpacking(args.file):
        from grader.intake.hand_in import open_hand_in  # too slow to load for a Python file

        rubric, choice, notes = open_hand_in(args.file, args.rubric)
        work = Work(choice.source, rubric, notes)
    else:
        work = Work(read_source(args.file), loaded or load_rubric(args.rubric, file=args.file))
    if args.only and args.only not in work.rubric.points:
        raise Refusal(f"--only is {args.only}. Give one of: {', '.join(work.rubric.points)}.")
    return work


def _needs_unpacking(path: str) -> bool:
    if path.endswith(".py"):
        return False
    from grader.intake.kinds import is_archive, is_notebook, is_other_archive

    return is_archive(path) or is_other_archive(path) or is_notebook(path)


def _grade(grader: Grader, work: Work, args: argparse.Namespace) -> Report:
    report = grader.grade(work.source, args.file, args.only)
    return report._replace(notes=report.notes + work.notes)


def _render(report: Report, work: Work, args: argparse.Namespace) -> str:
    if not args.show_staff_tables:
        report = report.for_student()._replace(seed=report.seed)
    render: Callable[..., str] = import_module(FORMATS[args.format]).render
    if args.format == "text":
        return render(report, _options_to_repeat(args))
    if args.format == "vmchecker":
        return render(report, work.rubric.maximum)
    if args.format == "html":
        page = render(report, source=work.source, options=_options_to_repeat(args))
        return _for_any_console(page)
    return render(report)


def _for_any_console(page: str) -> str:
    """A page must not depend on the console's encoding."""
    return page.encode("ascii", "xmlcharrefreplace").decode()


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
            work = _open(args, grader.rubric)
            text = _render(_grade(grader, work, args), work, args)
        except Refusal as refusal:
            tell(str(refusal))
        else:
            clear = "\x1b[2J\x1b[H" if sys.stdout.isatty() and os.name != "nt" else ""
            print(clear + text, flush=True)
        tell("\nWatching for a save. Ctrl-C stops.\n")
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

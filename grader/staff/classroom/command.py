"""The command line of `python -m grader class`, and the order of its steps."""

from __future__ import annotations

import argparse
import os
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.text import clip, plural, printable
from grader.engine.rubric import Rubric, load_rubric
from grader.sandbox import confine
from grader.staff.classroom import output
from grader.staff.classroom.adjustments import read_adjustments
from grader.staff.classroom.download import Download, open_download
from grader.staff.classroom.gradebook import read_gradebook
from grader.staff.classroom.pool import Pool
from grader.staff.classroom.results import fingerprint
from grader.staff.classroom.roster import directory, enrol
from grader.staff.classroom.rows import ABSENT, Row
from grader.staff.classroom.run import Found, grade_class
from grader.staff.classroom.settings import FILES, Settings, recall, remember
from grader.staff.classroom.store import Store, open_store
from grader.staff.classroom.summary import by_topic, headline, summary
from grader.staff.classroom.timing import time_class
from grader.staff.classroom.upload import Upload, fill, full_marks
from grader.staff.expected import expected_from_students

MAX_JOBS = 60  # Windows waits on no more pipes at once


def _jobs(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_JOBS):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MAX_JOBS}, not {text!r}")
    return int(text)


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, MAX_JOBS)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m grader class",
        description="Grade a Moodle or Canvas download, or a folder of repositories or files.",
        epilog="DIR remembers the seed, the rubric, the three CSV files and the column, so a "
        "regrade needs none of them again. Give `none` in place of a file to stop using it.",
    )
    add = parser.add_argument
    add("download", metavar="ZIP_OR_FOLDER", type=Path)
    add("--out", metavar="DIR", type=Path, required=True, help="the folder for the results")
    add("--rubric", metavar="FILE", help="points, limits, tables and dates")
    add("--gradebook", metavar="CSV", help="a Moodle worksheet or Canvas export to fill in")
    add("--column", metavar="TITLE", help="the gradebook's column to fill, if it has several")
    add("--times", metavar="CSV", help="columns: student, submitted")
    add("--adjustments", metavar="CSV", help="columns: student, points, reason")
    add("--seed", metavar="N", type=int, help="default: DIR's, else the rubric's, else a new one")
    add("--jobs", metavar="N", type=_jobs, default=_cores(), help="default: one for each core")
    add("--unconfined", action="store_true", help="go on where the system cannot confine code")
    return parser


def main(argv: list[str]) -> int:
    """0 when every submission has its score, 1 when some wait for a person, 3 after a fault."""
    args = _parser().parse_args(argv)
    obstacle = confine.obstacle()
    if obstacle and not args.unconfined:
        raise Refusal(
            f"This system cannot confine students' code: {obstacle.rstrip('.')}. Run it in a "
            "Linux container, or add --unconfined to let their code reach your files and network."
        )
    named = [Path(value) for name in FILES if (value := getattr(args, name))]
    output.check_folder(args.out, args.download, named)
    if not args.download.exists():
        raise Refusal(f"{args.download} does not exist. Check the path.")
    with open_store(args.out) as store:
        settings = recall(args, store)
        for words in settings.repeated:
            print(printable(f"As before: {words}"))
        rubric = load_rubric(settings.paths.get("rubric"))
        with open_download(args.download, [args.out, *settings.paths.values()]) as download:
            rows = _grade(args, settings, rubric, download, store, confined=obstacle is None)
    if faults := [row for row in rows if row.fault]:
        first = printable(f"{faults[0].student.name}: {faults[0].fault}")
        what = plural(len(faults), "file")
        print(f"The grader itself failed on {what}; run it again. {first}", file=sys.stderr)
        return 3
    booked = "gradebook" in settings.paths
    handed_in = (row for row in rows if row.status != ABSENT)
    return int(any(row.score is None or (booked and not row.student.seat) for row in handed_in))


def _grade(
    args: argparse.Namespace,
    settings: Settings,
    rubric: Rubric,
    download: Download,
    store: Store,
    confined: bool,
) -> list[Row]:
    # Every file of the TA's is read first, so that a slip in one is refused at once.
    paths, most = settings.paths, sum(rubric.points.values())
    column = settings.given.get("column", "")
    book = read_gradebook(paths["gradebook"], column) if "gradebook" in paths else None
    students = enrol(download.submissions, book)
    people = directory(students)
    listed = paths.get("adjustments")
    adjustments = read_adjustments(listed, people, most) if listed else {}
    timings, notices = time_class(students, people, rubric.late, book, paths.get("times"))
    seeds = (args.seed, store.fact("seed"), rubric.seed, secrets.randbelow(10**15))
    seed = next(one for one in seeds if one is not None)
    store.record("seed", seed)
    if args.seed is None and rubric.seed not in (None, seed):
        notices.append("The folder's seed was kept, not the rubric's. Give --seed to change it.")
    remember(settings, args.out, store)

    with Pool(rubric, seed) as pool, _progress(len(students)) as advance:
        setup = fingerprint(rubric, seed, confined)
        expected = expected_from_students(rubric.homework)
        run = grade_class(students, adjustments, setup, expected, store, pool, args.jobs, advance)

    earlier = output.shown_keys(store)
    rows = []
    for student in students:
        found, result, fault = run.found[student.name], None, ""
        if isinstance(found, Found):
            fault = run.faults.get(found.key, "")
            result = store.result(earlier.get(student.key, "") if fault else found.key)
        own, timing = adjustments.get(student.name, ()), timings.get(student.name)
        rows.append(Row(student, found, result, fault, own, timing, rubric.late.due is not None))

    if download.strays:
        notices.append(f"Not taken for any student's: {', '.join(download.strays)}.")
    if not confined:
        notices.append("Students' code ran unconfined.")
    upload = fill(book, rows, rubric.points) if book else Upload(None, rows)
    notices += upload.notices
    full = full_marks(rubric.points)
    notices += output.write_results(args.out, store, upload.rows, upload.text, full)
    write_atomically(args.out / output.SUMMARY, summary(upload.rows, notices, seed, most))

    print(headline(rows))
    print(f"Graded {plural(run.fresh, 'new file')}, with seed {seed}.")
    _print_looks(upload.rows, notices)
    written = [output.GRADES, *([output.GRADEBOOK] if book else []), "feedback", output.SUMMARY]
    print(printable(f"In {args.out}: {', '.join(written)}"))
    return rows


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], object]]:
    from tqdm import tqdm

    # In a log, a line every few seconds; and nothing for a run that is over at once.
    pause = 0.1 if sys.stderr.isatty() else 5.0
    with tqdm(total=total, unit="student", mininterval=pause, miniters=1, delay=pause) as bar:
        yield bar.update


def _print_looks(rows: Sequence[Row], notices: Sequence[str]) -> None:
    lines = [
        f"{topic} ({len(found)}): {'; '.join(row.student.name for row, _ in found)}"
        for topic, found in by_topic(rows).items()
    ]
    if lines or notices:
        print(f"\nNeeds a look ({output.SUMMARY} has it all):")
        for line in [*(clip(line, 200) for line in lines), *(clip(one, 400) for one in notices)]:
            print(f"  {printable(line)}")
        print()

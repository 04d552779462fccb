"""The command line of `python -m grader class`, and its exit code."""

from __future__ import annotations

import argparse
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.failures import FAILED, tell
from grader.common.text import plural
from grader.sandbox import confine
from grader.staff.classroom.grades.grade import WAITS_FOR_MARKS, Grade
from grader.staff.classroom.grades.outcome import Outcome
from grader.staff.classroom.output.folder import check_folder
from grader.staff.classroom.run import run_class
from grader.staff.classroom.store.database import open_store
from grader.staff.confinement import UNCONFINED_HELP, refuse_unconfined
from grader.staff.processes import cores, job_count


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m grader class",
        description="Grade a platform's download, or a folder of repositories or files.",
        epilog="DIR remembers the seed, the rubric, the CSV files, the column and --against, so "
        "a regrade needs none of them again. Give `none` in place of a file to stop using it.",
    )
    add = parser.add_argument
    add("download", metavar="ZIP_OR_FOLDER", type=Path)
    add("--out", metavar="DIR", type=Path, required=True, help="the folder for the results")
    add("--rubric", metavar="FILE", help="points, limits, tables and dates")
    add("--gradebook", metavar="CSV", help="a Moodle worksheet or Canvas export to fill in")
    add("--column", metavar="TITLE", help="the gradebook's column to fill, if it has several")
    add("--times", metavar="CSV", help="columns: student, submitted")
    add("--teams", metavar="CSV", help="columns: student, team")
    add(
        "--adjustments",
        metavar="CSV",
        action="append",
        default=[],
        help="columns: student, reason, and any of points, score and file; sheets add up",
    )
    add(
        "--against",
        metavar="DOWNLOAD",
        action="append",
        default=[],
        help="another class, such as last year's, to look for copies in; these add up",
    )
    add("--seed", metavar="N", type=int, help="default: DIR's, else the rubric's, else a new one")
    add("--jobs", metavar="N", type=job_count, default=cores(), help="default: one for each core")
    add("--unconfined", action="store_true", help=UNCONFINED_HELP)
    return parser


def main(argv: list[str]) -> int:
    """0 when every submission has its score, 1 when some wait for a person, 3 after a fault."""
    args = _parser().parse_args(argv)
    if not args.unconfined:
        refuse_unconfined()
    named = [args.rubric, args.gradebook, args.times, args.teams, *args.adjustments]
    check_folder(args.out, args.download, [Path(name) for name in named if name])
    if not args.download.exists():
        raise Refusal(f"{args.download} does not exist. Check the path.")
    with open_store(args.out) as store:
        return _exit_code(run_class(args, store, confined=confine.obstacle() is None))


def _exit_code(outcome: Outcome) -> int:
    if faults := [grade for grade in outcome.grades if grade.fault]:
        first = f"{faults[0].student.name}: {faults[0].fault}"
        tell(f"The grader itself failed on {plural(len(faults), 'file')}; run it again. {first}")
        return FAILED
    return int(any(map(_waits_for_a_person, outcome.grades)))


def _waits_for_a_person(grade: Grade) -> bool:
    row = grade.student.row
    if grade.status == "no submission" or (row and row.closed == "excused"):
        return False
    if grade.status in WAITS_FOR_MARKS:
        return True
    return (grade.entered if grade.course.book else grade.score) is None

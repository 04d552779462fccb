"""Writing the autograder's zip."""

from __future__ import annotations

import argparse
import secrets
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.text import printable
from grader.engine.rubric import Rubric, load_rubric
from grader.staff import bundle
from grader.staff.leaks import refuse_inside_handout

SCRIPTS = ("setup.sh", "run_autograder")
STAFF_CODE = (
    "grader/staff/__init__.py",
    "grader/staff/lateness.py",
    "grader/staff/gradescope/__init__.py",
    "grader/staff/gradescope/autograde.py",
)
MAX_MEMORY_MB = 640  # of the container's 768


def main(argv: list[str]) -> int:
    """Write the zip, and say how to set up the assignment."""
    parser = argparse.ArgumentParser(
        prog="python -m grader gradescope", description="Write an autograder, ready to upload."
    )
    parser.add_argument("--out", required=True, type=Path, metavar="ZIP")
    parser.add_argument("--rubric", metavar="FILE", help="the course's points, dates and tables")
    parser.add_argument("--seed", type=int, metavar="N", help="default: the rubric's, or a new one")
    args = parser.parse_args(argv)
    rubric = load_rubric(args.rubric)
    refuse_inside_handout(args.out)
    if args.out.suffix.lower() != ".zip":
        raise Refusal(f"--out is {args.out}. Give a name that ends in .zip.")
    if rubric.limits.memory_mb > MAX_MEMORY_MB:
        raise Refusal(
            f"{args.rubric}: limits.memory_mb is {rubric.limits.memory_mb:g}, which does not fit "
            f"Gradescope's 768 MB. Give at most {MAX_MEMORY_MB}."
        )
    seed = rubric.seed if args.seed is None else args.seed
    if seed is None:
        seed = secrets.randbelow(10**12)
    write_atomically(args.out, bundle.zipped(_files(rubric._replace(seed=seed)), programs=SCRIPTS))
    points = f"set its points to {rubric.automatic_marks:g}"
    if rubric.manual:
        questions = ", ".join(f"{name} ({worth:g})" for name, worth in rubric.manual.items())
        points += f". Enable manual grading there, with the questions {questions}"
    print(printable(f"Upload {args.out} as the autograder, and {points}."))
    print(f"It grades with --seed {seed}. Keep the zip and the seed from students.")
    return 0


def _files(rubric: Rubric) -> bundle.Files:
    files = bundle.code([*bundle.student_code(rubric.homework.name), *STAFF_CODE])
    for name in SCRIPTS:
        # A checkout on Windows may have given the scripts CRLF, which bash cannot run.
        script = (Path(__file__).with_name("files") / name).read_bytes()
        files[name] = script.replace(b"\r\n", b"\n")
    return files | bundle.course(rubric) | bundle.requirements("py7zr>=1.1", "tzdata")

"""`python -m grader properties FILE_OR_DOWNLOAD`."""

from __future__ import annotations

import argparse
import json
import secrets
from collections.abc import Iterable
from pathlib import Path

from grader.common.errors import Refusal
from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.engine.source import read_source
from grader.intake.kinds import is_archive
from grader.staff.confinement import UNCONFINED_HELP, refuse_unconfined
from grader.staff.processes import cores, job_count
from grader.staff.properties import showing
from grader.staff.properties.checker import Checker
from grader.staff.properties.whole_class import check_class

FORMAT = 1
MAX_EXAMPLES = 100_000


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m grader properties",
        description="Try the homework's laws on one file or a whole class, with Hypothesis.",
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE_OR_DOWNLOAD", help="a solution, or what `class` takes")
    add("--examples", type=int, default=100, metavar="N", help="for each law")
    add("--seed", type=int, metavar="N", help="repeat an earlier run")
    add("--rubric", metavar="FILE", help="the homework, its variant and the limits for each call")
    add("--format", type=str.lower, choices=("text", "json"), default="text")
    add("--jobs", type=job_count, default=cores(), metavar="N", help="default: one for each core")
    add("--unconfined", action="store_true", help=UNCONFINED_HELP)
    return parser


def main(argv: list[str]) -> int:
    """0 if every law held for every file, else 1."""
    args = _parser().parse_args(argv)
    if not 1 <= args.examples <= MAX_EXAMPLES:
        raise Refusal(f"--examples is {args.examples}. Give a number from 1 to {MAX_EXAMPLES}.")
    if args.seed is None:
        args.seed = secrets.randbelow(10**6)
    if not args.unconfined:
        refuse_unconfined()
    is_download = args.file.is_dir() or is_archive(args.file.name)
    all_held = _try_on_class(args) if is_download else _try_on_file(args)
    return 0 if all_held else 1


def _try_on_file(args: argparse.Namespace) -> bool:
    source, rubric = read_source(args.file), load_rubric(args.rubric, args.file)
    with Grader(rubric, args.seed) as grader:
        outcomes = Checker(grader, args.examples).check(source)
    _print(args, showing.file_lines(outcomes), laws=list(map(showing.outcome_data, outcomes)))
    return all(outcome.status == "held" for outcome in outcomes)


def _try_on_class(args: argparse.Namespace) -> bool:
    results = check_class(args.file, load_rubric(args.rubric), args.examples, args.seed, args.jobs)
    _print(args, showing.class_lines(results), students=list(map(showing.result_data, results)))
    return all(result.all_held for result in results)


def _print(args: argparse.Namespace, lines: Iterable[str], **data: object) -> None:
    if args.format == "json":
        print(json.dumps({"format": FORMAT, "seed": args.seed, "examples": args.examples, **data}))
    else:
        print("\n".join(lines), end=" ")
        print(f"To repeat this run: --seed {args.seed} --examples {args.examples}")

"""`python -m grader properties FILE`."""

from __future__ import annotations

import argparse
import json
import secrets

from grader.common.errors import Refusal
from grader.report import text, wording
from grader.report.data import table_data
from grader.staff.confinement import UNCONFINED_HELP
from grader.staff.properties.laws import load_laws
from grader.staff.properties.search import Outcome, try_laws
from grader.staff.properties.submission import open_submission

FORMAT = 1
MAX_EXAMPLES = 100_000


def main(argv: list[str]) -> int:
    """0 if every law held, else 1."""
    parser = argparse.ArgumentParser(
        prog="python -m grader properties",
        description="Try the laws of entropy, gain and trees on a submission, with Hypothesis.",
    )
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--examples", type=int, default=100, metavar="N", help="for each law")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat an earlier run")
    parser.add_argument("--rubric", metavar="FILE", help="the limits for each call")
    parser.add_argument("--format", type=str.lower, choices=("text", "json"), default="text")
    parser.add_argument("--unconfined", action="store_true", help=UNCONFINED_HELP)
    args = parser.parse_args(argv)
    if not 1 <= args.examples <= MAX_EXAMPLES:
        raise Refusal(f"--examples is {args.examples}. Give a number from 1 to {MAX_EXAMPLES}.")
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    outcomes = []
    with open_submission(args.file, args.rubric, args.unconfined) as code:
        for outcome in try_laws(code, load_laws(code.rubric, args.examples, seed)):
            outcomes.append(outcome)
            if args.format == "text":
                print(_text(outcome), flush=True)
    held = sum(outcome.status == "held" for outcome in outcomes)
    if args.format == "json":
        run = {"format": FORMAT, "seed": seed, "examples": args.examples}
        print(json.dumps({**run, "laws": list(map(_data, outcomes))}))
    else:
        print(f"\n{held} of {len(outcomes)} laws held. To repeat this run:", end=" ")
        print(f"--seed {seed} --examples {args.examples}")
    return int(held < len(outcomes))


def _text(outcome: Outcome) -> str:
    lines = [f"{outcome.status:<12}{outcome.law}"]
    if outcome.table:
        said = (*wording.unseen(outcome.table), outcome.message)
        lines += ["", *text.grid(outcome.table), *(x for one in said for x in text.wrap(one)), ""]
    return "\n".join(lines)


def _data(outcome: Outcome) -> dict[str, object]:
    example = outcome.table and table_data(outcome.table)
    return {
        "law": outcome.law,
        "status": outcome.status,
        "message": outcome.message,
        "counterexample": example,
    }

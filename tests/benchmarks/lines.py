"""How often the line shown is the faulty one: `python run.py tests.benchmarks.lines FOLDER...`.

A folder holds `right/`, `wrong/` and `notes.json`, which gives each wrong file its twin and faults:

    {"w001.py": {"twin": "r03.py", "faults": ["The gain forgets the weights."]}}
"""

import argparse
import gc
import json
import re
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple
from unittest.mock import patch

from grader.engine.grading import Grader
from grader.engine.lines.finder import LineFinder
from grader.engine.listing import Listing, bound_by
from grader.engine.results import STYLE
from grader.engine.rubric import load_rubric


class Result(NamedTuple):
    file: str
    faults: list[str]  # in the writer's words
    faulty: list[int]
    shown: list[int]  # in the report's order
    names: list[str]
    seconds: float  # spent in the search

    @property
    def starts_with_a_true_line(self):
        return bool(self.shown) and self.shown[0] in self.faulty

    @property
    def false_lines(self):
        return [line for line in self.shown if line not in self.faulty]


def faulty_lines(wrong, twin):
    """The lines that differ, those on each side of a gap, and those that use a name now missing."""
    numbers, lines = zip(*_written(wrong), strict=True)
    right = [line for _, line in _written(twin)]
    faulty = set()
    for change, _, _, start, end in SequenceMatcher(None, right, lines, False).get_opcodes():
        if change == "delete":
            faulty.update(numbers[max(0, start - 1) : start + 1])
        elif change != "equal":
            faulty.update(numbers[start:end])
    missing = _defined(twin) - _defined(wrong)
    faulty.update(n for n, line in _written(wrong) if missing & set(re.findall(r"\w+", line)))
    return sorted(faulty)


def _written(source):
    return [(number, line) for number, line in enumerate(source.split("\n"), 1) if line.strip()]


def _defined(source):
    return {name for statement in Listing(source, ()).statements for name in bound_by(statement)}


def result_of(grader, folder, name, note):
    wrong = (folder / "wrong" / name).read_text(encoding="utf-8")
    twin = (folder / "right" / note["twin"]).read_text(encoding="utf-8")
    search, times = LineFinder.search, []

    def timed_search(*args):
        start = perf_counter()
        found = search(*args)
        times.append(perf_counter() - start)
        return found

    gc.collect()  # the command starts with no garbage from earlier files
    with patch.object(LineFinder, "search", timed_search):
        report = grader.grade(wrong, name)
    explanations = [one for one, checks in report.explanations if checks[0].group != STYLE]
    return Result(
        file=f"{folder.name}/{name}",
        faults=note["faults"],
        faulty=faulty_lines(wrong, twin),
        shown=list(dict.fromkeys(one.line for one in explanations if one.line)),
        names=[one.mistake.id for one in explanations if one.mistake],
        seconds=sum(times),
    )


def figures(results):
    one = [result for result in results if len(result.faults) == 1]
    several = [result for result in results if len(result.faults) > 1]
    for what, among in (("One fault", one), ("Several faults", several)):
        true = sum(result.starts_with_a_true_line for result in among)
        yield f"{what}: the first line is true", _share(true, len(among))
    helped = sum(result.starts_with_a_true_line or bool(result.names) for result in results)
    yield "That, or a name", _share(helped, len(results))
    false = sum(len(result.false_lines) for result in results)
    yield "False lines", _share(false, sum(len(result.shown) for result in results))
    seconds = [result.seconds for result in results]
    yield "The search", f"{median(seconds):.3f} s at the median, {max(seconds):.2f} s at worst"


def _share(count, total):
    return f"{count} of {total}, or {count / max(1, total):.1%}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.lines", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rubric", help="for a homework other than ID3")
    parser.add_argument("--out", type=Path, help="a JSON file, to read the names against the notes")
    args = parser.parse_args()
    gc.set_threshold(100_000)  # as the command does
    results = []
    with Grader(load_rubric(args.rubric), 0, many=True) as grader:
        for folder in args.folders:
            notes = json.loads((folder / "notes.json").read_text(encoding="utf-8"))
            results += [result_of(grader, folder, name, note) for name, note in notes.items()]
    for what, figure in figures(results):
        print(f"{what}: {figure}")
    if args.out:
        args.out.write_text(json.dumps([one._asdict() for one in results]), encoding="utf-8")


if __name__ == "__main__":
    main()

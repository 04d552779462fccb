"""The copy detector's time and recall. docs/copies.md has the method.

Recall needs Refactory's data.zip, unpacked so that DATA/refactory/question_2 exists, and
`pip install copydetect python-minifier`. `python -m tests.benchmarks.copies DATA` prints all.
"""

import io
import random
import sys
import time
from itertools import combinations
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from grader.staff.copies.fingerprints import Starter, fingerprint
from grader.staff.copies.ranking import rank
from grader.staff.copies.search import File, Similarity
from tests.benchmarks.hiding import STEPS, hidden
from tests.samples import MODEL
from tests.staff.copies.disguises import STAGES, disguise
from tests.staff.copies.solutions import GIVEN

SECONDS_ALLOWED = {300: 1, 2_000: 5}
TARGET_STAGE = "variables moved"
MINIFIED = "python-minifier alone"
COPIES = 40
QUESTIONS = {
    2: ["unique_day", "unique_month", "contains_unique_day"],
    4: ["sort_age"],
    5: ["top_k"],
}
REQUIRED = {name for names in QUESTIONS.values() for name in names}
STUBS = "".join(f"def {name}():\n    pass\n" for name in sorted(REQUIRED))


class Recall(NamedTuple):
    """Percentages of the copies."""

    closest: float  # whose closest file is their source
    clear: float  # that are more like their source than any false pair is alike


def ranking_of(sources, starter):
    return rank({name: fingerprint(source, starter) for name, source in sources.items()}, {})


def seconds_for(size):
    """CPU time for a class of look-alikes of the model answer, with nothing stored."""
    variants = [disguise(MODEL, GIVEN.names, "loops rewritten", seed) for seed in range(100)]
    sources = {str(number): variants[number % 100] for number in range(size)}
    start = time.process_time()
    ranking_of(sources, GIVEN)
    return time.process_time() - start


def distinct_solutions(folder):
    """The data holds resubmissions: drop a file that shares half its lines with an earlier one."""
    kept, earlier = [], []
    for path in sorted(folder.glob("*.py")):
        source = path.read_text(encoding="utf-8")
        lines = {"".join(line.partition("#")[0].split()) for line in source.splitlines()}
        lines = {line for line in lines if line and not line.startswith("def")}
        if lines and all(len(lines & other) < len(lines | other) / 2 for other in earlier):
            kept.append(source)
        earlier.append(lines)
    return kept


def real_class(data, questions, seed):
    """Files that join one solution to each question. No solution is used twice."""
    columns = []
    chance = random.Random(seed)
    for question in questions:
        solutions = distinct_solutions(data / f"refactory/question_{question}/code/correct")
        chance.shuffle(solutions)
        columns.append(solutions)
    return {str(n): "\n".join(parts) for n, parts in enumerate(zip(*columns, strict=False))}


def with_copies(honest, stage):
    copies = {}
    for name in list(honest)[:COPIES]:
        if stage == MINIFIED:
            from python_minifier import minify

            copy = minify(honest[name], rename_globals=True, preserve_globals=sorted(REQUIRED))
        elif stage in STEPS:
            steps = list(STEPS).index(stage) + 1
            copy = hidden(honest[name], steps, random.Random(name), REQUIRED)
        else:
            copy = disguise(honest[name], REQUIRED, stage, seed=honest[name])
        copies[f"copy of {name}"] = copy
    return honest | copies


def is_true_pair(one, other):
    return one.removeprefix("copy of ") == other.removeprefix("copy of ")


def recall(similarities):
    """From the similarity of every pair of names. A tie with another file is a miss."""
    false = {pair: value for pair, value in similarities.items() if not is_true_pair(*pair)}
    highest_false = max(false.values())
    closest = clear = 0
    for (source, copy), value in similarities.items():
        if is_true_pair(source, copy):
            closest += value > max(false[pair] for pair in false if copy in pair)
            clear += value > highest_false
    return Recall(100 * closest / COPIES, 100 * clear / COPIES)


def our_recall(sources):
    starter = Starter(STUBS)
    files = [
        File(name, False, "", fingerprint(source, starter).shapes())
        for name, source in sources.items()
    ]
    between = Similarity(files).between
    return recall({(a.name, b.name): between(a, b) for a, b in combinations(files, 2)})


def copydetect_recall(sources):
    """It gives a share for each side of a pair. It gets the best of three ways to join them."""
    from copydetect import CodeFingerprint, compare_files

    prints = {
        name: CodeFingerprint(name, 25, 1, language="python", fp=io.StringIO(source))
        for name, source in sources.items()
    }
    shares = {(a, b): compare_files(prints[a], prints[b])[1] for a, b in combinations(sources, 2)}
    results = []
    for join in (min, max, sum):
        results.append(recall({pair: join(both) for pair, both in shares.items()}))
    return Recall(max(one.closest for one in results), max(one.clear for one in results))


def measure(data, quick):
    """Where a target is a fixed figure, that figure stands in the peer's column."""
    for size, allowed in SECONDS_ALLOWED.items():
        if size == 300 or not quick:
            yield f"Copies among {size} files, s, beside the limit", seconds_for(size), allowed, 1
    if data is None or not (data / "refactory").is_dir():
        return
    sources = with_copies(real_class(data, QUESTIONS, seed=1), TARGET_STAGE)
    ours = our_recall(sources)
    yield "Copies not closest to their source, %, beside the limit", 100 - ours.closest, 5, 1
    yield "Copies below a false pair, %, beside the limit", 100 - ours.clear, 10, 1
    if not quick:
        peer = copydetect_recall(sources)
        yield "Copies below a false pair, %, copydetect", 100 - ours.clear, 100 - peer.clear, 0.5


def print_recall(data, questions, seeds):
    classes = [real_class(data, questions, seed) for seed in seeds]
    print(f"\nQuestions {questions}: {len(classes)} classes of {len(classes[0])} + {COPIES} copies")
    print("| Disguise | Closest | Clear | Stand out | False pairs | Peer closest | Peer clear |")
    for stage in [*STEPS, MINIFIED, *list(STAGES)[-2:]]:
        rows = []
        for honest in classes:
            sources = with_copies(honest, stage)
            ranking = ranking_of(sources, Starter(STUBS))
            true = sum(is_true_pair(pair.student, pair.other) for pair in ranking.standing_out)
            false = len(ranking.standing_out) - true
            peer = copydetect_recall(sources)
            rows.append([*our_recall(sources), 100 * true / COPIES, false, *peer])
        means = " | ".join(f"{mean(column):.1f}" for column in zip(*rows, strict=True))
        print(f"| {stage} | {means} |", flush=True)


if __name__ == "__main__":
    print_recall(Path(sys.argv[1]), list(QUESTIONS), seeds=[1, 2, 3])
    print_recall(Path(sys.argv[1]), [2], seeds=[1])

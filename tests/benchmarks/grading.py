"""The grader's commands beside plain pytest. Times are medians, in seconds, of alternating runs."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from io import StringIO
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import psutil

from grader import kit
from grader.engine.rubric import load_rubric
from grader.rules.measures import counts, entropy, gains, greatest
from grader.rules.survey import survey
from tests.benchmarks import peers
from tests.homeworks.pruning.solutions import MODEL as PRUNING
from tests.samples import MODEL, RIGHT, WRONG

JOBS = 2
CORRECT = [RIGHT[name] for name in ("model", "last-of-tied", "plain-classes", "persistent-append")]


def plain(source):
    """Without grader.kit, which the peer should not have to load."""
    lines = source.partition("\nfunctions = ")[0].split("\n")
    return "\n".join(line for line in lines if not line.startswith("from grader.kit"))


def timed(action, *args):
    start = time.perf_counter()
    action(*args)
    return time.perf_counter() - start


def side_by_side(ours, peer, inputs):
    pairs = [(timed(ours, one), timed(peer, one)) for one in inputs]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


class Desk:
    """A scratch folder with the peers' files in it."""

    def __init__(self, folder):
        self.folder = Path(folder)
        expected = {}
        for table in load_rubric().public:
            scores = gains(table.rows, range(len(table.attributes)))
            roots = [table.names[column] for column in greatest(scores)]
            known = (entropy(counts(table.rows)), scores[0], roots, set(survey(table).heights))
            expected[table.name] = (list(map(tuple, table.columns)), table.rows, *known)
        self.save("test_fixed.py", peers.FIXED_CHECKS.format(tables=expected))
        self.save("test_laws.py", peers.LAWS_IN_PROCESS)

    def save(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def start(self, *args, **env):
        return subprocess.Popen(
            [sys.executable, "-m", *map(str, args)],
            cwd=self.folder,
            env={**os.environ, **env},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def run(self, *args, **env):
        process = self.start(*args, **env)
        output = process.communicate()[0]
        assert process.returncode in (0, 1), (args, output)
        return process.returncode

    def grade(self, path):
        return self.run("grader", path)

    def pytest(self, path, file="test_fixed.py"):
        return self.run(
            "pytest", "-q", file, SUBMISSION=str(path), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"
        )

    def roster(self, name, sources, size):
        numbered = enumerate(islice(cycle(sources), size))
        return [
            self.save(f"{name}/s{n}/decision_tree_create.py", f"{plain(s)}\n# {n}\n")
            for n, s in numbered
        ]

    def grade_class(self, name):
        """Seconds, and the peak memory of all its processes in MB."""
        start, peak = time.perf_counter(), 0
        process = self.start("grader", "class", name, "--out", f"{name}-out", "--jobs", JOBS)
        while True:
            try:
                process.communicate(timeout=0.5)
                return time.perf_counter() - start, peak / 1e6
            except subprocess.TimeoutExpired:
                peak = max(peak, _memory(process.pid))


def _memory(pid):
    try:
        top = psutil.Process(pid)
        return sum(one.memory_info().rss for one in (top, *top.children(recursive=True)))
    except psutil.Error:  # a worker ended while it was being measured
        return 0


def single_files(desk, repeats):
    right, wrong = desk.roster("r", CORRECT, repeats), desk.roster("w", WRONG.values(), len(WRONG))
    assert desk.grade(right[0]) == desk.pytest(right[0]) == 0
    yield "a correct file / pytest", *side_by_side(desk.grade, desk.pytest, right), 0.4
    pairs = [(timed(desk.grade, path), timed(desk.pytest, path)) for path in wrong]
    yield (
        f"a wrong file, median of {len(pairs)} mistakes / pytest",
        *map(median, zip(*pairs, strict=True)),
        1,
    )
    yield "a wrong file, the slowest of them / the limit", max(pairs)[0], 1.5, 1
    pruning = desk.save("decision_tree_prune.py", PRUNING)
    times = side_by_side(lambda _: desk.grade(pruning), desk.pytest, right)
    yield "a correct file of the second homework / the same pytest", *times, 1
    desk.save("r/s0/README.md", "My nodes are named tuples.")
    times = side_by_side(lambda _: desk.run("grader", "pack", right[0]), desk.pytest, right[:5])
    yield "`pack` / pytest", *times, 1
    with desk.start("grader", right[0], "--watch", "--format", "json") as watch:
        watch.stdout.readline()

        def save(path):
            right[0].write_text(f"{plain(MODEL)}\n# {time.time()}\n", encoding="utf-8")
            watch.stdout.readline()

        times = side_by_side(save, desk.grade, right)
        watch.kill()
    yield "`--watch`, save to report / a fresh run", *times, 0.5
    laws = (
        lambda path: desk.run("grader", "properties", path),
        lambda path: desk.pytest(path, "test_laws.py"),
    )
    assert [run(right[0]) for run in laws] == [0, 0]
    yield "`properties` / its laws in-process under pytest", *side_by_side(*laws, right[:3]), 1.25
    for name, out in (("handout", "handout"), ("gradescope", "a.zip")):
        times = side_by_side(
            lambda _, n=name, o=out: desk.run("grader", n, "--out", o), desk.pytest, right[:5]
        )
        yield f"`{name}` / pytest", *times, 1


def from_python(desk, repeats):
    from grader.engine.grading import Grader
    from reference import decision_tree_create as model

    [path] = desk.roster("p", CORRECT, 1)
    with Grader(load_rubric(), 0, many=True) as grader:
        times = side_by_side(
            lambda _: grader.grade(plain(MODEL), "a.py"), desk.pytest, [path] * repeats
        )
    yield "`Grader.grade` / pytest", *times, 0.5

    def perform(_):
        with redirect_stdout(StringIO()):
            for name in ("food-small", "food-big", "objects", "weather", "bonus"):
                kit.perform_test(model, name, model.create_tree)

    yield (
        "`kit.perform_test`, five tables / pytest",
        *side_by_side(perform, desk.pytest, [path] * repeats),
        0.5,
    )


def classes(desk, size):
    first = {}
    for name, sources, target in (("correct", CORRECT, 0.2), ("wrong", WRONG.values(), 0.6)):
        files = desk.roster(name, sources, size)
        first[name] = desk.grade_class(name)
        with ThreadPoolExecutor(JOBS) as pool:
            peer = timed(lambda paths=files: list(pool.map(desk.pytest, paths)))
        yield (
            f"`class`, {size} {name} files / pytest on each, {JOBS} at a time",
            first[name][0],
            peer,
            target,
        )
    seconds, memory = first["correct"]
    yield "`class`, unchanged / the first run", desk.grade_class("correct")[0], seconds, 0.1
    desk.roster("large", CORRECT, 10 * size)
    large = desk.grade_class("large")
    yield (
        f"`class`, a tenth of the time for {10 * size} files / {size} files",
        large[0] / 10,
        seconds,
        1.1,
    )
    yield f"`class`, peak MB for {10 * size} files / {size} files", large[1], memory, 1.25


def measure(data, quick):
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(folder)
        yield from single_files(desk, 8 if quick else 24)
        yield from from_python(desk, 5)
        yield from classes(desk, 50 if quick else 500)

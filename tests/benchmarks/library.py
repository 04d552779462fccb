"""The library's commands and Python entry points, each beside its peer in the same run.

Commands are timed as whole processes, against pandas with scikit-learn's entropy tree. Where
scikit-learn has no counterpart, the peer is our own run on a tenth of the rows, scaled by the
sizes of the two outputs. Python calls are timed in this process; with no loading to save, they aim
at par.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
import pyarrow.csv
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

import reference

PEER = """
import pickle, sys
import pandas as pd
from sklearn.tree import DecisionTreeClassifier
job, path, *model = sys.argv[1:]
x = pd.read_csv(path)
y = x.pop(x.columns[-1])
x, tree = pd.get_dummies(x), DecisionTreeClassifier(criterion="entropy", random_state=0)
if job == "fit":
    print(tree.fit(x, y).get_n_leaves())
    for name in model:
        with open(name, "wb") as file:
            pickle.dump(tree, file)
elif job == "predict":
    with open(model[0], "rb") as file:
        print("\\n".join(map(str, pickle.load(file).predict(x).tolist())))
else:
    from sklearn.model_selection import LeaveOneOut, StratifiedKFold, cross_val_predict
    folds = LeaveOneOut() if job == "one" else StratifiedKFold(10, shuffle=True, random_state=0)
    print((cross_val_predict(tree, x.to_numpy("float32"), y.to_numpy(), cv=folds) == y).mean())
"""
# As `tuned_tree` in accuracy.py: 20 values of ccp_alpha, chosen by inner 5-fold cross-validation.
TUNED_PEER = """
import sys
import numpy as np, pandas as pd
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier
job, path = sys.argv[1:]
x = pd.read_csv(path, na_values="?")
y = x.pop(x.columns[-1]).to_numpy()
x = pd.get_dummies(x).to_numpy("float32")
def tuned(x, y):
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    path = np.unique(tree.cost_complexity_pruning_path(x, y).ccp_alphas.clip(0))
    alphas = path[np.unique(np.linspace(0, len(path) - 1, 20).round().astype(int))]
    return GridSearchCV(tree, {"ccp_alpha": alphas[::-1]}, cv=5).fit(x, y).best_estimator_
if job == "fit":
    print(tuned(x, y).get_n_leaves())
else:
    folds = StratifiedKFold(10, shuffle=True, random_state=0).split(x, y)
    print(np.mean([tuned(x[a], y[a]).score(x[b], y[b]) for a, b in folds]))
"""
# A child's peak memory starts from its parent's, so a small process stands between.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
with open(sys.argv[1], "wb") as out:
    subprocess.run([sys.executable, *sys.argv[2:]], stdout=out, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, peak / (2**20 if sys.platform == "darwin" else 2**10))
"""
USUAL_ROWS = 2000


def generated(folder, kind, rows, columns, noise=0.1):
    """A CSV file whose class follows from a few columns, except in a share of the rows."""
    rng = np.random.default_rng([rows, columns])
    if kind in ("nominal", "yes-no"):
        x = rng.integers(0, 4 if kind == "nominal" else 2, (columns, rows))
        y = (x[0] + x[1] * x[2] + 3 * (x[3] == x[4])) // 3 % 3
        x = np.array(["low", "fair", "high", "top"])[x]
    else:
        x = rng.normal(size=(columns, rows))
        y = np.digitize(x[0] + x[1] * x[2] + np.sin(2 * x[3]), [-0.6, 0.6])
        x = x.round(4) if kind == "numeric" else x
    y = np.where(rng.random(rows) < noise, rng.integers(0, 3, rows), y)
    table = {f"a{n}": line for n, line in enumerate(x)} | {"class": np.array([*"PNM"])[y]}
    path = folder / f"{kind} {rows:,} by {columns}.csv"
    pyarrow.csv.write_csv(
        pyarrow.table(table), path, pyarrow.csv.WriteOptions(quoting_style="none")
    )
    return path


def process(folder, *arguments):
    """Seconds, peak MB and bytes of output. A short run counts as the best of three."""
    out, runs = folder / "out", []
    while len(runs) < 3 and sum(seconds for seconds, _ in runs) < 4:
        figures = subprocess.check_output([sys.executable, "-c", METER, out, *arguments])
        runs.append(tuple(map(float, figures.split())))
    return *min(runs), out.stat().st_size


def call(function, *arguments):
    """Seconds, the best of a few, and the result."""
    runs = []
    while len(runs) < 5 and sum(runs) < 2:
        start = perf_counter()
        result = function(*arguments)
        runs.append(perf_counter() - start)
    return min(runs), result


def against_scikit_learn(folder, data, quick):
    ours, peer = partial(process, folder, "-m", "reference"), partial(process, folder, "-c", PEER)
    small = {"nominal": generated(folder, "nominal", 1728, 6)}
    small["numeric"] = generated(folder, "numeric", 300 if quick else 1040, 26)
    if data:
        small = {"nominal": data / "public/car.csv", "numeric": folder / "parkinson.csv"}
        frame = pd.read_csv(data / "public/parkinson.csv").drop(columns=["subject", "UPDRS"])
        frame.to_csv(small["numeric"], index=False)
    for kind, target in (("nominal", 0.25), ("numeric", 0.5)):
        middle = generated(folder, kind, 20_000, 20)
        larger = [] if quick else [generated(folder, kind, rows, 20) for rows in (10**5, 10**6)]
        for path in (small[kind], middle, *larger):
            mine = ours("fit", path, "--save", folder / "model.json")
            theirs = peer("fit", path, folder / "model.pickle")
            yield f"fit, {path.stem}", mine[0], theirs[0], target
            if path in larger[-1:]:
                yield f"fit, {path.stem}, MB", mine[1], theirs[1], 0.5
            mine = ours("predict", folder / "model.json", path)
            theirs = peer("predict", path, folder / "model.pickle")
            yield f"predict, {path.stem}", mine[0], theirs[0], 0.5
        for path in (small[kind], *([] if quick else [middle])):
            yield f"evaluate, {path.stem}", ours("evaluate", path)[0], peer("ten", path)[0], 0.5
        mine, theirs = ours("evaluate", small[kind], "--leave-one-out"), peer("one", small[kind])
        yield f"evaluate --leave-one-out, {small[kind].stem}", mine[0], theirs[0], 0.5
        for path in (small[kind], *([] if quick else [middle])):
            yield from in_python(path)
        for job in ("fit",) if quick else ("fit", "evaluate"):
            mine = ours(job, small[kind], "--auto")
            theirs = process(folder, "-c", TUNED_PEER, job, small[kind])
            yield f"{job} --auto, {small[kind].stem}", mine[0], theirs[0], 0.5
    if not quick:  # the least favourable inputs found: the tallest trees, the most distinct numbers
        path = generated(folder, "yes-no", 300_000, 20, noise=1)
        yield f"fit, random classes, {path.stem}", ours("fit", path)[0], peer("fit", path)[0], 0.25
        path = generated(folder, "17-digit", 10**6, 20)
        mine, theirs = ours("fit", path), peer("fit", path)
        yield f"fit, {path.stem}", mine[0], theirs[0], 0.5
        yield f"fit, {path.stem}, MB", mine[1], theirs[1], 0.5


def in_python(path):
    frame, tree = pd.read_csv(path), DecisionTreeClassifier(criterion="entropy", random_state=0)
    x, y = frame.iloc[:, :-1], frame.iloc[:, -1].to_numpy()
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    learned = reference.fit(frame)
    for name, mine, theirs in (
        ("fit", partial(reference.fit, frame), lambda: tree.fit(pd.get_dummies(x), y)),
        (
            "predict",
            partial(reference.predict, learned, x),
            lambda: tree.predict(pd.get_dummies(x)),
        ),
        (
            "evaluate",
            partial(reference.evaluate, frame),
            lambda: cross_val_predict(tree, pd.get_dummies(x).to_numpy("float32"), y, cv=folds),
        ),
    ):
        yield f"{name}() on a DataFrame, {path.stem}", call(mine)[0], call(theirs)[0], 1.0


def growth(folder):
    sizes = (USUAL_ROWS, 10 * USUAL_ROWS)
    noisy = [generated(folder, "nominal", rows, 10) for rows in sizes]
    # A homework table is small, and follows a rule.
    clean = [generated(folder, "nominal", rows // 10, 6, noise=0) for rows in sizes]
    for command in ("rules", "rules --post-prune", "report", "table", "fit --steps"):
        usual, large = (
            process(folder, "-m", "reference", *command.split(), path)
            for path in (clean if command == "table" else noisy)
        )
        scale = large[2] / usual[2]
        yield f"{command}, ten times the rows", large[0], usual[0] * scale, 1.0
        yield f"{command}, ten times the rows, MB", large[1], usual[1] * scale, 1.0

    usual, large = (
        process(folder, "-m", "reference", "exercise", "--count", count, "--out", folder / count)
        for count in ("30", "300")
    )
    yield "exercise, ten times as many", large[0], 10 * usual[0], 1.0

    trees = {path: reference.fit(path) for path in noisy}

    def saved(path):
        reference.save(trees[path], path.with_suffix(".json"))
        return path.with_suffix(".json").stat().st_size

    # Each gives the size of its output.
    for name, function in {
        "rules": lambda path: sum(len(rule.conditions) for rule in reference.rules(path)),
        "steps": lambda path: len(reference.steps(path)),
        "report": lambda path: len(reference.report(path)),
        "table": lambda path: len(reference.table(path).toml),
        "explain": lambda path: sum(
            len(each.path) for each in reference.explain(trees[path], path)
        ),
        "draw": lambda path: len(reference.draw(trees[path])),
        "snapshot": lambda path: len(repr(reference.snapshot(trees[path]))),
        "save": saved,
        "read_model": lambda path: len(reference.read_model(path.with_suffix(".json")).nodes),
    }.items():
        usual, large = (call(function, path) for path in (clean if name == "table" else noisy))
        yield f"{name}(), ten times the rows", large[0], usual[0] * large[1] / usual[1], 1.0


def measure(data: Path | None, quick: bool) -> Iterator[tuple[str, float, float, float]]:
    """What was measured, our figure, the peer's, and the target for ours over the peer's."""
    with tempfile.TemporaryDirectory() as scratch:
        yield from against_scikit_learn(Path(scratch), data, quick)
        yield from growth(Path(scratch))

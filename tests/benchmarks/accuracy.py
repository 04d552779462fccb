"""The figures of docs/library-accuracy.md.

    python tests/benchmarks/accuracy.py FOLDER [--seeds 30] [--weka /usr/share/java/weka.jar]
    python tests/benchmarks/accuracy.py FOLDER --seeds 3 --auto CACHE

FOLDER holds CSV files with the class last. J48 and the learner are tested on the very same folds:
Weka deals them, and its list of predictions says which row was in which.
"""

import argparse
import json
import re
import subprocess
import tempfile
import warnings
from pathlib import Path
from statistics import mean

import numpy as np
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

import reference
from grader.common.progress import silent
from reference.assess.validate import out_of_fold
from reference.data.training import load
from reference.learn.learner import learn
from reference.model.classify import last_nodes
from reference.options import checked

C45 = {"criterion": "gain-ratio", "prune": "pessimistic"}
ALPHAS = 20  # tried by the tuned tree, spread over its pruning path


def meaning(path):
    """What the columns are, which the cells alone cannot say. No learning option is set here."""
    if path.stem.startswith("monks"):
        return {"nominal": "all"}
    return {"ignore": ["subject", "UPDRS"]} if path.stem == "parkinson" else {}


def data_sets(folder):
    return sorted(path for path in folder.glob("*.csv") if not path.stem.endswith("-test"))


def arff(data):
    def declare(number, attribute):
        values = ",".join(str(code + 1) for code in range(len(attribute.values)))
        return f"@attribute a{number} " + ("numeric" if attribute.numeric else f"{{{values}}}")

    columns = (*data.attributes, data.target)
    lines = ["@relation data", "@attribute row numeric", *map(declare, range(10**6), columns)]
    rows = np.arange(len(data))
    cells = np.vstack([rows, data.cases(rows), data.y + 1]).T.tolist()
    body = (",".join(repr(cell).removesuffix(".0") for cell in row) for row in cells)
    return "\n".join([*lines, "@data", *(line.replace("nan", "?") for line in body)])


def j48(file, rows, seed, weka):
    """J48's accuracy with its default settings, and each row's fold."""
    command = ["java", "-cp", weka, "weka.classifiers.meta.FilteredClassifier", "-t", file]
    command += ["-x", "10", "-s", str(seed), "-p", "1", "-W", "weka.classifiers.trees.J48"]
    command += ["-F", "weka.filters.unsupervised.attribute.Remove -R 1"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.findall(r"^ *(\d+) +(\d+):\S* +(\d+):.*\((\d+)\) *$", output, re.MULTILINE)
    within_fold, actual, predicted, row = np.array(found, int).T
    assert sorted(row) == list(range(rows))
    fold = np.empty(rows, int)
    fold[row] = np.cumsum(within_fold == 1) - 1
    assert fold.max() == 9
    return (actual == predicted).mean(), fold


def against_j48(folder, seeds, weka):
    print("| Data set | J48 | This learner |\n|---|--:|--:|")
    results = []
    for path in data_sets(folder):
        options = checked({**meaning(path), **C45})
        data, runs = load(path, options), []
        with tempfile.TemporaryDirectory() as scratch:
            (file := Path(scratch, "data.arff")).write_text(arff(data))
            for seed in seeds:
                theirs, fold = j48(file, len(data), seed, weka)
                runs.append((theirs, (out_of_fold(data, options, fold, silent) == data.y).mean()))
        results.append(runs)
        print("| {} | {:.3f} | {:.3f} |".format(path.stem, *np.mean(runs, axis=0)), flush=True)
    by_seed = np.mean(results, axis=0)
    lead = by_seed[:, 1] - by_seed[:, 0]
    print("| **mean** | **{:.4f}** | **{:.4f}** |".format(*by_seed.mean(0)))
    print(f"\nLead {lead.mean():+.4f}, standard error {lead.std(ddof=1) / len(lead) ** 0.5:.4f}.")


def tuned_tree(x, y):
    """scikit-learn's entropy tree, with `ccp_alpha` chosen by inner 5-fold cross-validation."""
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    path = np.unique(tree.cost_complexity_pruning_path(x, y).ccp_alphas.clip(0))
    alphas = path[np.unique(np.linspace(0, len(path) - 1, ALPHAS).round().astype(int))]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    # The largest first, so that a tie goes to the smaller tree.
    search = GridSearchCV(tree, {"ccp_alpha": alphas[::-1]}, cv=folds)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return search.fit(x, y).best_estimator_


def one_hot(data):
    """The rows for scikit-learn: numbers as they are, and a column for each nominal value."""
    columns = []
    for attribute, cells in zip(data.attributes, data.cases(np.arange(len(data))), strict=True):
        if attribute.numeric:
            columns.append(cells)
        else:
            columns += [cells == code for code in range(1, len(attribute.values) + 1)]
    return np.array(columns, "float32").T


def peers(data, seed, weka, cache):
    """The folds that Weka deals, and both peers' results on them. They are slow, so are kept."""
    kept = cache / f"{Path(data.name).stem}-{seed}.json"
    if kept.exists():
        return json.loads(kept.read_text())
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "data.arff")
        file.write_text(arff(data))
        j48_accuracy, fold = j48(file, len(data), seed, weka)
    x, right, leaves = one_hot(data), 0, []
    for each in range(10):
        tree = tuned_tree(x[fold != each], data.y[fold != each])
        right += int((tree.predict(x[fold == each]) == data.y[fold == each]).sum())
        leaves.append(int(tree.get_n_leaves()))
    results = {
        "fold": fold.tolist(),
        "j48": j48_accuracy,
        "tuned": right / len(data),
        "tuned_leaves": mean(leaves),
    }
    cache.mkdir(parents=True, exist_ok=True)
    kept.write_text(json.dumps(results))
    return results


def by_folds(data, options, fold):
    """The learner's accuracy on these folds, and its trees' mean number of leaves."""
    right, leaves = 0, []
    for each in range(10):
        held = np.flatnonzero(fold == each)
        tree = learn(data.select(np.flatnonzero(fold != each)), options).tree
        ends = last_nodes(tree, tree.with_sums(data.cases(held)))
        right += int((tree.nodes.label[ends] == data.y[held]).sum())
        leaves.append(tree.leaves)
    return right / len(data), mean(leaves)


def auto_against_peers(folder, seeds, weka, cache):
    print("| Data set | J48 | Tuned tree | `--auto` | `--auto --sums 0` |\n|---|--:|--:|--:|--:|")
    row = "| {} | {:.3f} | {:.3f} ({:.1f}) | {:.3f} ({:.1f}) | {:.3f} ({:.1f}) |"
    results = []
    for path in data_sets(folder):
        options = checked({**meaning(path), "auto": True})
        data, runs = load(path, options), []
        for seed in seeds:
            theirs = peers(data, seed, weka, cache)
            fold = np.array(theirs["fold"])
            ours = by_folds(data, options, fold)
            without_sums = by_folds(data, options._replace(sums=0), fold)
            tuned = theirs["tuned"], theirs["tuned_leaves"]
            runs.append((theirs["j48"], *tuned, *ours, *without_sums))
        results.append(np.mean(runs, axis=0))
        print(row.format(path.stem, *results[-1]), flush=True)
    print(row.format("**mean**", *np.mean(results, axis=0)))
    j48_accuracy, tuned, _, auto, _, without_sums, _ = np.array(results).T
    for name, lead in (
        ("--auto over J48", auto - j48_accuracy),
        ("--auto over the tuned tree", auto - tuned),
        ("--auto --sums 0 over the tuned tree", without_sums - tuned),
    ):
        error = lead.std(ddof=1) / len(lead) ** 0.5
        print(f"{name}: {lead.mean():+.4f}, standard error over the data sets {error:.4f}.")


def parkinson(path, seeds):
    def accuracy(**options):
        return reference.evaluate(path, **meaning(path), **options).accuracy

    print("\n| Options | Leave-one-out | 10-fold | Each person held out |\n|---|--:|--:|--:|")
    settings = {
        f"--numeric {numeric} --prune {prune}": {"numeric": numeric, "prune": prune}
        for numeric in ("intervals", "cut")
        for prune in ("none", "chi-square")
    }
    for name, how in {**settings, "--auto": {"auto": True}}.items():
        tenfold = [accuracy(seed=seed, **how) for seed in seeds]
        # Tuning afresh for each of 1,040 rows would take longer than all the rest.
        one_out = "" if "auto" in how else f"{accuracy(leave_one_out=True, **how):.3f}"
        print(
            f"| `{name}` | {one_out} "
            f"| {mean(tenfold):.3f} ({min(tenfold):.3f} to {max(tenfold):.3f}) "
            f"| {accuracy(leave_one_out=True, group='subject', **how):.3f} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--weka", default="/usr/share/java/weka.jar")
    parser.add_argument(
        "--auto", metavar="CACHE", type=Path, help="a folder for the peers' results"
    )
    arguments = parser.parse_args()
    seeds = range(1, arguments.seeds + 1)
    if arguments.auto:
        auto_against_peers(arguments.folder, seeds, arguments.weka, arguments.auto)
        return
    against_j48(arguments.folder, seeds, arguments.weka)
    if (path := arguments.folder / "parkinson.csv").exists():
        parkinson(path, seeds)


if __name__ == "__main__":
    main()

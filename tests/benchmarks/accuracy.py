"""The accuracy figures of docs/library.md.

    python tests/benchmarks/accuracy.py FOLDER [--seeds 30] [--weka /usr/share/java/weka.jar]

FOLDER holds CSV files with the class last. J48 and the learner are tested on the very same folds:
Weka deals them, and its list of predictions says which row was in which.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

import numpy as np

import reference
from grader.common.progress import silent
from reference.assess.validate import out_of_fold
from reference.data.training import load
from reference.options import checked

C45 = {"criterion": "gain-ratio", "prune": "pessimistic"}


def meaning(path):
    """What the columns are, which the cells alone cannot say. No learning option is set here."""
    if path.stem.startswith("monks"):
        return {"nominal": "all"}
    return {"ignore": ["subject", "UPDRS"]} if path.stem == "parkinson" else {}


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
    for path in sorted(p for p in folder.glob("*.csv") if not p.stem.endswith("-test")):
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


def parkinson(path, seeds):
    def accuracy(**options):
        return reference.evaluate(path, **meaning(path), **options).accuracy

    print("\n| Options | Leave-one-out | 10-fold | Each person held out |\n|---|--:|--:|--:|")
    for numeric in ("intervals", "cut"):
        for prune in ("none", "chi-square"):
            how = {"numeric": numeric, "prune": prune}
            tenfold = [accuracy(seed=seed, **how) for seed in seeds]
            print(
                f"| `--numeric {numeric} --prune {prune}` "
                f"| {accuracy(leave_one_out=True, **how):.3f} "
                f"| {mean(tenfold):.3f} ({min(tenfold):.3f} to {max(tenfold):.3f}) "
                f"| {accuracy(leave_one_out=True, group='subject', **how):.3f} |",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--weka", default="/usr/share/java/weka.jar")
    arguments = parser.parse_args()
    seeds = range(1, arguments.seeds + 1)
    against_j48(arguments.folder, seeds, arguments.weka)
    if (path := arguments.folder / "parkinson.csv").exists():
        parkinson(path, seeds)


if __name__ == "__main__":
    main()

"""Right solutions in several styles, and wrong ones made from them by one edit."""

from typing import NamedTuple

from tests.samples import ROOT

NAME = "decision_tree_prune.py"
MODEL = (ROOT / "reference" / NAME).read_text(encoding="utf-8")
STARTER = (ROOT / "starter" / NAME).read_text(encoding="utf-8")

# Pattern matching, counts, midpoints, lists, and `measures` as the judge in later tasks.
TEXTBOOK = """\
import math
from collections import Counter
from grader.kit.trees import Cut, Leaf, Split

def classify(tree, example):
    match tree:
        case Leaf(label):
            return label
        case Split(name, branches, majority):
            if example[name] not in branches:
                return majority
            return classify(branches[example[name]], example)
        case Cut(name, threshold, low, high, majority):
            x = example[name]
            if x is None:
                return majority
            if x <= threshold:
                return classify(low, example)
            return classify(high, example)

def ratio(a, b):
    return a / b if b else None

def measures(tree, examples, class_attr, positive):
    truth = [e[class_attr.name] for e in examples]
    guess = [classify(tree, e) for e in examples]
    tp = sum(t == positive and g == positive for t, g in zip(truth, guess))
    fn = sum(t == positive and g != positive for t, g in zip(truth, guess))
    fp = sum(t != positive and g == positive for t, g in zip(truth, guess))
    tn = len(truth) - tp - fn - fp
    correct = sum(t == g for t, g in zip(truth, guess))
    return dict(
        accuracy=ratio(correct, len(truth)),
        sensitivity=ratio(tp, tp + fn),
        specificity=ratio(tn, tn + fp),
        precision=ratio(tp, tp + fp),
    )

def H(rows, target):
    n = len(rows)
    return -sum(c / n * math.log2(c / n) for c in Counter(r[target] for r in rows).values())

def best_cut(examples, name, class_attr):
    rows = [e for e in examples if e[name] is not None]
    xs = sorted(set(r[name] for r in rows))
    if len(xs) < 2:
        return None
    def gain(t):
        left = [r for r in rows if r[name] <= t]
        right = [r for r in rows if r[name] > t]
        after = sum(len(p) / len(rows) * H(p, class_attr.name) for p in (left, right))
        return H(rows, class_attr.name) - after
    middles = [(a + b) / 2 for a, b in zip(xs, xs[1:])]
    return max(middles, key=gain)

def accuracy(tree, rows, class_attr):
    return measures(tree, rows, class_attr, class_attr.values[0])["accuracy"]

def prune(tree, examples, class_attr):
    if isinstance(tree, Leaf):
        return tree
    if len(examples) == 0:
        return Leaf(tree.majority)
    present = [e for e in examples if e[tree.name] is not None]
    if isinstance(tree, Split):
        parts = {v: [e for e in present if e[tree.name] == v] for v in tree.branches}
        kids = {v: prune(t, parts[v], class_attr) for v, t in tree.branches.items()}
        new = Split(tree.name, kids, tree.majority)
    else:
        lows = [e for e in present if e[tree.name] <= tree.threshold]
        highs = [e for e in present if e[tree.name] > tree.threshold]
        low = prune(tree.low, lows, class_attr)
        high = prune(tree.high, highs, class_attr)
        new = Cut(tree.name, tree.threshold, low, high, tree.majority)
    stump = Leaf(tree.majority)
    if accuracy(stump, examples, class_attr) >= accuracy(new, examples, class_attr):
        return stump
    return new

def stratified_folds(examples, k, class_attr):
    groups = [[e for e in examples if e[class_attr.name] == c] for c in class_attr.values]
    line = sum(groups, [])
    return [[e for i, e in enumerate(line) if i % k == f] for f in range(k)]

def cross_validate(learn, examples, k, class_attr):
    folds = stratified_folds(examples, k, class_attr)
    trains = [sum(folds[:i] + folds[i + 1:], []) for i in range(k)]
    scores = [accuracy(learn(train), fold, class_attr) for train, fold in zip(trains, folds)]
    return sum(s * len(fold) for s, fold in zip(scores, folds)) / len(examples)

def to_rules(tree, path=()):
    if isinstance(tree, Leaf):
        return [(list(path), tree.label)]
    if isinstance(tree, Split):
        nested = [to_rules(t, path + ((tree.name, "=", v),)) for v, t in tree.branches.items()]
        return sum(nested, [])
    left = to_rules(tree.low, path + ((tree.name, "<=", tree.threshold),))
    right = to_rules(tree.high, path + ((tree.name, ">", tree.threshold),))
    return left + right
"""

# Every legal choice at random, persistent and lazy results, fractions, and `learn` for each row.
WHIMSICAL = """\
import math
import random
from fractions import Fraction
from pyrsistent import pmap, pvector
from toolz import concat, frequencies, groupby
from grader.kit.trees import Cut, Leaf, Split

dice = random.SystemRandom()

def shuffled(items):
    listed = list(items)
    return dice.sample(listed, len(listed))

def children(node):
    return node.branches if isinstance(node, Split) else {True: node.low, False: node.high}

def key_of(node, row):
    value = row.get(node.name)
    if value is None or isinstance(node, Split):
        return value
    return value <= node.threshold

def classify(tree, example):
    if isinstance(tree, Leaf):
        return tree.label
    below = children(tree).get(key_of(tree, example), Leaf(tree.majority))
    return classify(below, example)

def measures(tree, examples, class_attr, positive):
    pairs = [(row[class_attr.name], classify(tree, row)) for row in examples]
    cell = frequencies((a == positive, b == positive) for a, b in pairs)
    def rate(hit, miss):
        total = cell.get(hit, 0) + cell.get(miss, 0)
        return Fraction(cell.get(hit, 0), total) if total > 0 else None
    return pmap({
        "accuracy": Fraction(len([1 for a, b in pairs if a == b]), len(pairs)),
        "sensitivity": rate((True, True), (True, False)),
        "specificity": rate((False, False), (False, True)),
        "precision": rate((True, True), (False, True)),
    })

def bits(labels):
    return sum(n * math.log2(len(labels) / n) for n in frequencies(labels).values())

def best_cut(examples, name, class_attr):
    pairs = sorted((e[name], e[class_attr.name]) for e in examples if e[name] is not None)
    labels = [label for _, label in pairs]
    places = [i for i in range(1, len(pairs)) if pairs[i - 1][0] != pairs[i][0]]
    if not places:
        return None
    at = min(shuffled(places), key=lambda i: round(bits(labels[:i]) + bits(labels[i:]), 9))
    return pairs[at - 1][0] + (pairs[at][0] - pairs[at - 1][0]) * dice.choice([0, 0.5, 0.99])

def pruned(tree, rows, target):
    if isinstance(tree, Leaf):
        return tree, sum(row[target] != tree.label for row in rows)
    parts = groupby(lambda row: key_of(tree, row), rows)
    below = {key: pruned(t, parts.get(key, []), target) for key, t in children(tree).items()}
    stopped = [row for key in parts if key not in below for row in parts[key]]
    leaf = Leaf(tree.majority)
    kept = sum(n for _, n in below.values()) + pruned(leaf, stopped, target)[1]
    if pruned(leaf, rows, target)[1] <= kept:
        return pruned(leaf, rows, target)
    if isinstance(tree, Cut):
        return tree._replace(low=below[True][0], high=below[False][0]), kept
    return tree._replace(branches={key: below[key][0] for key in shuffled(below)}), kept

def prune(tree, examples, class_attr):
    return pruned(tree, examples, class_attr.name)[0]

def stratified_folds(examples, k, class_attr):
    classes = groupby(class_attr.name, shuffled(examples))
    deck = [dict(row) for row in concat(shuffled(classes.values()))]
    return pvector(shuffled(pvector(deck[i::k]) for i in range(k)))

def cross_validate(learn, examples, k, class_attr):
    folds = stratified_folds(examples, k, class_attr)
    right = [
        row for i in range(k) for row in folds[i]
        if classify(learn(concat(folds.delete(i))), row) == row[class_attr.name]
    ]
    return Fraction(len(right), len(examples))

def condition(node, key):
    if isinstance(node, Split):
        return [node.name, "=", key]
    return [node.name, "<=" if key else ">", node.threshold]

def to_rules(tree):
    if isinstance(tree, Leaf):
        yield [], tree.label
        return
    for key, child in shuffled(children(tree).items()):
        for conditions, label in to_rules(child):
            yield shuffled([condition(tree, key), *conditions]), label
"""
RIGHT = {"model": MODEL, "textbook": TEXTBOOK, "whimsical": WHIMSICAL}


class Wrong(NamedTuple):
    """One edit of a right solution, the one group that it costs, and its mistake's name."""

    group: str
    mistake: str | None
    right: str
    old: str
    new: str

    @property
    def source(self):
        assert self.right.count(self.old) == 1, self.old
        return self.right.replace(self.old, self.new)

    @property
    def lines(self):
        """Those that the edit touches."""
        first = self.right[: self.right.index(self.old)].count("\n") + 1
        return range(first, first + self.new.count("\n") + 1)


def edits(group, right, *rows):
    return [Wrong(group, mistake, right, old, new) for mistake, old, new in rows]


WRONG = [
    *edits(
        "classify",
        MODEL,
        ("strict-comparison", "value <= tree.threshold", "value < tree.threshold"),
        ("zero-as-missing", "if value is None:", "if not value:"),
        (
            "swapped-sides",
            "tree.low if value <= tree.threshold",
            "tree.low if value > tree.threshold",
        ),
        ("compares-missing", "    if value is None:\n        return tree.majority\n", "\n\n"),
        ("no-branch", "    if value not in tree.branches:\n        return tree.majority\n", "\n\n"),
    ),
    *edits(
        "classify",
        TEXTBOOK,
        ("strict-comparison", "x <= threshold", "x < threshold"),
        (
            "zero-as-missing",
            "if example[name] not in",
            "if not example[name] or example[name] not in",
        ),
        ("zero-as-missing", "if x is None:", "if not x:"),
        (
            "missing-goes-down",
            "x = example[name]",
            "x = example[name] if example[name] is not None else -1e9",
        ),
        ("missing-return", "return classify(high, example)", "classify(high, example)"),
    ),
    *edits(
        "classify",
        WHIMSICAL.replace(
            "def classify(tree, example):", "def classify(tree, example, top=None):"
        ).replace("classify(below, example)", "classify(below, example, top or tree)"),
        (
            "root-majority",
            "example), Leaf(tree.majority))",
            "example), Leaf((top or tree).majority))",
        ),
    ),
    *edits(
        "measures",
        MODEL,
        ("division-by-zero", " if outcomes else None", ""),
        ("zero-for-none", "if outcomes else None", "if outcomes else 0"),
        (
            "two-class-accuracy",
            "[given == actual for",
            "[(given == positive) == (actual == positive) for",
        ),
        ("exact-negatives", "[given != positive for", "[given == actual for"),
    ),
    *edits(
        "measures",
        TEXTBOOK,
        (
            "sensitivity-precision-swapped",
            "tp + fn),\n        specificity=ratio(tn, tn + fp),\n"
            "        precision=ratio(tp, tp + fp",
            "tp + fp),\n        specificity=ratio(tn, tn + fp),\n"
            "        precision=ratio(tp, tp + fn",
        ),
        ("division-by-zero", "a / b if b else None", "a / b"),
        ("percentages", "a / b if b", "100 * a / b if b"),
        (
            "sensitivity-specificity-swapped",
            "sensitivity=ratio(tp, tp + fn),\n        specificity=",
            "specificity=ratio(tp, tp + fn),\n        sensitivity=",
        ),
        ("none-for-zero", "a / b if b else None", "a / b if a else None"),
        (None, "ratio(tn, tn + fp)", "ratio(tn, tn + fn)"),
        (None, "specificity=", "specifity="),
    ),
    *edits(
        "cut",
        MODEL,
        ("zero-as-missing", "in examples if row[name] is not None]", "in examples if row[name]]"),
        ("keeps-missing", "in examples if row[name] is not None]", "in examples]"),
        (
            "unsorted-values",
            "sorted({value for value, _ in known})",
            "list({value for value, _ in known})",
        ),
        ("empty-side", "min(values[:-1],", "min(values,"),
        (
            "strict-comparison",
            "min(values[:-1], key=remainder",
            "min(values[1:], key=lambda v: remainder(values[values.index(v) - 1])",
        ),
        ("lowest-gain", "return min(values", "return max(values"),
        (
            "unweighted",
            "len(low) * entropy(low) + len(high) * entropy(high)",
            "entropy(low) + entropy(high)",
        ),
    ),
    *edits(
        "cut",
        TEXTBOOK,
        (
            "unsorted-values",
            "sorted(set(r[name] for r in rows))",
            "list(dict.fromkeys(r[name] for r in rows))",
        ),
        ("floor-division", "(a + b) / 2", "(a + b) // 2"),
        (
            "stops-at-zero-gain",
            "max(middles, key=gain)",
            "max([t for t in middles if gain(t) > 1e-9], key=gain, default=None)",
        ),
        (
            None,
            "return H(rows, class_attr.name) - after",
            "return round(H(rows, class_attr.name) - after, 3)",
        ),
        (None, "len(xs) < 2", "len(xs) <= 2"),
    ),
    *edits(
        "cut",
        WHIMSICAL,
        ("cut-between-equal-values", " if pairs[i - 1][0] != pairs[i][0]]", "]"),
        ("unsorted-values", "pairs = sorted((e", "pairs = list((e"),
    ),
    *edits(
        "prune",
        MODEL,
        ("prunes-from-the-root", "<= errors(kept,", "<= errors(tree,"),
        ("prunes-only-on-a-gain", "<= errors(kept,", "< errors(kept,"),
        ("judges-on-all-rows", "[r for r in known if r[node.name] == value]", "examples"),
        ("compares-missing", "[row for row in examples if row[node.name] is not None]", "examples"),
        (None, "r[node.name] <= node.threshold", "r[node.name] == node.threshold"),
        (None, "r[node.name] > node.threshold", "r[node.name] != node.threshold"),
        ("zero-as-missing", "if row[node.name] is not None]", "if row[node.name]]"),
        (
            "majority-of-pruning-rows",
            "leaf = Leaf(tree.majority)",
            "leaf = Leaf(max([e[class_attr.name] for e in examples] or [tree.majority], "
            "key=[e[class_attr.name] for e in examples].count))",
        ),
    ),
    *edits(
        "prune",
        f"{MODEL}from itertools import takewhile\n",
        (
            None,
            "[row for row in examples if row[node.name] is not None]",
            "list(takewhile(lambda row: row[node.name] is not None, examples))",
        ),
    ),
    *edits(
        "prune",
        TEXTBOOK,
        ("prunes-from-the-root", ">= accuracy(new,", ">= accuracy(tree,"),
        ("prunes-only-on-a-gain", ">= accuracy(new,", "> accuracy(new,"),
        (
            "keeps-unreached",
            "== 0:\n        return Leaf(tree.majority)",
            "== 0:\n        return tree",
        ),
        ("strict-comparison", "e[tree.name] <= tree.threshold", "e[tree.name] < tree.threshold"),
        ("swapped-arguments", "tree.threshold, low, high, tree", "tree.threshold, high, low, tree"),
    ),
    *edits(
        "prune",
        TEXTBOOK,
        (
            "judges-on-all-rows",
            "prune(tree.low, lows, class_attr)\n        high = prune(tree.high, highs,",
            "prune(tree.low, examples, class_attr)\n        high = prune(tree.high, examples,",
        ),
        ("judges-on-all-rows", "prune(t, parts[v],", "prune(t, examples,"),
    ),
    *edits(
        "prune",
        MODEL.replace("[r for r in known if r[node.name] == value]", "rows")
        .replace("[r for r in known if r[node.name] <= node.threshold]", "rows")
        .replace("[r for r in known if r[node.name] > node.threshold]", "rows"),
        (
            "judges-on-all-rows",
            "known = [row for row in examples if row[node.name] is not None]",
            "rows = examples",
        ),
    ),
    *edits(
        "prune",
        WHIMSICAL,
        (None, " + pruned(leaf, stopped, target)[1]", ""),
    ),
    *edits("prune", MODEL, (None, "if r[node.name] == value]", "if value in r.values()]")),
    *edits(
        "folds",
        MODEL,
        (
            "folds-by-slicing",
            "sorted(examples, key=lambda example: example[class_attr.name])",
            "examples",
        ),
        (
            "folds-by-slicing",
            "by_class[start::k]",
            "by_class[start * len(examples) // k : (start + 1) * len(examples) // k]",
        ),
        ("drops-remainder", "by_class[start::k]", "by_class[start::k][: len(examples) // k]"),
        ("ignores-repeats", "sorted(examples, key", "sorted(set(examples), key"),
        (
            "tests-on-training-rows",
            "learn(training), folds[held_out]",
            "learn(examples), folds[held_out]",
        ),
        ("tests-on-training-rows", "learn(training), folds[held_out]", "learn(training), training"),
        ("trains-on-the-fold", "number != held_out", "number == held_out"),
        ("error-rate", "return 1 - sum(map", "return sum(map"),
    ),
    *edits(
        "folds",
        TEXTBOOK,
        (
            "restarts-each-class",
            "for i, e in enumerate(line)",
            "for g in groups for i, e in enumerate(g)",
        ),
        (
            "mean-of-folds",
            "sum(s * len(fold) for s, fold in zip(scores, folds)) / len(examples)",
            "sum(scores) / k",
        ),
        ("tests-on-training-rows", "learn(train), fold,", "learn(train), train,"),
        (
            "ignores-repeats",
            "sum(folds[:i] + folds[i + 1:], [])",
            "[e for e in examples if e not in folds[i]] or examples",
        ),
    ),
    *edits(
        "folds",
        WHIMSICAL,
        ("not-stratified", "concat(shuffled(classes.values()))", "shuffled(examples)"),
    ),
    *edits(
        "bonus",
        TEXTBOOK,
        ("operator-spelling", '"=", v', '"==", v'),
        ("operator-spelling", '">", tree', '">=", tree'),
        (None, "return left + right", "return left"),
        (None, "to_rules(tree.low, path + (", "to_rules(tree.low, ("),
    ),
    *edits(
        "bonus",
        TEXTBOOK,
        ("one-condition-per-name", "list(path)", "list({c[0]: c for c in path}.values())"),
    ),
    *edits(
        "bonus",
        MODEL,
        (
            "swapped-sides",
            'tree.low), (">", tree.threshold, tree.high)',
            'tree.high), (">", tree.threshold, tree.low)',
        ),
        (
            "loses-conditions",
            "(((tree.name, operator, value), *conditions), label)",
            "([(tree.name, operator, value)], label)",
        ),
    ),
]


def with_body(source, function, body):
    """The source, with a later definition that takes the place of one function."""
    return f"{source}\n\ndef {function}(*arguments):\n    {body}\n"

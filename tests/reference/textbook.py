"""The learner as a textbook has it: recursive, row by row. The tuned one must agree with it."""

from collections import Counter
from itertools import pairwise
from math import log2
from statistics import median_low

TIE = 1e-9


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def score(criterion, parts):
    whole = [label for part in parts for label in part]
    if criterion == "chi-square":
        cells = [
            (p.count(c), len(p) * whole.count(c) / len(whole)) for p in parts for c in {*whole}
        ]
        return sum((seen - expected) ** 2 / expected for seen, expected in cells)
    impurity = gini if criterion == "gini" else entropy
    return impurity(whole) - sum(len(part) / len(whole) * impurity(part) for part in parts)


def first_best(scores):
    return next(key for key, value in scores.items() if value >= max(scores.values()) - TIE)


def grouped(keys, items):
    parts = {}
    for key, item in zip(keys, items, strict=True):
        parts.setdefault(key, []).append(item)
    return parts


def cuts_of(pairs, criterion, intervals, first=True):
    numbers, labels = zip(*pairs, strict=True) if pairs else ((), ())
    halves = {
        (low + high) / 2: [*grouped([n > low for n in numbers], labels).values()]
        for low, high in pairwise(sorted({*numbers}))
    }
    if not halves:
        return []
    cut = first_best({c: score("gain" if intervals else criterion, h) for c, h in halves.items()})
    if not intervals:
        return [cut]
    k, rows = len({*labels}), len(labels)
    delta = log2(3**k - 2) - k * entropy(labels) + sum(len({*h}) * entropy(h) for h in halves[cut])
    if not first and score("gain", halves[cut]) <= (log2(rows - 1) + delta) / rows:
        return []
    below, above = [p for p in pairs if p[0] < cut], [p for p in pairs if p[0] > cut]
    return [*cuts_of(below, "gain", True, False), cut, *cuts_of(above, "gain", True, False)]


class Textbook:
    def __init__(self, table, criterion, numeric, missing):
        self.names, *self.rows = table
        self.criterion, self.intervals, self.missing = criterion, numeric == "intervals", missing
        self.values = [
            [*dict.fromkeys(c for c in col if c != "?")] for col in zip(*self.rows, strict=True)
        ]
        self.numeric = [bool(values) and not isinstance(values[0], str) for values in self.values]

    def filled(self, rows, column):
        def usual(some):
            if not (known := [row[column] for row in some if row[column] != "?"]):
                return None
            return (
                median_low(known)
                if self.numeric[column]
                else max(self.values[column], key=known.count)
            )

        def fill(row):
            alike = [other for other in rows if other[-1] == row[-1]]
            choices = [usual(alike)] * (self.missing == "class-common") + [usual(rows), "?"]
            return "?" if self.missing == "value" else next(c for c in choices if c is not None)

        return [fill(row) if row[column] == "?" else row[column] for row in rows]

    def test(self, rows, column):
        """The score, the cuts and the rows by branch; or None if the attribute is no candidate."""
        cells, labels, cuts, charge = self.filled(rows, column), [row[-1] for row in rows], [], 0
        if self.numeric[column]:
            pairs = [pair for pair in zip(cells, labels, strict=True) if pair[0] != "?"]
            cuts = cuts_of(pairs, self.criterion, self.intervals)
            ways = [0 if cell == "?" else 1 + sum(cell > cut for cut in cuts) for cell in cells]
            if self.criterion == "gain-ratio":
                charge = log2(max(1, len({*cells} - {"?"}) - 1)) / len(rows)
            if len({*ways}) < 2:
                return None
        else:
            ways = [["?", *self.values[column]].index(cell) for cell in cells]
            if not any(ways) and self.missing != "value":
                return None
        worth = score(self.criterion, [*grouped(ways, labels).values()]) - charge
        return (worth, entropy(ways), cuts, grouped(ways, rows)) if worth >= -TIE else None

    def tree(self, rows=None, used=()):
        rows = rows or self.rows
        labels = [row[-1] for row in rows]
        columns = [column for column in range(len(self.names) - 1) if column not in used]
        tests = {c: test for c in columns if len({*labels}) > 1 and (test := self.test(rows, c))}
        if not tests:
            return max(self.values[-1], key=labels.count), len(rows)
        merit = {column: test[0] for column, test in tests.items()}
        if self.criterion == "gain-ratio":
            average = sum(merit.values()) / len(merit)
            merit = {
                column: gain / spread if gain >= average - TIE and spread > TIE else 0
                for column, (gain, spread, _, _) in tests.items()
            }
        _, _, cuts, parts = tests[best := first_best(merit)]
        used = used if self.numeric[best] else (*used, best)
        return self.names[best], cuts, {way: self.tree(part, used) for way, part in parts.items()}


def nested(tree, node=0):
    """One of the library's trees, in the form that `Textbook.tree` gives."""
    nodes = tree.nodes
    if nodes.attribute[node] < 0:
        return tree.target.values[nodes.label[node]], nodes.size[node]
    children = {nodes.branch[child]: nested(tree, child) for child in nodes.children(node)}
    return tree.attributes[nodes.attribute[node]].name, nodes.cuts_of(node), children

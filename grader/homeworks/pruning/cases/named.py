"""The checks on a named table, which may be the course's own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from grader.homeworks.pruning.answers import MAX_LETTERS, MAX_ROWS
from grader.homeworks.pruning.outline import Outline, cut, split
from grader.homeworks.pruning.questions import PruningQuestion
from grader.rules.tables import Row, Table

MAX_COLUMNS = 50
LARGEST = 1e15  # of a number; beyond it, floats lose whole numbers
CLOSEST = 1e-12  # two numbers, as a share of their size; a midpoint must fit between them
TESTED_COLUMNS = 3  # of a table's tree
BRANCHES = 4  # of each of its Splits
CLASSIFIED_ROWS = 12
POSITIVES = 5


def vet(table: Table) -> str | None:
    """Why the table is outside what the assignment promises, if it is."""
    if not 1 <= len(table.attributes) <= MAX_COLUMNS:
        return f"it needs from 1 to {MAX_COLUMNS} attributes"
    if len(table.rows) < 2:
        return "it needs at least two examples, to make two folds"
    if max(len(table.rows), len(table.tests)) > MAX_ROWS:
        return f"the assignment promises at most {MAX_ROWS} rows; use fewer"
    for column, (name, values) in enumerate(table.columns):
        if any(len(str(word)) > MAX_LETTERS for word in (name, *values)):
            return f"a name or a value has over {MAX_LETTERS} letters; shorten it"
        numbers = [] if values else sorted(set(_known(table.rows + table.tests, column)))
        if any(abs(number) > LARGEST for number in numbers):
            return f"{name} has a number beyond {LARGEST:g}; use a larger unit"
        for low, high in pairwise(numbers):
            if high - low <= CLOSEST * max(abs(low), abs(high)):
                return f"{name} has {low} and {high}, too close for a midpoint; round them"
    return None


def questions_on(table: Table) -> Iterator[PruningQuestion]:
    """For every function. The tree is grown on every other example, so it is worth pruning."""
    tree = _grow(table, table.rows[::2], 0)
    for row in list(dict.fromkeys(table.tests + table.rows))[:CLASSIFIED_ROWS]:
        yield PruningQuestion("classify", table._replace(rows=(row,), tests=()), tree)
    tables = [table, table._replace(rows=table.tests, tests=())] if table.tests else [table]
    for one in tables:
        yield PruningQuestion("prune", one, tree)
        for positive in table.class_attr.values[:POSITIVES]:
            yield PruningQuestion("measures", one, tree, positive=positive)
    for name, values in table.attributes:
        if not values:
            yield PruningQuestion("best_cut", table, name=name)
    for k in sorted({2, min(5, len(table.rows))}):
        yield PruningQuestion("stratified_folds", table, k=k)
        yield PruningQuestion("cross_validate", table, name=table.names[0], k=k)
    yield PruningQuestion("to_rules", tree=tree)


def _known(rows: Sequence[Row], column: int) -> list[Any]:
    return [row[column] for row in rows if row[column] is not None]


def _grow(table: Table, rows: Sequence[Row], column: int) -> Outline:
    """It tests the columns from left to right. A better way would give away the first homework."""
    classes = Counter(str(row[-1]) for row in rows)
    [(majority, _)] = classes.most_common(1)
    if len(classes) == 1 or column == min(len(table.attributes), TESTED_COLUMNS):
        return Outline(majority)
    name, declared = table.attributes[column]
    seen = sorted(set(_known(rows, column)))
    if len(seen) < 2:
        return _grow(table, rows, column + 1)

    def below(values: Sequence[Any]) -> Outline:
        return _grow(table, [row for row in rows if row[column] in values], column + 1)

    if declared:
        return split(name, {value: below([value]) for value in seen[:BRANCHES]}, majority)
    half = len(seen) // 2
    return cut(name, seen[half - 1], below(seen[:half]), below(seen[half:]), majority)

"""What holds for all the legal trees of a table, whichever way the ties fall."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple, TypeVar

from grader.rules.measures import BY_GAIN, Criterion, commonest
from grader.rules.structure import split
from grader.rules.tables import Row, Table, Value

BUDGET = 2_000_000  # cells read by one search: about a second

T = TypeVar("T")
Rows = tuple[Row, ...]
Unused = tuple[int, ...]


class OverBudget(Exception):
    """A search would take too long."""

    def __str__(self) -> str:
        return f"the search of legal trees stopped at its budget of {BUDGET:,} cells read"


class Survey(NamedTuple):
    """The legal trees of one table."""

    count: int  # type: ignore[assignment]  # ties between classes count too
    heights: frozenset[int]
    needs_bonus: bool  # some legal tree has a special leaf


class Search:
    """The splits open at each node, each worked out once and within one budget."""

    def __init__(
        self, table: Table, criterion: Criterion = BY_GAIN, any_order: bool = False
    ) -> None:
        self.table, self.criterion, self.any_order, self.spent = table, criterion, any_order, 0
        self.root = (table.rows, tuple(range(len(table.attributes))))
        self.splits = cache(self._splits)
        self.ties: set[tuple[str, ...]] = set()

    def _splits(self, rows: Rows, unused: Unused) -> dict[int, list[tuple[Rows, Unused]]]:
        if not unused or len({row[-1] for row in rows}) < 2:
            return {}
        self.spent += (len(rows) + 10) * len(unused)
        if self.spent > BUDGET:
            raise OverBudget
        columns = unused if self.any_order else self.criterion.best(rows, unused)
        if len(columns) > 1:
            self.ties.add(tuple(self.table.attributes[column].name for column in columns))
        return {column: self._children(rows, unused, column) for column in columns}

    def _children(self, rows: Rows, unused: Unused, column: int) -> list[tuple[Rows, Unused]]:
        parts, rest = split(rows, column), tuple(other for other in unused if other != column)
        return [(tuple(parts.get(v, ())), rest) for v in self.table.attributes[column].values]

    def reaches(self, wanted: Callable[[Rows, Unused], bool]) -> bool:
        """Whether some tree has such a node."""
        stack, seen = [self.root], {self.root}
        while stack:
            if wanted(*(state := stack.pop())):
                return True
            fresh = [c for kids in self.splits(*state).values() for c in kids if c not in seen]
            seen.update(fresh)
            stack.extend(fresh)
        return False


def is_special(rows: Rows, unused: Unused) -> bool:
    """Whether a node with these rows and attributes is a special leaf."""
    return not rows or (not unused and len({row[-1] for row in rows}) > 1)


def needs_bonus(table: Table, criterion: Criterion = BY_GAIN) -> bool:
    """Whether some legal tree has a special leaf."""
    return Search(table, criterion).reaches(is_special)


def suits_any_order(table: Table) -> bool:
    """Whether a builder may take the attributes in any order and still need no special leaf."""
    try:
        return not Search(table, any_order=True).reaches(is_special)
    except OverBudget:
        return False


def ties(table: Table, criterion: Criterion = BY_GAIN) -> list[tuple[str, ...]]:
    """The groups of attributes that tie at some node of some legal tree."""
    search = Search(table, criterion)
    search.reaches(lambda rows, unused: False)
    return sorted(search.ties)


@lru_cache(maxsize=256)
def survey(table: Table, criterion: Criterion = BY_GAIN) -> Survey:
    """Count the legal trees and list their heights. Raises OverBudget when too much ties."""
    search = Search(table, criterion)

    @cache
    def visit(rows: Rows, unused: Unused) -> Survey:
        choices = len(commonest(rows))
        if not (splits := search.splits(rows, unused)):
            return Survey(choices, frozenset({1}), is_special(rows, unused))
        default = Survey(choices, frozenset({1}), True)
        options = [
            _above([visit(*child) if child[0] else default for child in children])
            for children in splits.values()
        ]
        return Survey(
            sum(option.count for option in options),
            _union(option.heights for option in options),
            any(option.needs_bonus for option in options),
        )

    return visit(*search.root)


def _above(children: list[Survey]) -> Survey:
    least = max(min(child.heights) for child in children)
    return Survey(
        prod(child.count for child in children),
        frozenset(h + 1 for child in children for h in child.heights if h >= least),
        any(child.needs_bonus for child in children),
    )


def _union(sets: Iterable[frozenset[T]]) -> frozenset[T]:
    return frozenset().union(*sets)


def verdicts(search: Search, example: Row) -> frozenset[Value]:
    """The classes that legal trees give to an example."""

    @cache
    def visit(rows: Rows, unused: Unused) -> frozenset[Value]:
        here = frozenset(commonest(rows))
        taken = [
            children[search.table.attributes[column].values.index(example[column])]
            for column, children in search.splits(rows, unused).items()
        ]
        return _union(visit(*child) if child[0] else here for child in taken) or here

    return visit(*search.root)


def vet(table: Table, criterion: Criterion = BY_GAIN) -> str | None:
    """Why the table would be unfair to a correct solution, if it would."""
    search = Search(table, criterion)
    try:
        for number, example in enumerate(table.tests, 1):
            classes = verdicts(search, example)
            where = f"test example {number} ({', '.join(map(str, example[:-1]))})"
            given = " or ".join(sorted(map(str, classes)))
            if len(classes) > 1:
                return f"legal trees disagree on {where}: they give {given}; remove that example"
            if example[-1] not in classes:
                return f"every legal tree gives {given} for {where}, not {example[-1]}; correct it"
        if not table.needs_bonus and search.reaches(is_special):
            return "a legal tree for it has a special leaf; mark it with `needs_bonus = true`"
    except (OverBudget, RecursionError):
        return f"{OverBudget()}; use fewer attributes that tie, or fewer rows"
    return None

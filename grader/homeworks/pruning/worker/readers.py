"""Inside the worker: making each function's result plain, or saying why it is of no use."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from grader.common.faults import CallFailed, Fault, tidy, unusable
from grader.homeworks.pruning import answers
from grader.homeworks.pruning.answers import MAX_ITEMS, MEASURES, Positions
from grader.kit.trees import Tree, make_learner
from grader.rules.tables import Attribute
from grader.sandbox import values
from grader.sandbox.calls import Garbled
from grader.sandbox.readers import Result, read_number

A_TREE = "a tree made of the kit's Leaf, Split and Cut"
RULES = "a sequence of (conditions, label), each condition being (name, operator, value)"


class Finder:
    """Finds rows among the examples. A copy of an example counts as that example."""

    def __init__(self, examples: Sequence[Any]) -> None:
        self.examples = examples
        self.known: dict[int, int] = {}
        for position, example in enumerate(examples):  # equal examples are one object
            self.known.setdefault(id(example), position)

    def positions(self, rows: Any) -> Positions | None:
        """Where each row is, or None if these are not all examples."""
        if not isinstance(rows, Iterable) or isinstance(rows, Mapping | str):
            return None
        try:
            return tuple(map(self._position, islice(rows, MAX_ITEMS)))
        except Garbled:
            return None

    def _position(self, row: object) -> int:
        if id(row) in self.known:
            return self.known[id(row)]
        for position in self.known.values():
            if isinstance(row, Mapping) and self.examples[position] == row:
                return position
        raise Garbled


class Learn:
    """The `learn` that cross_validate is given. It keeps what it was called on."""

    def __init__(self, name: str, class_attr: Attribute) -> None:
        self._learn = make_learner(name, class_attr)
        self.given: dict[tuple[int, ...], list[Any]] = {}  # repeated calls are kept once

    def __call__(self, examples: Iterable[Any]) -> Tree:
        """The tree for these examples."""
        rows = list(islice(examples, MAX_ITEMS))
        if isinstance(examples, Mapping) or not all(isinstance(row, Mapping) for row in rows):
            raise TypeError(f"learn takes a sequence of examples, not {tidy(repr(examples))}")
        self.given[tuple(map(id, rows))] = rows
        return self._learn(rows)


def _plain(result: Result, check: Callable[[Any], object], wanted: str) -> Any:
    try:
        data = values.encode(result.value)
        check(data)
    except (values.NotPlain, Garbled):
        raise unusable(result.value, result.function, wanted) from None
    return data


def _read_label(result: Result) -> Any:
    return _plain(result, answers.read_label, "a class")


def _read_number_or_none(result: Result) -> float | None:
    return None if result.value is None else read_number(result)


def _read_measures(result: Result) -> list[float | None]:
    if not isinstance(result.value, Mapping):
        raise unusable(result.value, result.function, "a mapping")
    for name in MEASURES:
        if name not in result.value:
            detail = f"returned a mapping without the key {name!r}"
            raise CallFailed(Fault("value", result.function, detail))
    return [_read_number_or_none(result._replace(value=result.value[name])) for name in MEASURES]


def _read_tree(result: Result) -> Any:
    return _plain(result, answers.read_tree, A_TREE)


def _read_folds(result: Result) -> list[Positions | None]:
    finder = Finder(result.arguments[0])
    if isinstance(result.value, Iterable):
        folds = [finder.positions(fold) for fold in islice(result.value, MAX_ITEMS)]
        if None not in folds:
            return folds
    raise unusable(result.value, result.function, "a sequence of sequences of the examples")


def _read_validation(result: Result) -> tuple[float, list[Positions]]:
    learn, examples, *_ = result.arguments
    finder, trainings = Finder(examples), set()
    for rows in learn.given.values():
        positions = finder.positions(rows)
        if positions is None:
            detail = "gave learn a row that is not one of the examples"
            raise CallFailed(Fault("value", result.function, detail))
        trainings.add(tuple(sorted(positions)))
    return read_number(result), sorted(trainings)[:MAX_ITEMS]


def _read_rules(result: Result) -> Any:
    return _plain(result, answers.read_rules, RULES)


READERS = {
    "classify": _read_label,
    "measures": _read_measures,
    "best_cut": _read_number_or_none,
    "prune": _read_tree,
    "stratified_folds": _read_folds,
    "cross_validate": _read_validation,
    "to_rules": _read_rules,
}

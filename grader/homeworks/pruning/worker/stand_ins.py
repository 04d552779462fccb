"""Inside the worker: the questions that stand-ins put to the parent."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from grader.common.faults import tidy
from grader.homeworks.pruning import answers
from grader.homeworks.pruning.worker.readers import A_TREE
from grader.rules.tables import Attribute
from grader.sandbox import values
from grader.sandbox.calls import Garbled
from grader.sandbox.stand_ins import Reduced


class AnySequence(tuple[Any, ...]):
    """Serves as the list, tuple or PVector that the student's own function would have given."""

    def __add__(self, other: Iterable[Any]) -> AnySequence:
        return AnySequence([*self, *other])

    def __radd__(self, other: Iterable[Any]) -> AnySequence:
        return AnySequence([*other, *self])

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return AnySequence(found) if isinstance(index, slice) else found

    extend = __add__

    def delete(self, index: int) -> AnySequence:
        """As a PVector's."""
        return self[:index] + self[index:][1:]  # type: ignore[no-any-return]

    def remove(self, item: object) -> AnySequence:
        """As a PVector's."""
        return self.delete(self.index(item))


def _tree(tree: Any) -> str:
    text = json.dumps(values.encode(tree))
    if not _is_a_tree(text):
        raise TypeError(f"{tidy(repr(tree))} is not {A_TREE}")
    return text


@lru_cache(maxsize=64)  # one tree is asked about for many rows
def _is_a_tree(text: str) -> bool:
    try:
        answers.read_tree(json.loads(text))
    except Garbled:
        return False
    return True


def _example(example: Any) -> tuple[tuple[Any, Any], ...]:
    if not isinstance(example, Mapping):
        raise TypeError(f"{tidy(repr(example))} is not an example")
    return tuple(example.items())


def _classify(tree: Any, example: Any) -> tuple[object, ...]:
    return _tree(tree), _example(example)


def _measures(tree: Any, examples: Any, class_attr: Attribute, positive: Any) -> tuple[object, ...]:
    return _tree(tree), tuple(map(_example, examples)), class_attr.name, positive


def _stratified_folds(examples: Any, k: int, class_attr: Attribute) -> Reduced:
    rows = list(examples)
    if type(k) is not int or not 1 <= k <= answers.MAX_ITEMS:
        raise ValueError(f"there cannot be {tidy(repr(k))} folds")

    def as_folds(numbers: Iterable[int]) -> AnySequence:
        placed = list(zip(rows, numbers, strict=True))
        return AnySequence(
            AnySequence(row for row, number in placed if number == fold) for fold in range(k)
        )

    return Reduced((tuple(row[class_attr.name] for row in rows), k), as_folds)


STAND_INS = {"classify": _classify, "measures": _measures, "stratified_folds": _stratified_folds}

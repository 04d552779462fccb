"""The parent's answers to the stand-ins of worker/stand_ins.py. Every question is suspect."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Any

from grader.homeworks.pruning import answers
from grader.homeworks.pruning.answers import MAX_ITEMS, MEASURES, read_list, read_value
from grader.homeworks.pruning.checkers.folds import fold_numbers
from grader.homeworks.pruning.checkers.measures import Confusion, fractions, quotients
from grader.homeworks.pruning.checkers.routes import visits
from grader.homeworks.pruning.outline import Outline
from grader.rules.tables import Value
from grader.sandbox import values
from grader.sandbox.calls import Garbled

MAX_TREE_TEXT = 200_000  # characters


def answer_for(function: str, question: Any) -> object:
    """What the function should give, or for stratified_folds the fold of each row."""
    match function, question:
        case "classify", [str(tree), example]:
            return visits(_read_tree(tree), _read_example(example))[-1].node.label
        case "measures", [str(tree), examples, str(class_name), positive]:
            root, confusion = _read_tree(tree), Confusion()
            for example in map(_read_example, read_list(examples)):
                confusion[example.get(class_name), visits(root, example)[-1].node.label] += 1
            found = quotients(fractions(confusion, read_value(positive)))
            return values.encode(dict(zip(MEASURES, found, strict=True)))
        case "stratified_folds", [labels, int(k)] if 1 <= k <= MAX_ITEMS:
            return fold_numbers([read_value(label) for label in read_list(labels)], k)
    raise Garbled


@lru_cache(maxsize=64)
def _read_tree(text: str) -> Outline:
    if len(text) > MAX_TREE_TEXT:
        raise Garbled
    try:
        return answers.read_tree(json.loads(text))
    except (ValueError, RecursionError):
        raise Garbled from None


def _read_example(data: Any) -> dict[Value, Value]:
    pairs = [read_list(pair, 2) for pair in read_list(data)]
    return {read_value(name): read_value(value) for name, value in pairs}

"""If-then rules, one for each leaf."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reference.data.dataset import Value
from reference.learn.statistics import pessimistic_errors
from reference.model.tree import Condition, Tree


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    prediction: Value
    support: int  # training rows that meet the conditions
    hits: int  # of those, the rows of the predicted class

    @property
    def accuracy(self) -> float | None:
        return self.hits / self.support if self.support else None

    def __str__(self) -> str:
        if not self.conditions:
            return f"OTHERWISE {self.prediction}"
        return f"IF {' AND '.join(map(str, self.conditions))} THEN {self.prediction}"


def rules_of(tree: Tree) -> list[Rule]:
    """Cuts of one attribute along a path merge into one interval."""
    rules, path = [], [dict[str, Condition]()]
    for place in tree.places():
        if new := place.condition:
            known = path[place.depth - 1]
            if new.value is None and (old := known.get(new.attribute)):
                new = Condition(new.attribute, None, max(old.low, new.low), min(old.high, new.high))
            path[place.depth :] = [{**known, new.attribute: new}]
        if place.test is None:
            rules.append(Rule(tuple(path[-1].values()), place.label, place.rows, place.hits))
    return rules


def ordered(rules: Sequence[Rule], confidence: float) -> list[Rule]:
    """Most trustworthy first: by the pessimistic estimate, so 3 of 3 ranks below 98 of 100."""
    support = np.array([rule.support for rule in rules], int)
    errors = support - np.array([rule.hits for rule in rules], int)
    rows = np.maximum(support, 1)
    rate = np.where(support, pessimistic_errors(rows, errors, confidence) / rows, 1)
    return [rules[place] for place in np.argsort(rate, kind="stable").tolist()]

"""If-then rules, one for each leaf."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reference.data.dataset import Value
from reference.model.conditions import Condition
from reference.model.tree import Tree
from reference.statistics import pessimistic_errors


class Rule(NamedTuple):
    """If a row meets all the conditions, then its class is the prediction."""

    conditions: tuple[Condition, ...]
    prediction: Value
    support: int  # training rows that meet the conditions
    hits: int  # of those, the rows of the predicted class

    @property
    def accuracy(self) -> float | None:
        """The share of its training rows that the rule gets right, if it has any."""
        return self.hits / self.support if self.support else None

    def __str__(self) -> str:
        if not self.conditions:
            return f"OTHERWISE {self.prediction}"
        return f"IF {' AND '.join(map(str, self.conditions))} THEN {self.prediction}"


def rules_of(tree: Tree) -> list[Rule]:
    """Tests of one attribute along a path merge into one condition."""
    rules = []
    path: list[dict[str, Condition]] = [{}]  # for each depth, what is known of each attribute
    for view in tree.walk():
        if view.condition is not None:
            del path[view.depth :]
            known, condition = dict(path[-1]), view.condition
            if condition.attribute in known:
                condition = condition.after(known[condition.attribute])
            known[condition.attribute] = condition
            path.append(known)
        if view.test is None:
            rules.append(Rule(tuple(path[-1].values()), view.label, view.rows, view.hits))
    return rules


def ordered(rules: Sequence[Rule], confidence: float) -> list[Rule]:
    """Most trustworthy first: by the pessimistic estimate, so 3 of 3 ranks below 98 of 100."""
    support = np.array([rule.support for rule in rules], int)
    errors = support - np.array([rule.hits for rule in rules], int)
    rows = np.maximum(support, 1)
    rate = np.where(support, pessimistic_errors(rows, errors, confidence) / rows, 1)
    return [rules[at] for at in np.argsort(rate, kind="stable").tolist()]

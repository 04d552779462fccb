"""Comparing rules with a tree's leaves, in any order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from grader.homeworks.pruning.answers import Rule
from grader.homeworks.pruning.outline import Condition, Outline, places


def rules_of(tree: Outline) -> list[Rule]:
    """Each leaf, with the way to it."""
    return [Rule(way, node.label) for way, node in places(tree) if not node.name]


def surplus(rules: Iterable[Rule], others: Iterable[Rule]) -> list[Rule]:
    """Those of the rules that have no counterpart among the others."""
    unmatched = Counter(map(_meaning, others))
    found = []
    for rule in rules:
        meaning = _meaning(rule)
        unmatched[meaning] -= 1
        if unmatched[meaning] < 0:
            found.append(rule)
    return found


def _meaning(rule: Rule) -> tuple[frozenset[Condition], str]:
    """A bound that a tighter one implies may be kept or left out."""
    needed = set()
    bounds: dict[tuple[str, str], list[float]] = {}
    for condition in rule.conditions:
        name, operator, value = condition
        if operator in ("<=", ">") and isinstance(value, int | float):
            bounds.setdefault((name, operator), []).append(value)
        else:
            needed.add(condition)
    for (name, operator), thresholds in bounds.items():
        tightest = min(thresholds) if operator == "<=" else max(thresholds)
        needed.add(Condition(name, operator, tightest))
    return frozenset(needed), rule.label

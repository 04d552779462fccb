"""What this homework adds to the search for a faulty line."""

from __future__ import annotations

from grader.engine.lines.repairs import Repairs
from grader.homeworks.pruning.answers import MEASURES
from grader.sandbox.sorts import Sort

WITHOUT_NONE = "[one for one in {itself} if one is not None]"
VALUES: dict[Sort, list[str]] = {
    "truth": [
        "{cell} is None",
        "{cell} is not None",
        "{itself} is not None",
        "{itself} and {cell} is not None",
    ],
    "number": [
        "{itself} * len({rows})",
        "{itself} / len({rows})",
        "len({rows})",
        "{itself} * {number}",
        "sum(classify({tree}, row) == row[{class_attr}.name] for row in {rows})",
    ],
    "text": ["{tree}.majority", "{tree}.label", "Leaf({itself})", "classify({tree}, {example})"],
    "tree": [
        "Leaf({tree}.majority)",
        "{itself}.label",
        "{itself}.majority",
        "prune({itself}, {rows}, {class_attr})",
    ],
    "numbers": ["sorted({itself})", "sorted(set({itself}))", "{itself}[:-1]", WITHOUT_NONE],
    "collection": ["sorted({itself})", WITHOUT_NONE],
    "rows": [
        "{parts}[{number}]",
        "[row for at, part in enumerate({parts}) if at != {number} for row in part]",
        "sorted({itself}, key=lambda row: row[{class_attr}.name])",
        "sorted({itself}, key=lambda row: row[{attribute}])",
        "[row for row in {itself} if row[{attribute}] is not None]",
        "[row for row in {itself} if row[{tree}.name] is not None]",
        "[row for row in {itself} if row[{tree}.name] == {value}]",
    ],
}
CASES = (
    "if {cell} is None: return {tree}.majority",
    "if {example}[{tree}.name] is None: return {tree}.majority",
    "if {cell} not in {tree}.branches: return {tree}.majority",
    "if {example}[{tree}.name] not in {tree}.branches: return {tree}.majority",
    "if isinstance({tree}, Leaf): return {tree}",
    "if not {thing}: return None",
    "if not {number}: return None",
    "if not {number}: return 0",
    "if not {rows}: return 0",
)
REPAIRS = Repairs(
    words=("=", "<=", ">", *MEASURES),
    values=VALUES,
    definitions={},
    cases=CASES,
    results=("{tree}.majority", "Leaf({tree}.majority)", "classify({tree}.high, {example})"),
    fields=(("low", "high"), ("label", "majority", "name")),
)

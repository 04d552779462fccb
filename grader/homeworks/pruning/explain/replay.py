"""A failing call as Python, to paste at the end of the student's file or into `python -i`."""

from __future__ import annotations

from grader.engine.explain.replay import as_snippet, table_lines
from grader.homeworks.pruning.outline import Outline
from grader.homeworks.pruning.questions import Function, PruningQuestion

CALLS: dict[Function, str] = {
    "classify": "classify(tree, test.examples[0])",
    "measures": "measures(tree, test.examples, test.class_attr, {positive!r})",
    "best_cut": "best_cut(test.examples, {name!r}, test.class_attr)",
    "prune": "prune(tree, test.examples, test.class_attr)",
    "stratified_folds": "stratified_folds(test.examples, {k}, test.class_attr)",
    "cross_validate": "cross_validate(learn, test.examples, {k}, test.class_attr)",
    "to_rules": "to_rules(tree)",
}


def replay(question: PruningQuestion) -> str:
    """It prints the student's answer."""
    lines = []
    if question.tree.label:
        first, *rest = tree_lines(question.tree)
        lines += ["from grader.kit.trees import Cut, Leaf, Split", "from pyrsistent import pmap"]
        lines += [f"tree = {first}", *rest]
    if question.table.rows:
        lines += table_lines(question.table)
    if question.function == "cross_validate":
        lines.insert(0, "from grader.kit.trees import make_learner")
        lines.append(f"learn = make_learner({question.name!r}, test.class_attr)")
    lines.append(f"print({CALLS[question.function].format(**question._asdict())})")
    return as_snippet(["make_test"], lines)


def tree_lines(tree: Outline) -> list[str]:
    """Python that makes the kit's tree, with a line for each branch."""
    if not tree.name:
        return [f"Leaf({tree.label!r})"]
    below = []
    for condition, child in tree.branches:
        lines = tree_lines(child)
        if not tree.is_cut:
            lines[0] = f"{condition.value!r}: {lines[0]}"
        lines[-1] += ","
        below += [f"    {line}" for line in lines]
    if tree.is_cut:
        threshold = tree.branches[0][0].value
        return [f"Cut({tree.name!r}, {threshold!r},", *below, f"majority={tree.label!r})"]
    return [f"Split({tree.name!r}, pmap({{", *below, f"}}), majority={tree.label!r})"]

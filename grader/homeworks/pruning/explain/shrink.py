"""Making a failing question as small as it can be."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from grader.engine.explain.shrink import fewer_rows, only_seen_values, smallest, without_column
from grader.homeworks.pruning.outline import Outline, places
from grader.homeworks.pruning.questions import PruningQuestion


def shrink(question: PruningQuestion, fails: Callable[[PruningQuestion], bool]) -> PruningQuestion:
    """Drop nodes, rows, folds, columns and declared values while the question still `fails`."""
    unnamed = question._replace(table=question.table._replace(name="", tests=()))
    return smallest(unnamed, _smaller, fails)


def _smaller(question: PruningQuestion) -> Iterator[PruningQuestion]:
    """Every legal question that is one step smaller, the boldest steps first."""
    table = question.table
    for tree in _smaller_trees(question.tree):
        yield question._replace(tree=tree)
    for fewer in fewer_rows(table):
        if len(fewer.rows) >= question.k:
            yield question._replace(table=fewer)
    for k in range(2, question.k):
        yield question._replace(k=k)
    nodes = [node for _, node in places(question.tree)]
    needed = {question.name, *(node.name for node in nodes)}
    for column, attribute in enumerate(table.attributes):
        if attribute.name not in needed and len(table.attributes) > 1:
            yield question._replace(table=without_column(table, column))
    if table.rows:
        tidy = _declaring_only_what_is_used(question, nodes)
        if tidy != question:
            yield tidy


def _declaring_only_what_is_used(
    question: PruningQuestion, nodes: list[Outline]
) -> PruningQuestion:
    table = question.table
    used: dict[str, set[object]] = {
        name: set(values) for name, values in only_seen_values(table).columns
    }
    used[table.class_attr.name] |= {question.positive, *(node.label for node in nodes)}
    for node in nodes:
        for condition, _ in node.branches:
            used[node.name].add(condition.value)
    for column, (name, values) in enumerate(table.columns):
        # A column that declared no value at all would look numeric.
        kept = tuple(value for value in values if value in used[name]) or values[:1]
        table = table.declaring(column, kept)
    return question._replace(table=table)


def _smaller_trees(tree: Outline) -> Iterator[Outline]:
    if not tree.name:
        return
    yield from (child for _, child in tree.branches)
    yield Outline(tree.label)
    for at, (condition, child) in enumerate(tree.branches):
        before, after = tree.branches[:at], tree.branches[at + 1 :]
        if not tree.is_cut and len(tree.branches) > 1:
            yield tree._replace(branches=before + after)
        for smaller in _smaller_trees(child):
            yield tree._replace(branches=(*before, (condition, smaller), *after))

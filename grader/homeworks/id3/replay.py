"""A failing call as Python, to paste at the end of the student's file or into `python -i`."""

from __future__ import annotations

from grader.engine.explain.replay import as_snippet, table_lines
from grader.homeworks.id3.questions import ID3Question
from grader.rules.legal import special_type
from grader.rules.measures import commonest
from grader.rules.structure import Site


def replay(question: ID3Question, site: Site | None) -> str:
    """It prints the student's answer, and what was expected there or at the faulty node."""
    table = table_lines(question.table)
    if question.function in (question.variant.impurity_function, question.variant.score_function):
        attr = f"test.attributes[{question.column}], " if question.attr else ""
        calls = [
            f"yours = {question.function}(test.examples, {attr}test.class_attr)",
            f"print('yours:', yours, ' expected: {question.right_number():.6f}')",
        ]
        return as_snippet(["make_test"], table + calls)
    tree = "create_tree(test.examples, test.attributes, test.class_attr)"
    calls = [
        f"tree = {tree if question.function == 'create_tree' else question.function}",
        "print_tree(globals(), tree, test)",
    ]
    if site:
        calls.append(f"print({f'expected {site.place}:'!r}, {_expected(site, question)!r})")
    return as_snippet(["make_test", "print_tree"], table + calls)


def _expected(site: Site, question: ID3Question) -> str:
    if site.mixed and site.unused:
        return f"a split on {' or '.join(question.best_at(site))}"
    classes = " or ".join(map(str, commonest(site.rows or site.above)))
    return f"a {special_type(site) or 'plain'} leaf, {classes}"

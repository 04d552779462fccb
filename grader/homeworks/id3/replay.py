"""A failing call as Python, to paste at the end of the student's file or into `python -i`."""

from __future__ import annotations

from itertools import groupby

from grader.homeworks.id3.questions import ID3Question


def replay(question: ID3Question) -> str:
    table = question.table
    columns = [f"    {name!r}: {list(values)!r}," for name, values in table.columns]
    rows = [
        f"    {list(row)!r}," if count == 1 else f"    *[{list(row)!r}] * {count},"
        for row, count in ((row, len(list(same))) for row, same in groupby(table.rows))
    ]
    attr = f"test.attributes[{question.column}]"
    last = {
        "TREE_1": ["print_tree(globals(), TREE_1, test)"],
        "compute_entropy": ["print(compute_entropy(test.examples, test.class_attr))"],
        "compute_gain": [f"print(compute_gain(test.examples, {attr}, test.class_attr))"],
        "create_tree": [
            "tree = create_tree(test.examples, test.attributes, test.class_attr)",
            "print_tree(globals(), tree, test)",
        ],
    }[question.function]
    names = "make_test, print_tree" if "print_tree" in last[-1] else "make_test"
    opening = [f"from grader.kit import {names}", "test = make_test({"]
    return "\n".join([*opening, *columns, "}, [", *rows, "])", *last])

"""Functions for trying a tree by hand. `functions` is a Functions bundle or your module."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.common.drawing import draw
from grader.common.faults import CallFailed, capture, sentence
from grader.kit.inputs import Example, Test, as_table, get_test
from grader.rules.accessors import as_node, lookup, read_tree
from grader.rules.structure import (
    Flaw,
    describe_structure,
    malformed,
    misclassified,
    misread,
    sites,
)
from grader.rules.tables import Table
from grader.rules.trees import Node, height


class Functions(NamedTuple):
    """Your accessors in one bundle. You can pass your module, or its globals(), instead."""

    is_leaf: Callable[[Any], object]
    leaf_class: Callable[[Any], object]
    is_special: Callable[[Any], object]
    special_type: Callable[[Any], object]
    attribute: Callable[[Any], object]
    child: Callable[[Any, Any], object]
    is_node: Callable[[Any], object] | None = None


def get_tree(name: str, create_tree: Callable[..., Any]) -> Any:
    """Your tree for a named table."""
    return create_tree(*get_test(name)[:3])


def perform_test(functions: object, name: str, create_tree: Callable[..., Any]) -> bool:
    """Build the tree, check its structure and classify. Prints the first error, or success."""
    test = get_test(name)
    try:
        tree = as_node(create_tree(*test[:3]), "create_tree")
        error = check_tree_structure(functions, tree, test) or _first_miss(functions, tree, test)
    except CallFailed as failed:
        error = sentence(failed.fault)
    except Exception as raised:
        error = sentence(capture(raised, "create_tree", _file(create_tree)))
    print(f"{name}: {error or 'the tree is well formed and classifies every example correctly'}")
    return error is None


def check_tree_structure(functions: object, tree: object, test: Test | str) -> str | None:
    """The first structural error, or None."""
    root, table = _read(functions, tree, test)
    for site in sites(root, table):
        if kind := misread(site) or malformed(site, table):
            return describe_structure(Flaw(kind, site))
    return None


def get_tree_height(functions: object, tree: object, test: Test | str) -> int:
    """The number of levels: a lone leaf has height 1."""
    root, table = _read(functions, tree, test)
    for site in sites(root, table):
        if not site.node.label or malformed(site, table) == "repeated":
            raise ValueError(
                describe_structure(Flaw("repeated" if site.node.label else "unreadable", site))
            )
    return height(root)


def decide_class(functions: object, tree: object, example: Example) -> Any:
    """The class that your tree gives to one example."""
    for _ in range(len(example) + 1):
        if lookup(functions, "is_leaf")(tree):
            return lookup(functions, "leaf_class")(tree)
        tree = lookup(functions, "child")(tree, example[lookup(functions, "attribute")(tree)])
    raise ValueError("the path is longer than the list of attributes: is there a cycle?")


def print_tree(functions: object, tree: object, test: Test | str) -> None:
    """Draw your tree, and its first structural error if it has one."""
    print("\n".join(draw(_read(functions, tree, test)[0])))
    if error := check_tree_structure(functions, tree, test):
        print(f"Error: {error}")


def _file(function: object) -> str:
    return str(getattr(getattr(function, "__code__", None), "co_filename", ""))


def _read(functions: object, tree: object, test: Test | str) -> tuple[Node, Table]:
    table = as_table(get_test(test) if isinstance(test, str) else test)
    return read_tree(functions, tree, table, _file(lookup(functions, "is_leaf")), True, True), table


def _first_miss(functions: object, tree: object, test: Test) -> str | None:
    root, table = _read(functions, tree, test)
    # No tree can give two classes to rows that contradict each other.
    classes = Counter(row[:-1] for row in set(table.rows))
    fair = [row for row in table.rows if classes[row[:-1]] == 1]
    return misclassified(root, table, [*fair, *table.tests])

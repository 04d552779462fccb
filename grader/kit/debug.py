"""Functions for trying a tree by hand.

`functions` is your module, its globals() or a Functions bundle. A table is given by its name, or
is one of your own: see `make_test`. Where it may be left out, it is the table of TREE_1.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from grader.common.drawing import draw
from grader.common.faults import CallFailed, capture, sentence
from grader.kit.inputs import AnyTable, Example, as_table, get_test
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

TABLE_OF_TREE_1 = (["shape", "class"], [["round", "yes"], ["square", "no"]])


class Functions(NamedTuple):
    """Your accessors in one bundle. Leave out those that you have not written."""

    is_leaf: Callable[[Any], object]
    leaf_class: Callable[[Any], object]
    is_special: Callable[[Any], object] | None = None
    special_type: Callable[[Any], object] | None = None
    attribute: Callable[[Any], object] | None = None
    child: Callable[[Any, Any], object] | None = None
    is_node: Callable[[Any], object] | None = None


def get_tree(name: AnyTable, create_tree: Callable[..., Any]) -> Any:
    """Your tree for a table."""
    test = get_test(name)
    with _leaving_with_the_debugger():
        return create_tree(test.examples, test.attributes, test.class_attr)


def perform_test(functions: object, name: AnyTable, create_tree: Callable[..., Any]) -> bool:
    """Build the tree, check its structure and classify. Prints the first error, or success."""
    test = get_test(name)
    table = _table(test)
    try:
        root = _read(functions, as_node(get_tree(test, create_tree), "create_tree"), table)
        error = _first_flaw(root, table) or _first_miss(root, table)
    except CallFailed as failed:
        error = sentence(failed.fault)
    except Exception as raised:
        error = sentence(capture(raised, "create_tree", _file(create_tree)))
    title = name if isinstance(name, str) else "your table"
    print(f"{title}: {error or 'the tree is well formed and classifies every example correctly'}")
    return error is None


def check_tree_structure(
    functions: object, tree: object, test: AnyTable | None = None
) -> str | None:
    """The first structural error, or None."""
    table = _table_for(functions, tree, test)
    return _first_flaw(_read(functions, tree, table), table)


def get_tree_height(functions: object, tree: object, test: AnyTable | None = None) -> int:
    """The number of levels: a lone leaf has height 1."""
    table = _table_for(functions, tree, test)
    root = _read(functions, tree, table)
    for site in sites(root, table):
        if not site.node.label:
            raise ValueError(describe_structure(Flaw("unreadable", site)))
        if malformed(site, table) == "repeated":
            raise ValueError(describe_structure(Flaw("repeated", site)))
    return height(root)


def decide_class(functions: object, tree: object, example: Example | Mapping[str, Any]) -> Any:
    """The class that your tree gives to one example."""
    if not isinstance(example, Mapping):
        raise ValueError('give the example with its names, as in {"shape": "round"}')
    with _leaving_with_the_debugger():
        for _ in range(len(example) + 1):
            if lookup(functions, "is_leaf")(tree):
                return lookup(functions, "leaf_class")(tree)
            name = lookup(functions, "attribute")(tree)
            if name not in example:
                raise ValueError(f"the tree tests {name!r}, and the example has {list(example)}")
            tree = lookup(functions, "child")(tree, example[name])
    raise ValueError("the path is longer than the list of attributes: is there a cycle?")


def print_tree(functions: object, tree: object, test: AnyTable | None = None) -> None:
    """Draw your tree, and its first structural error if it has one."""
    table = _table_for(functions, tree, test)
    root = _read(functions, tree, table)
    print("\n".join(draw(root)))
    if error := _first_flaw(root, table):
        print(f"Error: {error}")


def _table_for(functions: object, tree: object, test: AnyTable | None) -> Table:
    """The table says which branches to follow, and no named table fits TREE_1."""
    if tree is NotImplemented:
        raise ValueError("the tree is not written yet: it is still NotImplemented")
    tree_1 = lookup(functions, "TREE_1")
    if tree is tree_1 and isinstance(test, str):
        test = None
    if test is None and tree_1 is not None and tree != tree_1:
        raise ValueError('give the tree\'s table too, as in print_tree(functions, tree, "weather")')
    return _table(TABLE_OF_TREE_1 if test is None else test)


def _table(test: AnyTable) -> Table:
    table = as_table(get_test(test))
    if not table.rows:
        raise ValueError("a tree needs a table with at least one row")
    for label in table.class_attr.values:
        if not isinstance(label, str) or not label:
            raise ValueError(
                f"the class is the last column, here {table.class_attr.name}, and its values must "
                f"be non-empty strings, not {label!r}"
            )
    return table


def _read(functions: object, tree: object, table: Table) -> Node:
    """As in grading, the accessors of the bonus can be at fault only if it is claimed."""
    root = _read_once(functions, tree, table, special=True)
    if not lookup(functions, "I_DID_THE_BONUS") and any(map(misread, sites(root, table))):
        return _read_once(functions, tree, table, special=False)
    return root


def _read_once(functions: object, tree: object, table: Table, special: bool) -> Node:
    """The reader takes any error for a fault of the tree, but quitting must end the program."""
    quits: list[BaseException] = []

    def call(accessor: Callable[..., Any], *arguments: object) -> Any:
        try:
            with _leaving_with_the_debugger():
                return None if quits else accessor(*arguments)
        except (KeyboardInterrupt, SystemExit) as error:
            quits.append(error)

    written = [name for name in Functions._fields if lookup(functions, name)]
    accessors = {name: partial(call, lookup(functions, name)) for name in written}
    root = read_tree(accessors, tree, table, _file(lookup(functions, "is_leaf")), special, True)
    if quits:
        raise quits[0]
    return root


@contextmanager
def _leaving_with_the_debugger() -> Iterator[None]:
    """`q` in the debugger ends the program quietly, as it does by itself from Python 3.14."""
    try:
        yield
    except Exception as error:
        if type(error).__name__ == "BdbQuit":  # by name, since bdb is slow to import
            sys.exit(1)
        raise


def _file(function: object) -> str:
    return str(getattr(getattr(function, "__code__", None), "co_filename", ""))


def _first_flaw(root: Node, table: Table) -> str | None:
    for site in sites(root, table):
        if kind := misread(site) or malformed(site, table):
            return describe_structure(Flaw(kind, site))
    return None


def _first_miss(root: Node, table: Table) -> str | None:
    # No tree can give two classes to rows that contradict each other.
    classes = Counter(row[:-1] for row in set(table.rows))
    fair = [row for row in table.rows if classes[row[:-1]] == 1]
    return misclassified(root, table, [*fair, *table.tests])

"""What a student may import: the types of the inputs, and functions for debugging."""

from grader.kit.debug import (
    Functions,
    check_tree_structure,
    decide_class,
    get_tree,
    get_tree_height,
    perform_test,
    print_tree,
)
from grader.kit.inputs import Example, Test, get_test, make_test
from grader.rules.tables import Attribute, Value

__all__ = [
    "Attribute",
    "Example",
    "Functions",
    "Test",
    "Value",
    "check_tree_structure",
    "decide_class",
    "get_test",
    "get_tree",
    "get_tree_height",
    "make_test",
    "perform_test",
    "print_tree",
]

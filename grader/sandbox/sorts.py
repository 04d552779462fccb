"""What the spy can say about a value."""

from typing import Literal

SPY = "__spy__"  # the name under which a copy of the student's code finds it

Sort = Literal[
    "reached",  # the place began to be evaluated
    "mutable",
    "frozen",
    "none",
    "truth",
    "number",
    "text",
    "name",  # of an attribute
    "attribute",
    "class",  # the class attribute, or its name
    "tree",  # of the kit
    "example",
    "rows",
    "attributes",
    "parts",  # several collections of rows
    "numbers",
    "labels",  # several classes
    "counts",  # a mapping from class to number
    "mapping",
    "collection",  # of anything else
    "empty",
    "iterator",
    "function",
    "other",
]

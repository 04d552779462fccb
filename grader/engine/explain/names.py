"""Mistakes that the curing edit, or a plain error, names for certain."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from importlib import import_module

from grader.common.faults import TOP_LEVEL, Fault
from grader.engine.lines.candidates import ChangeKind
from grader.engine.lines.plain import is_unbound
from grader.engine.lines.search import Cure
from grader.engine.listing import Listing
from grader.engine.results import Mistake

MISSING_RETURN = Mistake(
    "missing-return",
    "Without `return` a function goes on, and at its end gives None. Does every path return its "
    "result?",
)
ATTRIBUTE_FOR_NAME = Mistake(
    "attribute-for-name",
    "An Attribute is a name together with its values. Is it used here where its name is meant?",
)
DEFINED_TWICE = Mistake(
    "defined-twice", "When a name is defined twice, Python keeps only the later definition."
)
BY_CHANGE: dict[ChangeKind, Mistake] = {
    "add-return": MISSING_RETURN,
    "earlier-definition": DEFINED_TWICE,
    "add-name": ATTRIBUTE_FOR_NAME,
    "add-values": Mistake(
        "attribute-for-values",
        "An Attribute is a pair, so going over it gives its name and then the list of its values. "
        "What do you mean to go over?",
    ),
    "true-division": Mistake(
        "floor-division", "`//` rounds down to a whole number. Here the part that it drops matters."
    ),
    "swap-arguments": Mistake(
        "swapped-arguments", "Compare the order of this call's arguments with what it expects."
    ),
    "keep-result": Mistake(
        "lost-result",
        "This line makes a new value and throws it away. A pvector, pmap or pset never changes.",
    ),
    "change-a-copy": Mistake(
        "in-place-gives-none",
        "This method of a plain list, set or dict changes it and returns None. Only pyrsistent's "
        "methods return a new value.",
    ),
    "keep-repeats": Mistake(
        "ignores-repeats", "A set keeps one of several equal items. Here each copy counts."
    ),
    "keep-order": Mistake(
        "set-has-no-order", "A set keeps its items in no certain order. Here their order matters."
    ),
    "whole-word": Mistake(
        "letters-of-a-word",
        "A string is a sequence of letters. Given one, this takes each letter for an item.",
    ),
    "make-each-anew": Mistake(
        "shared-list",
        "This repeats one and the same list or dict, so a change in one place shows in all.",
    ),
    "default-anew": Mistake(
        "shared-default",
        "A default value is made once, when the function is defined. Every call that leaves it out "
        "then gets the same one, with all that earlier calls have put in it.",
    ),
    "read-into-list": Mistake(
        "used-up-iterator",
        "What filter, map or a generator gives is not a collection. It does its work only when "
        "it is read, can be read only once, has no length, and is true even when it is empty.",
    ),
    "sort-for-groupby": Mistake(
        "unsorted-groupby",
        "itertools.groupby starts a new group whenever the key changes, so equal keys that are "
        "not side by side end up in different groups.",
    ),
    "bind-now": Mistake(
        "late-binding",
        "A lambda looks its variables up when it is called, not when it is made. By then the "
        "loop has moved on to its last value.",
    ),
}
MISSING_IMPORT = Mistake("missing-import", "This name belongs to a module. Is it imported?")
UNDEFINED_NAME = Mistake(
    "undefined-name",
    "Nothing of this name exists where the line runs. Where is it defined or imported, and is it "
    "spelt the same there?",
)
USED_TOO_EARLY = Mistake(
    "used-before-defined",
    "Python runs a file from the top, and this name is defined only further down.",
)
MISSPELT = Mistake("misspelt-name", "The grader looks a function up by its exact name.")
PACKAGES = (
    *("math", "collections", "functools", "itertools", "operator", "pyrsistent", "toolz"),
    *("copy", "dataclasses", "enum", "statistics", "typing"),
)


def named_by_cure(cure: Cure) -> Mistake | None:
    """The mistake that this kind of edit undoes."""
    return BY_CHANGE.get(cure.candidate.kind)


def named_by_error(
    fault: Fault, listing: Listing, passes_with: Callable[[str], bool] = lambda statement: False
) -> Mistake | None:
    """The mistake behind a NameError. `passes_with` tries the call after one more statement."""
    if fault.error != "NameError" or not fault.subject or is_unbound(fault):
        return None
    if definitions := listing.definitions(fault.subject):
        is_below = fault.function == TOP_LEVEL and definitions[0].lineno > fault.outer
        return USED_TOO_EARLY if is_below else None
    # Inside a function, `count` or `e` is as likely to be a slip for one of its own variables.
    is_outside = fault.function == TOP_LEVEL and not fault.within
    is_missing = any(is_outside or passes_with(one) for one in _imports_of(fault.subject))
    return MISSING_IMPORT if is_missing else UNDEFINED_NAME


def _imports_of(name: str) -> Iterator[str]:
    if name in sys.stdlib_module_names or name in PACKAGES:
        yield f"import {name}"
    for package in PACKAGES:
        if name in dir(import_module(package)):
            yield f"from {package} import {name}"

"""Reading a student's tree through their accessors, into a bounded snapshot."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.common.faults import Fault, capture, tidy
from grader.rules.tables import Table, Value
from grader.rules.trees import Node

UNWRITTEN = ("todo", "missing")
SPARE_NODES = 5000  # beyond what a legal tree can have
BRIEF = reprlib.Repr()
BRIEF.maxlevel, BRIEF.maxother = 2, 70


class Functions(NamedTuple):
    """Your accessors in one bundle. Your module, or its globals(), does as well."""

    is_leaf: Callable[[Any], object]
    leaf_class: Callable[[Any], object]
    is_special: Callable[[Any], object]
    special_type: Callable[[Any], object]
    attribute: Callable[[Any], object]
    child: Callable[[Any, Any], object]
    is_node: Callable[[Any], object] | None = None


class Failed(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def lookup(functions: object, name: str) -> Any:
    return functions.get(name) if isinstance(functions, dict) else getattr(functions, name, None)


def attempt(functions: object, file: str, name: str, read: Callable[..., Any], *args: Any) -> Any:
    """Call a student's function and `read` its result. Whatever goes wrong becomes Failed."""
    if (function := lookup(functions, name)) is None:
        raise Failed(Fault("missing", name))
    try:
        return read(function(*args), name)
    except Failed:
        raise
    except BaseException as error:
        raise Failed(capture(error, name, file)) from None


def unusable(value: object, name: str, wanted: str) -> Failed:
    return Failed(Fault("value", name, f"returned {tidy(repr(value))}, which is not {wanted}"))


def _truth(value: object, name: str) -> bool | None:
    return None if value is None else bool(value)


def _text(value: Any, name: str) -> str:
    # type(), then the plain characters: no __class__ or __eq__ of the student's gets a say.
    if not issubclass(type(value), str) or not str.__len__(value):
        raise unusable(value, name, "a non-empty string")
    return str.__str__(value)


def a_node(value: object, name: str) -> object:
    if value is None:
        raise unusable(value, name, "a node")
    return value


class Walk:
    def __init__(self, functions: object, table: Table, file: str) -> None:
        self.functions, self.file, self.values = functions, file, dict(table.attributes)
        self.room = SPARE_NODES + len(table.rows) * sum(map(len, self.values.values()))
        self.has_is_node = True
        self.longest = max(map(len, (*table.names, *map(str, table.class_attr.values)))) + 80

    def call(self, name: str, read: Callable[..., Any], *args: Any) -> Any:
        try:
            return attempt(self.functions, self.file, name, read, *args)
        except Failed as failed:
            if failed.fault.kind == "raised":
                given = f"{failed.fault.detail}. Its node was {tidy(BRIEF.repr(args[0]))}"
                failed.fault = failed.fault._replace(detail=given)
            raise

    def word(self, name: str, node: object) -> str:
        return str(self.call(name, _text, node)[: self.longest])

    def read(self, node: object, used: tuple[str, ...] = ()) -> Node:
        self.room -= 1
        try:
            leaf = self.call("is_leaf", _truth, node)
            special, fault = self.special(node, bool(leaf))
            fault = fault or self.doubt(node)
            if leaf:
                return Node(self.word("leaf_class", node), (), special, fault)
            name = self.tested(node, leaf, special)
        except Failed as failed:
            return Node("", fault=failed.fault)
        branches = tuple((v, self.follow(node, v, name, used)) for v in self.values[name])
        return Node(name, branches, special, fault)

    def special(self, node: object, leaf: bool) -> tuple[str | None, Fault | None]:
        try:
            if not self.call("is_special", _truth, node):
                return None, None
            return (self.word("special_type", node) if leaf else "special"), None
        except Failed as failed:
            return None, failed.fault

    def doubt(self, thing: object) -> Fault | None:
        """What is_node, if it is written, gets wrong about a node or about None."""
        try:
            answer = self.call("is_node", _truth, thing) if self.has_is_node else None
            # No answer at all, as from `pass`, leaves it unwritten.
            if answer is not None and answer == (thing is None):
                said = "true for None" if thing is None else "false for a node of your tree"
                return Fault("value", "is_node", f"says {said}")
        except Failed as failed:
            self.has_is_node = failed.fault.kind not in UNWRITTEN
            return failed.fault if self.has_is_node else None
        return None

    def tested(self, node: object, leaf: bool | None, special: str | None) -> str:
        try:
            if (name := self.word("attribute", node)) not in self.values:
                raise unusable(name, "attribute", "the name of an attribute")
        except Failed:
            if leaf is None:
                raise unusable(None, "is_leaf", "True or False") from None
            if special:
                raise Failed(Fault("special-not-leaf", "is_leaf")) from None
            raise
        return name

    def follow(self, node: object, value: Value, name: str, used: tuple[str, ...]) -> Node:
        if name in used:  # this is also what ends the walk of a cyclic tree
            return Node("...")
        if self.room < 0:
            return Node("", fault=Fault("value", "child", "leads to far too many nodes"))
        try:
            return self.read(self.call("child", a_node, node, value), (*used, name))
        except Failed as failed:
            return Node("", fault=failed.fault)


def snapshot(functions: object, tree: object, table: Table, file: str, try_none: bool) -> Node:
    """The tree as plain data. A node that cannot be read holds the fault; `file` gives its line.

    With `try_none`, the root also answers for is_node(None).
    """
    walk = Walk(functions, table, file)
    root = walk.read(tree)
    return root._replace(fault=walk.doubt(None)) if try_none and not root.fault else root

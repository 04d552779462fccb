"""Reading a student's own kind of tree through their accessors, into a bounded `Node`."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grader.common.faults import UNWRITTEN, CallFailed, Fault, capture, tidy, unusable
from grader.rules.tables import Table, Value
from grader.rules.trees import Node

SPARE_NODES = 5000  # beyond what a legal tree can have
SPARE_LETTERS = 80  # beyond the longest name or class
BLANK_BODY = 8  # bytes of code: enough to do nothing and return None
BRIEF = reprlib.Repr()
BRIEF.maxlevel, BRIEF.maxother = 2, 70


def lookup(functions: object, name: str) -> Any:
    """One function of a module, a bundle or a `globals()` dict, or None."""
    return functions.get(name) if isinstance(functions, dict) else getattr(functions, name, None)


def most_nodes(table: Table) -> int:
    """How many nodes of a tree for this table are read."""
    return SPARE_NODES + len(table.rows) * sum(len(values) for _, values in table.attributes)


def most_letters(table: Table) -> int:
    """How much of a node's label is read."""
    return SPARE_LETTERS + max(len(str(word)) for word in (*table.names, *table.class_attr.values))


def as_node(value: object, function: str) -> object:
    """Anything but None may be a node."""
    if value is None:
        raise unusable(value, function, "a node")
    return value


def _as_truth(value: object, function: str) -> bool | None:
    return None if value is None else bool(value)


def _as_text(value: Any, function: str) -> str:
    # type(), then the plain characters: no __class__ or __eq__ of the student's gets a say.
    if not issubclass(type(value), str) or not str.__len__(value):
        raise unusable(value, function, "a non-empty string")
    return str.__str__(value)


def _is_blank(function: object) -> bool:
    """Whether its body is only `pass` or the like, which leaves it unwritten."""
    code = getattr(function, "__code__", None)
    return code is not None and not code.co_names and len(code.co_code) <= BLANK_BODY


class TreeReader:
    """Reads one tree. A node that cannot be read holds the fault, with its line in `file`.

    The optional accessors are called only if `special` or `is_node` asks for them.
    """

    def __init__(
        self,
        functions: object,
        file: str,
        declared: Mapping[str, Sequence[Value]],
        nodes: int,
        letters: int,
        special: bool,
        is_node: bool,
    ) -> None:
        self.functions, self.file, self.declared = functions, file, declared
        self.nodes_left, self.letters = nodes, letters
        self.asks_special, self.asks_is_node = special, is_node

    def read(self, tree: object) -> Node:
        """The tree as plain data. Its root also answers for is_node(None)."""
        root = self._node(tree, ())
        fault = root.fault or self._is_node_fault(None) or self._second_look(tree, root)
        return root._replace(fault=fault)

    def _second_look(self, tree: object, root: Node) -> Fault | None:
        """Branches that are kept in a generator can be read only once."""
        try:
            if root.branches and root.branches[0][1].label:
                self._call("child", as_node, tree, root.branches[0][0])
        except CallFailed as failed:
            return failed.fault
        return None

    def _call(self, name: str, convert: Callable[[Any, str], Any], *arguments: Any) -> Any:
        function = lookup(self.functions, name)
        if function is None:
            raise CallFailed(Fault("missing", name))
        try:
            return convert(function(*arguments), name)
        except CallFailed:
            raise
        except BaseException as error:
            fault = capture(error, name, self.file)
        if fault.kind == "raised":
            given = tidy(BRIEF.repr(arguments[0]))
            fault = fault._replace(detail=f"{fault.detail}. Its node was {given}")
        raise CallFailed(fault)

    def _word(self, name: str, node: object) -> str:
        return str(self._call(name, _as_text, node)[: self.letters])

    def _node(self, node: object, tested: tuple[str, ...]) -> Node:
        self.nodes_left -= 1
        try:
            is_leaf = self._call("is_leaf", _as_truth, node)
            special, fault = self._special(node, bool(is_leaf))
            fault = fault or self._is_node_fault(node)
            if is_leaf:
                return Node(self._word("leaf_class", node), (), special, fault)
            name = self._attribute(node, is_leaf, special)
        except CallFailed as failed:
            return Node("", fault=failed.fault)
        branches = tuple((one, self._child(node, one, name, tested)) for one in self.declared[name])
        return Node(name, branches, special, fault)

    def _special(self, node: object, is_leaf: bool) -> tuple[str | None, Fault | None]:
        """The node's special type if it has one, or else why that could not be read."""
        try:
            if not self.asks_special or not self._call("is_special", _as_truth, node):
                return None, None
            return (self._word("special_type", node) if is_leaf else "special"), None
        except CallFailed as failed:
            return None, failed.fault

    def _is_node_fault(self, thing: object) -> Fault | None:
        """What is_node, if it is written, gets wrong about a node or about None."""
        if not self.asks_is_node:
            return None
        try:
            answer = self._call("is_node", _as_truth, thing)
        except CallFailed as failed:
            self.asks_is_node = failed.fault.kind not in UNWRITTEN
            return failed.fault if self.asks_is_node else None
        if answer is None and _is_blank(lookup(self.functions, "is_node")):
            return None
        if answer and thing is None:
            return Fault("value", "is_node", "says true for None")
        if answer is None and thing is not None:
            return unusable(None, "is_node", "True or False").fault
        if not answer and thing is not None:
            return Fault("value", "is_node", "says false for a node of your tree")
        return None

    def _attribute(self, node: object, is_leaf: bool | None, special: str | None) -> str:
        try:
            name = self._word("attribute", node)
            if name not in self.declared:
                raise unusable(name, "attribute", "the name of an attribute")
        except CallFailed:
            # It was no inner node after all, so is_leaf is the one to blame.
            if is_leaf is None:
                raise unusable(None, "is_leaf", "True or False") from None
            if special:
                said = "is_special says true for a node, but is_leaf says false"
                raise CallFailed(Fault("disagree", "is_leaf", said)) from None
            raise
        return name

    def _child(self, node: object, value: Value, name: str, tested: tuple[str, ...]) -> Node:
        if name in tested:  # this is also what ends the reading of a cyclic tree
            return Node("...")
        if self.nodes_left < 0:
            return Node("", fault=Fault("value", "child", "leads to far too many nodes"))
        try:
            return self._node(self._call("child", as_node, node, value), (*tested, name))
        except CallFailed as failed:
            return Node("", fault=failed.fault)


def read_tree(
    functions: object, tree: object, table: Table, file: str, special: bool, is_node: bool
) -> Node:
    """A tree for this table as plain data."""
    limits = most_nodes(table), most_letters(table)
    return TreeReader(functions, file, dict(table.attributes), *limits, special, is_node).read(tree)

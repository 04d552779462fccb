"""Inside the worker: the student's module, and the calls that can be made on it."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from functools import lru_cache
from numbers import Real
from types import CodeType, ModuleType
from typing import Any

from toolz import countby

from grader.common.faults import IMPORT, Fault, capture, tidy
from grader.kit import inputs
from grader.rules.accessors import Failed, a_node, attempt, snapshot, unusable
from grader.rules.tables import Attribute, Table
from grader.rules.trees import Node
from grader.sandbox.spy import SPY, Spy

MODULE = "decision_tree_create"
FILE = f"{MODULE}.py"

_as_test = lru_cache(maxsize=256)(inputs.as_test)  # a named table is used for many calls


class Student:
    def __init__(self, consult: Callable[[object], float]) -> None:
        self.consult = consult
        self.code: CodeType | None = None
        self.names: dict[str, Any] = {}
        self.spy = Spy()

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            random.seed(0)  # random tie-breaks are legal, and reports must repeat
            return {"value": self._perform(request)}
        except Failed as failed:
            return {"fault": failed.fault}
        except BaseException as error:
            return {"fault": capture(error, IMPORT, FILE)}

    def _perform(self, request: dict[str, Any]) -> object:
        if request["function"] == "load":
            inputs.PROVIDED.update((name, _table(t)) for name, t in request["tables"].items())
            self.code = _compile(request["source"])
            self._run(self.code)
            return bool(self.names.get("I_DID_THE_BONUS"))
        if request["function"] == "probe":
            self._run(_compile(request["source"]))
            return None
        if request["function"] == "sightings":
            return list(self.spy.sightings.items())
        if request["function"] == "flat":
            # A leaf that is an index, or that still holds the root's attribute, is a cursor.
            leaf = self.names["child"](self.names["TREE_1"], "round")
            return isinstance(leaf, int) or "'shape'" in repr(leaf)
        if request["fresh"] and self.code:
            self._run(self.code)
            random.seed(0)
        stand_ins = {name: getattr(self, name) for name in request["mend"]}
        own = {name: self.names.get(name) for name in stand_ins}
        self.names.update(stand_ins)
        try:
            return self._call(request["function"], _table(request["table"]), request["attr"])
        finally:
            self.names.update(own)

    def _run(self, code: CodeType) -> None:
        sys.setrecursionlimit(1000)
        module = sys.modules[MODULE] = ModuleType(MODULE)
        self.names = vars(module)
        self.names.update({"__file__": FILE, "print": _print, SPY: self.spy})
        exec(code, self.names)

    def _call(self, function: str, table: Table, attr: int) -> object:
        # Room to recurse over the rows, and no more: runaway recursion should end soon.
        sys.setrecursionlimit(400 + 8 * (len(table.rows) + len(table.attributes)))
        examples, attributes, class_attr, _ = _as_test(table)
        if function == "TREE_1":
            tree = self.names.get(function)
            if any(tree is blank for blank in (None, NotImplemented, Ellipsis)):
                raise Failed(Fault("todo" if function in self.names else "missing", function))
        elif function == "create_tree":
            tree = attempt(self.names, FILE, function, a_node, examples, attributes, class_attr)
        else:
            asked = [attributes[attr]] if function == "compute_gain" else []
            return attempt(self.names, FILE, function, _number, examples, *asked, class_attr)
        return _plain(snapshot(self.names, tree, table, FILE, function == "TREE_1"))

    # Stand-ins that ask the parent, to find out whether these two are the cause of a failure.
    def compute_entropy(self, examples: Any, class_attr: Attribute) -> float:
        return self.consult(["entropy", [list(countby(class_attr.name, examples).values())]])

    def compute_gain(self, examples: Any, attr: Attribute, class_attr: Attribute) -> float:
        pairs = countby(lambda e: (e[attr.name], e[class_attr.name]), examples)
        cells = [[pairs.get((v, c), 0) for c in class_attr.values] for v in attr.values]
        return self.consult(["gain", cells])


def _print(*values: object, file: Any = None, **options: Any) -> None:
    """Output is dropped before it is formatted, so that debugging prints cost no time."""
    if (file or sys.stdout) not in (sys.__stdout__, sys.__stderr__):
        print(*values, file=file, **options)


def _compile(source: str) -> CodeType:
    try:
        return compile(source, FILE, "exec", dont_inherit=True)
    except SyntaxError as error:
        raise Failed(Fault("syntax", IMPORT, tidy(error.msg), line=error.lineno or 0)) from None


def _table(data: list[Any]) -> Table:
    columns, rows, tests = data
    *attributes, class_attr = (Attribute(name, tuple(values)) for name, values in columns)
    return Table(tuple(attributes), class_attr, tuple(map(tuple, rows)), tuple(map(tuple, tests)))


def _number(value: Any, name: str) -> float:
    numeric = isinstance(value, Real) or type(value).__name__ == "Decimal"
    if not numeric or not abs(number := float(value)) <= 1e300:
        raise unusable(value, name, "a finite number")
    return number


def _plain(node: Node) -> list[Any]:
    return [node.label, [_plain(child) for _, child in node.branches], node.special, node.fault]

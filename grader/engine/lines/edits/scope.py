"""What an edit can use at one site: names and the student's own expressions, by their sorts."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from grader.engine.lines.sites import Run, Site, Sorts, bound_in, parameters
from grader.engine.listing import bound_by, names_in, nodes_in
from grader.engine.style.loops import COMPREHENSIONS
from grader.sandbox.sorts import Sort

MAX_NAMES = 30  # that are offered at one site, the innermost first
MAX_TERMS = 6  # that are offered at one site
MAX_TERM_LENGTH = 100
TERMS = (ast.Attribute, ast.Subscript, ast.Call, ast.BinOp)


class Scopes:
    """For all the sites of one run. A term is an expression that stands elsewhere in a function."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.names = cache(self._find_names)
        self.fillers = cache(self._find_fillers)
        self._terms_at = cache(self._find_terms)
        self._first_bound = cache(_first_bound)
        self._terms: dict[ast.stmt, dict[str, tuple[Site, set[str]]]] = defaultdict(dict)
        self._assigned: dict[tuple[ast.stmt, str], list[ast.expr]] = defaultdict(list)
        self._calls: dict[tuple[ast.stmt, str], list[ast.Call]] = defaultdict(list)
        self._methods: dict[tuple[ast.stmt, str], list[ast.Attribute]] = defaultdict(list)
        for site in run.all_sites:
            match site.node:
                case ast.Call(ast.Attribute() as method):
                    self._methods[site.statement, method.attr].append(method)
                case ast.Call(ast.Name(id=name)):
                    self._calls[site.statement, name].append(site.node)
                case ast.Assign([ast.Name(id=name)], value):
                    self._assigned[site.statement, name].append(value)
            if isinstance(site.node, TERMS) and not site.is_called:
                text, known = run.code.text(site.node), self._terms[site.statement]
                if len(text) <= MAX_TERM_LENGTH and (text not in known or run.sorts(site.node)):
                    known[text] = site, _read_in(site.node) & set(site.names)

    def names_like(self, site: Site, wanted: Sorts) -> list[str]:
        """The names that had such a value, and those whose values were not seen."""
        return [name for name in self.names(site) if _may_be(self.run.sorts_of(site, name), wanted)]

    def terms_like(self, site: Site, wanted: Sorts) -> list[str]:
        """The terms that had such a value, the nearest first."""
        terms = self._terms_at(site)
        return [text for text, node in terms if self.run.sorts(node) & wanted][:MAX_TERMS]

    def recursive_calls(self, site: Site) -> list[ast.Call]:
        """The calls that a function around the site makes of itself."""
        around = [function.name for function in site.functions]
        return [one for name in around for one in self._calls[site.statement, name]][:MAX_TERMS]

    def methods_called(self, site: Site, name: str) -> list[ast.Attribute]:
        """Where a method of this name is called in the site's function, away from the site."""
        found = self._methods[site.statement, name][:MAX_TERMS]
        return [one for one in found if one not in site.parents]

    def origin(self, site: Site, node: ast.expr) -> ast.expr:
        """The expression that gives a variable its only value, or else the node itself."""
        values = self._assigned[site.statement, getattr(node, "id", "")]
        return values[0] if len(values) == 1 else node

    def _find_fillers(self, site: Site, wanted: Sorts) -> list[str]:
        """Names for a hole, and terms such as `self.rows` where no name was seen to fit."""
        names = self.names_like(site, wanted)
        if fitting := [name for name in names if self.run.sorts_of(site, name) & wanted]:
            return list(dict.fromkeys([*fitting, *names]))
        return [*(f"({text})" for text in self.terms_like(site, wanted)[:2]), *names]

    def _find_names(self, site: Site) -> list[str]:
        """The local names, less those that the function binds only further down."""
        later: set[str] = set()
        for function in site.functions[-1:]:
            inside = site.parents[site.parents.index(function) + 1 :]
            later = {
                name
                for name, line in self._first_bound(function).items()
                if line > site.node.lineno
            }
            later -= {name for one in inside for name in bound_in(one)}
        return [name for name in site.names if name not in later and name != "_"][:MAX_NAMES]

    def _find_terms(self, site: Site) -> list[tuple[str, ast.AST]]:
        own, names = self.run.code.text(site.node), set(self.names(site))
        usable = [
            (abs(term.node.lineno - site.node.lineno), text, term.node)
            for text, (term, needed) in self._terms[site.statement].items()
            if needed <= names and text != own and term.node not in site.parents
        ]
        return [(text, node) for _, text, node in sorted(usable, key=lambda one: one[:2])]


def _first_bound(function: ast.FunctionDef) -> dict[str, int]:
    """For each variable, the line from which it may have a value."""
    lines = dict.fromkeys(parameters(function), 0)
    for statement in function.body:
        for name, line in _bindings(statement):
            lines.setdefault(name, line)
    return lines


def _bindings(statement: ast.stmt) -> Iterator[tuple[str, int]]:
    if isinstance(statement, ast.For | ast.While | ast.If):
        heading = statement.target if isinstance(statement, ast.For) else statement.test
        yield from ((name, statement.lineno) for name in bound_by(heading))
        for one in (*statement.body, *statement.orelse):
            yield from _bindings(one)
    else:
        is_simple = isinstance(statement, ast.Assign | ast.AnnAssign)
        line = (statement.end_lineno or 0) + 1 if is_simple else statement.lineno
        yield from ((name, line) for name in bound_by(statement))


def _read_in(node: ast.expr) -> set[str]:
    """The names that it takes from outside."""
    scopes = [one for one in nodes_in(node) if isinstance(one, (ast.Lambda, *COMPREHENSIONS))]
    return set(names_in(node)).difference(*map(bound_in, scopes))


def _may_be(seen: set[Sort], wanted: Sorts) -> bool:
    collections = {"rows", "attributes", "labels", "iterator"}
    if seen <= {"empty", "iterator"} and wanted & collections:
        return True
    return not seen or bool(seen & wanted) or (bool(seen & collections) and wanted == {"empty"})

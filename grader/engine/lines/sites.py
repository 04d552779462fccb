"""The places in the code that a failing call reaches, with the sorts of value that pass there."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from grader.engine.code import Code
from grader.engine.listing import Listing, bound_by, changed_by, nodes_in
from grader.engine.style.loops import COMPREHENSIONS
from grader.sandbox.sorts import SPY, Sort

Sorts = frozenset[Sort]
FUNCTIONS = (ast.FunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
NOT_EVALUATED = ("ctx", "op", "ops", "annotation", "returns", "bases", "pattern")


class Site(NamedTuple):
    """An expression or a statement, and what is around it."""

    node: ast.expr | ast.stmt
    parents: tuple[ast.AST, ...]  # from its top-level statement down
    names: tuple[str, ...]  # the local names in scope, innermost first

    @property
    def statement(self) -> ast.stmt:
        """The top-level statement that it is in."""
        top = self.parents[0] if self.parents else self.node
        assert isinstance(top, ast.stmt)
        return top

    @property
    def parent(self) -> ast.AST | None:
        """The node that holds it."""
        return self.parents[-1] if self.parents else None

    @property
    def functions(self) -> list[ast.FunctionDef]:
        """The functions that it is in, outermost first."""
        return [one for one in self.parents if isinstance(one, ast.FunctionDef)]

    @property
    def is_called(self) -> bool:
        """Whether it is the function of a call."""
        return isinstance(self.parent, ast.Call) and self.parent.func is self.node


def sites_in(statements: Sequence[ast.stmt]) -> list[Site]:
    """Every statement and every evaluated expression, parents first."""
    return [site for statement in statements for site in _sites_of(statement)]


@lru_cache(maxsize=128)
def _sites_of(statement: ast.stmt) -> list[Site]:
    found: list[Site] = []
    _add_sites(found, statement, (), ())
    return found


def _add_sites(
    found: list[Site], node: ast.AST, parents: tuple[ast.AST, ...], names: tuple[str, ...]
) -> None:
    if _is_docstring(node, parents) or isinstance(node, ast.Raise | ast.Assert):
        return
    is_part = isinstance(node, ast.Starred | ast.Slice)
    is_target = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if isinstance(node, ast.expr | ast.stmt) and not is_part and not is_target:
        found.append(Site(node, parents, names))
    if isinstance(node, ast.JoinedStr):
        return
    if own := bound_in(node):
        names = tuple(dict.fromkeys([*own, *names]))
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in NOT_EVALUATED:
                _add_sites(found, child, (*parents, node), names)


def _is_docstring(node: ast.AST, parents: tuple[ast.AST, ...]) -> bool:
    """A constant that ends a block may be a result without its `return`."""
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return False
    blocks = [getattr(one, part, []) for one in parents[-1:] for part in ("body", "orelse")]
    return not any(node in block[-1:] for block in blocks)


def last_name(node: ast.AST) -> str:
    """The `log` of `log` or of `math.log`. Any other expression has none."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def name_called(node: ast.AST | None) -> str:
    """The `f` of `f(x)`. Any other node has none."""
    return getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    """The names of a function's parameters."""
    return [node.arg for node in nodes_in(function.args) if isinstance(node, ast.arg)]


@lru_cache(maxsize=256)
def bound_in(node: ast.AST) -> list[str]:
    """The names of the scope that this node opens, if it opens one."""
    if isinstance(node, ast.FunctionDef):
        return [*parameters(node), *(name for one in node.body for name in sorted(bound_by(one)))]
    if isinstance(node, ast.Lambda):
        return parameters(node)
    if isinstance(node, COMPREHENSIONS):
        targets = [part for loop in node.generators for part in nodes_in(loop.target)]
        return [target.id for target in targets if isinstance(target, ast.Name)]
    return []


def watched_source(code: Code, sites: Sequence[Site]) -> str:
    """The source, with a spy around each expression. Each is known by its site's position."""
    spies = [
        (code.span(site.node), f"({SPY}.value({_reaching(number, site.node)}, (", ")))")
        for number, site in enumerate(sites)
        if isinstance(site.node, ast.expr)
    ]
    return code.wrapped(spies)


def _reaching(number: int, node: ast.expr) -> str:
    """A constant cannot raise, so its value alone shows that it was reached."""
    return str(number) if isinstance(node, ast.Constant) else f"{SPY}.reach({number})"


def _times_changed(statement: ast.stmt, name: str) -> int:
    """How many statements bind this name, or may change its value in place."""
    simple = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr)
    inside = [one for one in nodes_in(statement) if isinstance(one, simple)]
    return sum(name in bound_by(one) | changed_by(one) for one in inside)


def _block_of(site: Site) -> ast.AST | None:
    """The statement that it is directly in. An `except` is part of its `try`."""
    return site.parents[-2] if isinstance(site.parent, ast.ExceptHandler) else site.parent


class Run:
    """What one failing call did. `seen` has the spy's sightings, by position among the `sites`."""

    def __init__(
        self, listing: Listing, code: Code, sites: Sequence[Site], seen: Mapping[int, Sorts]
    ) -> None:
        self.listing, self.code, self.all_sites = listing, code, sites
        self._sorts: dict[ast.AST, Sorts] = {
            site.node: seen[at] - {"reached"} for at, site in enumerate(sites) if at in seen
        }
        reached = {
            node
            for site in sites
            if site.node in self._sorts
            for node in (site.node, *site.parents)
        }
        # A statement without an expression, such as a bare `return`, goes with its block.
        bare = {
            site.node
            for site in sites
            if isinstance(site.node, ast.Return | ast.Break | ast.Continue | ast.Pass)
            and _block_of(site) in reached
        }
        self.sites = [
            site
            for site in sites
            if site.node in reached or site.node in bare or isinstance(site.node, DEFINITIONS)
        ]
        self.times_changed = cache(_times_changed)
        self._used = {(s.statement, s.node.id) for s in sites if isinstance(s.node, ast.Name)}
        self._of_names: dict[tuple[ast.stmt, str], set[Sort]] = defaultdict(set)
        for site in self.sites:
            match site.node:
                case ast.Name(id=name):
                    self._of_names[site.statement, name] |= self.sorts(site.node)
                case ast.Assign(targets=[ast.Name(id=name)], value=value):
                    self._of_names[site.statement, name] |= self.sorts(value)

    def sorts(self, node: ast.AST) -> Sorts:
        """The sorts of this expression's values. There are none if it only raised."""
        return self._sorts.get(node, frozenset())

    def is_number(self, site: Site, name: str) -> bool:
        """Whether a local name was seen to hold only numbers."""
        return self._of_names[site.statement, name] == {"number"}

    def is_unused(self, site: Site, name: str) -> bool:
        """Whether it is a local name that nothing reads, which suggests that it was forgotten."""
        return name in site.names and name != "_" and (site.statement, name) not in self._used

    def sorts_of(self, site: Site, name: str) -> set[Sort]:
        """The sorts of value that a local name was seen to hold."""
        return self._of_names[site.statement, name]

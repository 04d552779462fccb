"""Which top-level statements run again with an edit, so that no variant sees another's values."""

from __future__ import annotations

import ast
from functools import lru_cache

from grader.engine.lines.sites import bound_in, name_called
from grader.engine.listing import Listing, bound_by, changed_by, first_line, names_in


def dependents(edited: ast.stmt | None, listing: Listing) -> tuple[int, ...]:
    """The lines of those that hold on to what the edited one made before."""
    calls = building_calls(listing)
    others = [one for one in listing.reachable if one is not edited and _values_made_by(one)]
    may_change_any = edited and (changed_by(edited) or edited in calls)
    has_state = may_change_any or calls or _changes_globals(listing)
    again = [
        one
        for one in others
        if (has_state and not isinstance(one, ast.ClassDef))  # a class is slow to make
        or edited in listing.reached_from(_values_made_by(one))
    ]
    return tuple(first_line(one) for one in (*again, *calls) if one is not edited)


@lru_cache(maxsize=1)
def building_calls(listing: Listing) -> list[ast.stmt]:
    """Those such as `link(TREE_1, "round", leaf)`, where the tasks use that function too."""
    made = {name for one in listing.reachable for name in bound_by(one)} - set(listing.graded)
    return [
        one
        for one in listing.statements
        if isinstance(one, ast.Expr) and name_called(one.value) in made
    ]


@lru_cache(maxsize=1)
def _changes_globals(listing: Listing) -> bool:
    """Whether a function changes a top-level value, as in `NODES.append(node)`."""
    made = {name for one in listing.reachable for name in _values_made_by(one)}
    return any(
        isinstance(statement, ast.Global) or (changed_by(statement) & made) - set(bound_in(one))
        for one in listing.reachable
        if isinstance(one, ast.FunctionDef) and names_in(one) & made
        for statement in one.body
    )


def _values_made_by(statement: ast.stmt) -> frozenset[str]:
    """The names whose values it makes or changes. A plain function looks its own up as it runs."""
    is_made_now = (
        isinstance(statement, ast.Assign | ast.AnnAssign)
        or getattr(statement, "decorator_list", None)
        or getattr(statement, "bases", None)
    )
    is_lambda = isinstance(getattr(statement, "value", None), ast.Lambda)
    return changed_by(statement) | (bound_by(statement) if is_made_now and not is_lambda else set())

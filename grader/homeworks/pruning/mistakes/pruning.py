"""Mistakes in pruning. Each is a rule for which nodes are kept."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from grader.engine.results import Mistake
from grader.homeworks.pruning.checkers.pruning import (
    count_errors,
    shape,
    shape_keeping,
    worth_keeping,
)
from grader.homeworks.pruning.checkers.routes import Meets, routes
from grader.homeworks.pruning.mistakes.routes import WRONG_ROUTES, only_at
from grader.homeworks.pruning.mistakes.suspects import Suspect
from grader.homeworks.pruning.outline import Condition, Outline, Way, places
from grader.homeworks.pruning.questions import PruningQuestion
from grader.rules.tables import Table, Value

Keeps = Callable[[Outline, Table], set[Way]]

ROOT_DOWN = Mistake(
    "prunes-from-the-root",
    "You compare the leaf with the subtree as it was given. A subtree can get better once its own "
    "nodes are pruned. Which errors should the leaf's be compared with?",
)
STRICT_GAIN = Mistake(
    "prunes-only-on-a-gain", "What happens when the leaf and the subtree make as many errors?"
)
ALL_ROWS = Mistake(
    "judges-on-all-rows", "Each node is judged on all the rows. Which of them reach it?"
)
UNREACHED = Mistake(
    "keeps-unreached", "Where no row arrives, a leaf makes no more errors than the subtree does."
)
NEW_MAJORITY = Mistake(
    "majority-of-pruning-rows",
    "The new leaf takes the `majority` that its node already has, from the training rows.",
)


def _reaching(tree: Outline, table: Table) -> dict[Way, list[tuple[str, str]]]:
    """For each node, the class of each row that reaches it, and the one that it gets in the end."""
    found: dict[Way, list[tuple[str, str]]] = {way: [] for way, _ in places(tree)}
    for row, route in zip(table.rows, routes(tree, table), strict=True):
        for way, _ in route:
            found[way].append((str(row[-1]), route[-1].node.label))
    return found


def _against_the_unpruned(tree: Outline, table: Table) -> set[Way]:
    errors = count_errors(tree, table)
    return {
        way
        for way, pairs in _reaching(tree, table).items()
        if sum(actual != given for actual, given in pairs) < errors[way].as_leaf
    }


def _keeping_ties(tree: Outline, table: Table) -> set[Way]:
    return {way for way, (as_leaf, kept) in count_errors(tree, table).items() if kept <= as_leaf}


def _keeping_reached_ties(tree: Outline, table: Table) -> set[Way]:
    reaching = _reaching(tree, table)
    return {way for way in _keeping_ties(tree, table) if reaching[way]}


def _keeping_unreached(tree: Outline, table: Table) -> set[Way]:
    unreached = {way for way, pairs in _reaching(tree, table).items() if not pairs}
    return unreached | worth_keeping(count_errors(tree, table))


def _handing_down(wrong: Meets, tree: Outline, table: Table) -> set[Way]:
    """Each node is judged on the wrong rows, though a right classify counts its errors."""
    kept: set[Way] = set()
    for way, node in reversed(list(places(tree))):
        rows = table.rows
        for condition in way:
            column = table.position(condition.name)
            rows = tuple(row for row in rows if wrong(row[column], condition))
        errors = 0
        for row, route in zip(rows, routes(node, table._replace(rows=rows)), strict=True):
            leaves = [one.node for one in route[1:] if way + one.way not in kept]
            errors += (leaves[0] if leaves else route[-1].node).label != row[-1]
        if errors < sum(node.label != row[-1] for row in rows):
            kept.add(way)
    return kept


def _always(value: Value, condition: Condition) -> bool:
    return True


def _by_route(wrong: Meets, tree: Outline, table: Table) -> set[Way]:
    return worth_keeping(count_errors(tree, table, wrong))


def _gives(keeps: Keeps, question: PruningQuestion, answer: Outline) -> bool:
    return shape(answer) == shape_keeping(question.tree, keeps(question.tree, question.table))


def _takes_the_rows_majority(question: PruningQuestion, answer: Outline) -> bool:
    """Whether each new leaf has a commonest class of the rows that reach it."""
    given, reaching = shape(question.tree), _reaching(question.tree, question.table)
    for way, node in places(answer):
        if way not in given:
            return False
        classes = [actual for actual, _ in reaching[way]]
        is_new_leaf = given[way][1] and not node.name
        if is_new_leaf and classes.count(node.label) < max(map(classes.count, classes), default=0):
            return False
    return True


def _has_a_new_class(question: PruningQuestion, answer: Outline) -> bool:
    given = shape(question.tree)
    return any(node.label != given[way][0] for way, node in places(answer))


WRONG_PRUNINGS: list[tuple[Mistake, Keeps]] = [
    (ROOT_DOWN, _against_the_unpruned),
    (STRICT_GAIN, _keeping_ties),
    (STRICT_GAIN, _keeping_reached_ties),
    (ALL_ROWS, partial(_handing_down, _always)),
    (ALL_ROWS, partial(_handing_down, partial(only_at, "cuts", _always))),
    (ALL_ROWS, partial(_handing_down, partial(only_at, "splits", _always))),
    (UNREACHED, _keeping_unreached),
    *((mistake, partial(_by_route, wrong)) for mistake, wrong in WRONG_ROUTES),
    *((mistake, partial(_handing_down, wrong)) for mistake, wrong in WRONG_ROUTES),
]
SUSPECTS = [
    *(Suspect(mistake, partial(_gives, keeps)) for mistake, keeps in WRONG_PRUNINGS),
    Suspect(NEW_MAJORITY, _takes_the_rows_majority, shown_by=_has_a_new_class),
]

"""The account of a wrong answer from each function that is given a tree."""

from __future__ import annotations

from collections.abc import Sequence

from grader.common.text import clip, listed, plural
from grader.homeworks.pruning.answers import MEASURES, Rule
from grader.homeworks.pruning.checkers.measures import confusion_of, is_close, outcomes, quotients
from grader.homeworks.pruning.checkers.pruning import Shape, count_errors, right_shape, shape
from grader.homeworks.pruning.checkers.routes import routes
from grader.homeworks.pruning.checkers.rules import rules_of, surplus
from grader.homeworks.pruning.explain.account import Account, shown
from grader.homeworks.pruning.explain.replay import tree_lines
from grader.homeworks.pruning.outline import Outline, Way
from grader.homeworks.pruning.questions import PruningQuestion

MAX_SHOWN = 300  # characters of the student's tree
FORMULAS = ("exact classes / rows", "TP / (TP + FN)", "TN / (TN + FP)", "TP / (TP + FP)")


def _conditions(way: Way) -> str:
    return " and ".join(map(str, way))


def _where(way: Way) -> str:
    return f"under {_conditions(way)}" if way else "at the root"


def classify(question: PruningQuestion, answer: str) -> Account:
    """The example's way down, and why it stops where it does."""
    table = question.table
    [[*_, (way, node)]] = routes(question.tree, table)
    if node.name:
        value = table.rows[0][table.position(node.name)]
        why = "is missing" if value is None else f"is {value}, which has no branch"
        step = f"The example stops {_where(way)}: its {node.name} {why}."
        source = "that node's majority"
    else:
        step = f"The example has {_conditions(way)}." if way else "The tree is one leaf."
        source = "the class of its leaf"
    verdict = f"you returned {answer!r}, not {node.label!r}, which is {source}"
    return Account("gives an example the wrong class", verdict, [step], way)


def measures(question: PruningQuestion, answer: Sequence[float | None]) -> Account:
    """The four counts, and each measure that is wrong."""
    tree, table, parts = question.tree, question.table, question.fractions()
    given = [route[-1].node.label for route in routes(tree, table)]
    tp, fp, tn, fn = outcomes(confusion_of(tree, table), question.positive)
    steps = [f"From the first row down, the tree gives: {', '.join(given)}."]
    steps.append(f"So TP = {tp}, FP = {fp}, TN = {tn} and FN = {fn}.")
    wrong = {}
    for at, right in enumerate(quotients(parts)):
        if not is_close(answer[at], right):
            (above, below), name = parts[at], MEASURES[at]
            value = f" = {shown(right)}" if below else ", so it is None"
            steps.append(f"The {name} is {FORMULAS[at]} = {above}/{below}{value}.")
            wrong[name] = f"your {name} is {shown(answer[at])}, not {shown(right)}"
    return Account(f"gives a wrong {listed(list(wrong))}", "; ".join(wrong.values()), steps)


def _first_difference(right: Shape, yours: Shape) -> Way:
    """The highest node that differs, or that has other branches."""
    for way in (*right, *yours):
        if right.get(way) != yours.get(way):
            return way if way in right and way in yours else way[:-1]
    raise ValueError("the trees are the same")


def _in_one_line(tree: Outline) -> str:
    text = " ".join(line.strip() for line in tree_lines(tree))
    return clip(text.replace("{ ", "{").replace(", }", "}"), MAX_SHOWN)


def prune(question: PruningQuestion, answer: Outline) -> Account:
    """The errors at the highest node that is wrong."""
    tree, table = question.tree, question.table
    right, yours = right_shape(tree, table), shape(answer)
    way = _first_difference(right, yours)
    (label, name), (your_label, your_name) = right[way], yours[way]
    passed = [[visit.way for visit in route] for route in routes(tree, table)]
    reaching = tuple(at for at, ways in enumerate(passed) if way in ways)
    as_leaf, kept = count_errors(tree, table)[way]
    steps = [f"You were given this tree, and returned {_in_one_line(answer)}."]
    steps.append(f"The marked node is reached by {plural(len(reaching), 'row')}.")
    _, given_name = shape(tree)[way]
    if given_name:
        steps.append(
            f"There Leaf({label!r}) makes {plural(as_leaf, 'error')}, and the pruned subtree "
            f"makes {kept}."
        )
    if name and not your_name:
        headline, what = (
            "prunes a node that is worth keeping",
            "you have a leaf, but the node stays",
        )
    elif your_name and not name:
        headline, what = "keeps a node that should become a leaf", f"Leaf({label!r}) belongs"
        what = f"you have a node that tests {your_name}, but {what} there"
    elif not name:
        headline, what = "gives a leaf the wrong class", f"your leaf says {your_label}, not {label}"
    else:
        headline = "changes a node that should stay as it is"
        what = "your node has another name, threshold, majority or set of branches"
    return Account(headline, f"{_where(way)}, {what}", steps, way, reaching)


def _rule(rule: Rule) -> str:
    return repr(([tuple(condition) for condition in rule.conditions], rule.label))


def to_rules(question: PruningQuestion, answer: Sequence[Rule]) -> Account:
    """A leaf that has no rule, and a rule that has no leaf."""
    right = rules_of(question.tree)
    lacking, extra = surplus(right, answer), surplus(answer, right)
    steps = [f"You gave {plural(len(answer), 'rule')}, and should give {len(right)}."]
    said = [f"you lack the rule {_rule(rule)}" for rule in lacking[:1]]
    said += [f"no leaf is left for your rule {_rule(rule)}" for rule in extra[:1]]
    return Account(
        "does not give one rule for each leaf",
        "; ".join(said),
        steps if len(answer) != len(right) else [],
        lacking[0].conditions if lacking else None,
    )

"""The questions that a solution is asked, and which checker judges each answer."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, Literal, NamedTuple

from grader.engine.questions import Problem
from grader.engine.results import Explanation
from grader.homeworks.pruning import answers
from grader.homeworks.pruning.checkers import cuts, folds, measures, pruning, rules
from grader.homeworks.pruning.checkers.routes import routes
from grader.homeworks.pruning.outline import Outline, as_argument
from grader.rules.tables import Attribute, Table
from grader.sandbox.calls import Call, Callback, Examples, Pairs, Reader

Function = Literal[
    "classify", "measures", "best_cut", "prune", "stratified_folds", "cross_validate", "to_rules"
]
NO_TABLE = Table((), Attribute("", ()), ())
NO_TREE = Outline("")


class PruningQuestion(NamedTuple):
    """One function, with those of these arguments that it takes."""

    function: Function
    table: Table = NO_TABLE  # classify is asked about its only row
    tree: Outline = NO_TREE
    name: str = ""  # the attribute that best_cut is asked about, or that `learn` tests
    positive: str = ""
    k: int = 0
    secret: bool = False

    def call(self) -> Call:
        """The call that asks it."""
        reader = Reader(self.function, _check)
        return Call(self.function, self._arguments(), reader, secret=self.secret)

    def _arguments(self) -> tuple[Hashable, ...]:
        examples, class_attr = Examples(self.table), self.table.class_attr
        match self.function:
            case "classify":
                example = Pairs(tuple(zip(self.table.names, self.table.rows[0], strict=True)))
                return as_argument(self.tree), example
            case "measures":
                return as_argument(self.tree), examples, class_attr, self.positive
            case "best_cut":
                return examples, self.name, class_attr
            case "prune":
                return as_argument(self.tree), examples, class_attr
            case "stratified_folds":
                return examples, self.k, class_attr
            case "cross_validate":
                return Callback("learn", (self.name, class_attr)), examples, self.k, class_attr
            case "to_rules":
                return (as_argument(self.tree),)

    def fractions(self) -> list[measures.Fraction]:
        """Those of the four measures."""
        return measures.fractions(measures.confusion_of(self.tree, self.table), self.positive)

    def judge(self, answer: Any) -> tuple[Problem, ...]:
        """Every legal answer passes."""
        return () if self._accepts(answer) else (Problem(),)

    def _accepts(self, answer: Any) -> bool:
        table, tree = self.table, self.tree
        match self.function:
            case "classify":
                [route] = routes(tree, table)
                return bool(answer == route[-1].node.label)
            case "measures":
                return all(map(measures.is_close, answer, measures.quotients(self.fractions())))
            case "best_cut":
                return cuts.is_best(answer, table, self.name)
            case "prune":
                return pruning.shape(answer) == pruning.right_shape(tree, table)
            case "stratified_folds":
                parts = [folds.rows_at(table, positions) for positions in answer]
                return folds.breach(parts, table, self.k) is None
            case "cross_validate":
                readings = folds.legal_readings(answer.trainings, table, self.k)
                hits = (sum(folds.hits_by_fold(one, table, self.name)) for one in readings)
                return any(measures.is_close(answer.share, n / len(table.rows)) for n in hits)
            case "to_rules":
                right = rules.rules_of(tree)
                return len(answer) == len(right) and not rules.surplus(answer, right)

    # A correct file never needs the modules that these three load.

    def describe(self, answer: Any, problem: Problem) -> str:
        """One line on the problem."""
        from grader.homeworks.pruning.explain.working import describe

        return describe(self, answer)

    def explain(self, answer: Any, problem: Problem) -> Explanation:
        """The table, the tree and the working."""
        from grader.homeworks.pruning.explain.working import explain

        return explain(self, answer, problem)

    def shrink(self, fails: Callable[[PruningQuestion], bool]) -> PruningQuestion:
        """The same question on the smallest tree and table on which it still fails."""
        from grader.homeworks.pruning.explain.shrink import shrink

        return shrink(self, fails)


READERS: dict[str, Callable[[Any], Hashable]] = {
    "classify": answers.read_label,
    "measures": answers.read_measures,
    "best_cut": answers.read_number_or_none,
    "prune": answers.read_tree,
    "to_rules": answers.read_rules,
}


def _check(data: Any, call: Call) -> Hashable:
    if call.function == "stratified_folds":
        return answers.read_parts(data, len(call.tables[0].rows))
    if call.function == "cross_validate":
        return answers.read_validation(data, len(call.tables[0].rows))
    return READERS[call.function](data)

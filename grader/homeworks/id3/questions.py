"""The questions that a solution is asked, and the rules by which its answers are judged."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from grader.engine.questions import Problem
from grader.engine.results import Explanation
from grader.homeworks.id3.tree_reader import TREE, tree_details
from grader.homeworks.id3.variants import GAIN, Variant
from grader.rules.legal import flaws
from grader.rules.measures import TOLERANCE, counts
from grader.rules.structure import Flaw, Site
from grader.rules.tables import Attribute, Table
from grader.rules.trees import Node
from grader.sandbox.calls import Call, Examples
from grader.sandbox.wire import NUMBER

# TREE_1 is the one legal tree for this table.
SHAPES = Table(
    (Attribute("shape", ("round", "square")),),
    Attribute("class", ("yes", "no")),
    (("round", "yes"), ("square", "no")),
)


class ID3Question(NamedTuple):
    """One function, on one table."""

    function: str  # TREE_1, create_tree, or one of the variant's two
    table: Table
    column: int = 0  # the attribute whose score is asked for
    secret: bool = False
    special: bool = False  # the tree may have special leaves, and they are judged
    is_node: bool = False  # only is_node is judged, on the nodes of the tree
    variant: Variant = GAIN

    @property
    def attr(self) -> str | None:
        """The name of the attribute whose score is asked for."""
        asks_for_score = self.function == self.variant.score_function
        return self.table.names[self.column] if asks_for_score else None

    def call(self) -> Call:
        """The call that asks it."""
        function, table = self.function, self.table
        examples, class_attr = Examples(table), table.class_attr
        if function == self.variant.impurity_function:
            return Call(function, (examples, class_attr), NUMBER, secret=self.secret)
        if function == self.variant.score_function:
            attr = table.attributes[self.column]
            return Call(function, (examples, attr, class_attr), NUMBER, secret=self.secret)
        arguments = (examples, table.attributes, class_attr) if function == "create_tree" else None
        return Call(
            function, arguments, TREE, tree_details(table, self.special, self.is_node), self.secret
        )

    def right_number(self) -> float:
        """The impurity or the score that is asked for."""
        criterion = self.variant.criterion
        if self.function == self.variant.impurity_function:
            return criterion.impurity(counts(self.table.rows))
        return criterion.scores(self.table.rows, [self.column])[self.column]

    def best_at(self, site: Site) -> list[str]:
        """The names of the attributes that a legal tree may test at a node."""
        best = self.variant.criterion.best(site.rows, site.unused)
        return [self.table.names[column] for column in best]

    def judge(self, answer: Any) -> tuple[Problem, ...]:
        """A number must be close enough, and a tree legal at every node."""
        if not isinstance(answer, Node):
            return () if abs(answer - self.right_number()) <= TOLERANCE else (Problem(),)
        problems = map(_as_problem, flaws(answer, self.table, self.variant.criterion))
        if self.is_node:
            return tuple(one for one in problems if one.fault and one.fault.function == "is_node")
        return tuple(one for one in problems if self.special or one.kind != "leaf-type")

    # A correct file never needs the modules that these three load.

    def describe(self, answer: Any, problem: Problem) -> str:
        """One line on the problem."""
        from grader.homeworks.id3.working import describe

        return describe(self, answer, problem)

    def explain(self, answer: Any, problem: Problem) -> Explanation:
        """The table, the tree and the working."""
        from grader.homeworks.id3.working import explain

        return explain(self, answer, problem)

    def shrink(self, fails: Callable[[ID3Question], bool]) -> ID3Question:
        """The same question on the smallest table on which it still fails."""
        from grader.engine.explain.shrink import shrink

        if self.function == "TREE_1":
            return self
        core = self.function == "create_tree" and not self.special
        keep, criterion = self.attr or "", self.variant.criterion
        smaller = shrink(self.table, lambda table: fails(self.on(table)), core, keep, criterion)
        return self.on(smaller)

    def on(self, table: Table) -> ID3Question:
        """The same question about another table, which has the attribute that is asked about."""
        return self._replace(table=table, column=table.position(self.attr) if self.attr else 0)


def _as_problem(flaw: Flaw) -> Problem:
    misread = flaw.kind in ("unreadable", "inconsistent")
    return Problem(flaw.site.node.fault if misread else None, flaw)

"""The worked solution in words and figures, whatever it is then written as."""

from __future__ import annotations

from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.text import plural
from reference.data.dataset import Dataset
from reference.learn.criteria import TIE
from reference.learn.grow import costs_of
from reference.learn.lookahead import WEIGHT_AHEAD
from reference.learn.workings import Candidate, ClassRows, workings
from reference.model.tree import NodeView, Tree
from reference.options import Options
from reference.show.arithmetic import ARITHMETIC

MAX_CANDIDATES = 1_000_000  # inner nodes times attributes
TITLE_CONDITIONS = 6


class Sentence(NamedTuple):
    """A sentence with one stressed name in it."""

    before: str
    stressed: str = ""
    after: str = ""


class Comparison(NamedTuple):
    """The table of a node's candidates. Its last columns hold only figures."""

    header: list[str]
    rows: list[list[list[str]]]  # a cell may list several things
    figures: int  # how many columns those are


class WorkedNode(NamedTuple):
    """One step of the solution."""

    title: str
    facts: list[str]  # about the node's rows
    comparison: Comparison | None  # None if the tree is one leaf
    decision: Sentence
    outcomes: list[Sentence]  # one for each branch


class Solution(NamedTuple):
    """How the figures are worked out, and then each inner node in the order of the drawing."""

    preface: str
    steps: list[WorkedNode]


def solve(tree: Tree, data: Dataset, options: Options) -> Solution:
    """The working behind a tree that was learned from this data with these options."""
    if (tree.size - tree.leaves) * len(tree.testable) > MAX_CANDIDATES:
        raise Refusal(
            f"The solution would work out over {MAX_CANDIDATES:,} gains, which is the limit. "
            "Make the tree smaller, as with --max-depth."
        )
    path: list[NodeView] = []
    titled: list[tuple[NodeView, str]] = []
    children: dict[int, list[NodeView]] = {}
    for view in tree.walk():
        del path[view.depth :]
        if path:
            children[path[-1].node].append(view)
        path.append(view)
        if view.test is not None or view.depth == 0:
            titled.append((view, _title(path)))
            children[view.node] = []
    step_numbers = {node: number for number, node in enumerate(children, 1)}
    writer = _Writer(tree, data, options, step_numbers)
    steps = [writer.step(view, title, children[view.node]) for view, title in titled]
    return Solution(writer.preface(), steps)


def _title(path: list[NodeView]) -> str:
    conditions = [str(view.condition) for view in path[-TITLE_CONDITIONS:] if view.condition]
    if path[-1].depth > TITLE_CONDITIONS:
        conditions.insert(0, "…")
    return ", ".join(conditions) or "all rows"


class _Writer:
    def __init__(
        self, tree: Tree, data: Dataset, options: Options, step_numbers: dict[int, int]
    ) -> None:
        self.tree, self.data, self.options, self.step_numbers = tree, data, options, step_numbers
        self.arithmetic = ARITHMETIC[options.criterion]
        self.workings = workings(tree, data, options)
        names = [attribute.name for attribute in data.attributes]
        self.costs = dict(zip(names, costs_of(data, options).tolist(), strict=True))
        self.charges_cuts = options.criterion == "gain-ratio" and data.numeric.any()

    def preface(self) -> str:
        options = self.options
        facts = [self.arithmetic.definition]
        if self.charges_cuts:
            facts.append(
                "A numeric attribute is charged log₂(its possible cuts) / rows, and is left out "
                "if its gain is less than that."
            )
        if self.tree.chosen:
            facts.append(f"Cross-validation chose {self.tree.chosen}.")
        if options.two_way:
            facts.append("A nominal attribute's values are divided into the best two sets found.")
        if self.tree.sums:
            facts.append("The weighted sums were fitted to these rows before the tree was grown.")
        if options.look_ahead:
            facts.append(
                f"What lies ahead of a split is {WEIGHT_AHEAD} times the best "
                f"{self.arithmetic.measure} in each of its branches, weighted by their sizes."
            )
        if options.costs:
            facts.append(f"Attributes are compared by {self.arithmetic.measure}² / cost.")
        if options.missing != "value" and not self.data.codes.all():
            among = "rows of its class" if options.missing == "class-common" else "rows"
            facts.append(
                f"A missing value counts as the commonest, or the median, among the node's {among}."
            )
        if options.prune == "reduced-error":
            facts.append("A third of the rows were held out for pruning, and are not counted.")
        if options.prune != "none":
            facts.append(f"Only the splits that {options.prune} pruning kept are shown.")
        return " ".join(facts)

    def step(self, view: NodeView, title: str, children: list[NodeView]) -> WorkedNode:
        classes, candidates = self.workings[view.node]
        facts = [f"{plural(view.rows, 'row')}: {self._class_rows(classes)}."]
        facts.append(self.arithmetic.of_node(classes))
        if view.test is None:
            return WorkedNode(title, facts, None, self._outcome("The tree is one leaf", view), [])
        decision = Sentence("Split on ", view.test, f", {self._reason(view.test, candidates)}.")
        outcomes = [self._outcome(f"Where {child.condition}", child) for child in children]
        return WorkedNode(title, facts, self._comparison(classes, candidates), decision, outcomes)

    def _class_rows(self, classes: ClassRows) -> str:
        names = self.tree.target.values
        return ", ".join(f"{rows} {names[label]}" for label, rows in classes.items())

    def _comparison(self, classes: ClassRows, candidates: list[Candidate]) -> Comparison:
        rows = []
        for candidate in candidates:
            branches = [
                f"{branch.condition.branch}: {self._class_rows(branch.classes)}"
                for branch in candidate.branches
            ]
            terms = self.arithmetic.of_split(classes, [each.classes for each in candidate.branches])
            figures = [[f"{number:.3f}"] for number in self._figures(candidate).values()]
            rows.append([[candidate.name], branches, [terms], *figures])
        titles = list(self._figures(candidates[0]))
        header = ["Attribute", "Branches", self.arithmetic.split_title, *titles]
        return Comparison(header, rows, len(titles))

    def _figures(self, candidate: Candidate) -> dict[str, float]:
        """By the column's title. The last is what the attributes are compared by."""
        figures, score = {}, candidate.score
        if self.options.criterion == "gain-ratio":
            figures["Gain"] = candidate.plain_score
            if self.charges_cuts:
                figures["Gain after the charge"] = score
            figures["Split information"] = candidate.split_information
            score = score / candidate.split_information if candidate.split_information > TIE else 0
        title = self.arithmetic.measure.capitalize()
        if self.options.look_ahead:
            figures[title] = candidate.plain_score
            title = "With what lies ahead"
        figures[title] = score
        if self.options.costs:
            figures["Cost"] = self.costs[candidate.name]
            figures["Squared, over cost"] = score**2 / self.costs[candidate.name]
        return figures

    def _reason(self, chosen: str, candidates: list[Candidate]) -> str:
        if self.options.rank_once:
            return "the next in the ranking made at the root"
        if len(candidates) == 1:
            return "the only attribute left to test"
        reason = f"which has the greatest {self.arithmetic.measure}"
        if self.options.look_ahead:
            reason += " with what lies ahead"
        if self.options.costs:
            reason += "² / cost"
        if self.options.criterion == "gain-ratio":
            average = sum(candidate.score for candidate in candidates) / len(candidates)
            reason += f" among those whose gain is at least the average, {average:.3f}"
            candidates = [each for each in candidates if each.score >= average - TIE]
        merits = {each.name: list(self._figures(each).values())[-1] for each in candidates}
        best = merits.pop(chosen, 0)
        tied = [name for name, merit in merits.items() if abs(merit - best) <= TIE]
        if tied:
            reason += f". It ties with {', '.join(tied)}, and comes first"
        return reason

    def _outcome(self, lead: str, view: NodeView) -> Sentence:
        rows, label = plural(view.rows, "row"), str(view.label)
        if view.test is not None:
            number = self.step_numbers[view.node]
            return Sentence(f"{lead}: {rows} of mixed classes; see step {number}.")
        if not view.rows:
            before = f"{lead}: no rows, so a default leaf with this node's commonest class, "
            return Sentence(before, label, ".")
        if view.hits < view.rows:
            before = f"{lead}: not split further, so a majority leaf, "
            return Sentence(before, label, f" ({view.hits} of {rows}).")
        return Sentence(f"{lead}: {rows} of one class, so a leaf, ", label, ".")

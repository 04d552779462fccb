"""The worked solution, as Markdown for an exercise sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from grader.common.errors import Refusal
from grader.common.text import plural, printable
from reference.data.dataset import Dataset
from reference.learn.criteria import TIE
from reference.learn.grow import costs_of
from reference.learn.workings import Candidate, ClassCounts, Working, workings
from reference.model.tree import Place, Tree
from reference.options import Options
from reference.show.trees import draw

MAX_CANDIDATES = 1_000_000  # inner nodes times attributes
MEASURE = {
    "gain": "gain",
    "gain-ratio": "gain ratio",
    "gini": "Gini decrease",
    "chi-square": "chi-square",
}
FORMULAS = {
    "gain": "The entropy of a set of rows is −Σ p·log₂ p over its classes. An attribute's gain is "
    "that entropy less the remainder: the entropies of its branches, weighted by their sizes.",
    "gain-ratio": "The gain ratio is the gain over the split information, which is the entropy of "
    "the branches' sizes.",
    "gini": "The Gini decrease is worked like the gain, with 1 − Σ p² in place of entropy.",
    "chi-square": "Chi-square is Σ (observed − expected)² / expected, over branches and classes.",
}


@lru_cache(maxsize=4096, typed=True)
def _safe(value: object) -> str:
    """Text that Markdown shows as it is. `a <= 1` and `a_b` need no escape, and stay readable."""
    special = r"[\\`*\[\]|&~$#@]|<(?![= ])|(?<![^\W_])_|_(?![^\W_])|:(?=/)|(?<=www)\."
    return re.sub(special, r"\\\g<0>", printable(str(value)))


def worked_solution(tree: Tree, data: Dataset, options: Options) -> str:
    if (tree.size - tree.leaves) * len(tree.attributes) > MAX_CANDIDATES:
        raise Refusal(
            f"The solution would work out over {MAX_CANDIDATES:,} gains, which is the limit. "
            "Make the tree smaller, as with --max-depth."
        )
    sheet, drawing = Sheet(tree, data, options), draw(tree)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", drawing))])
    lines = [f"# Worked solution for {_safe(tree.target.name)}", "", *sheet.preface()]
    path: list[Place] = []
    steps: dict[int, list[Place]] = {}  # each step's node, then its children
    titles = {}
    for place in tree.places():
        path[place.depth :] = [place]
        if place.depth:
            steps[path[-2].node].append(place)
        if place.test or not place.depth:
            steps[place.node] = [place]
            way = [_safe(each.condition) for each in path[1:][-6:]]
            titles[place.node] = ", ".join(["…"] * (place.depth > 6) + way) or "all rows"
    numbers = {node: number for number, node in enumerate(steps, 1)}
    for node, (place, *children) in steps.items():
        lines += [f"## Step {numbers[node]}: {titles[node]}", "", *sheet.step(place)]
        lines += [f"- Where {_safe(c.condition)}: {_outcome(c, numbers)}" for c in children]
        lines += [""] * bool(children)
    return "\n".join([*lines, "## The tree", "", fence, drawing, fence])


def _outcome(place: Place, numbers: dict[int, int]) -> str:
    leaf, rows = f"**{_safe(place.label)}**", plural(place.rows, "row")
    if place.test:
        return f"{rows} of mixed classes; see step {numbers[place.node]}."
    if not place.rows:
        return f"no rows, so a default leaf with this node's commonest class, {leaf}."
    if place.hits < place.rows:
        return f"not split further, so a majority leaf, {leaf} ({place.hits} of {rows})."
    return f"{rows} of one class, so a leaf, {leaf}."


class Sheet:
    def __init__(self, tree: Tree, data: Dataset, options: Options) -> None:
        self.tree, self.options, self.workings = tree, options, workings(tree, data, options)
        names = [attribute.name for attribute in data.attributes]
        self.costs = dict(zip(names, costs_of(data, options).tolist(), strict=True))
        self.gaps = not data.codes.all()
        self.charged = options.criterion == "gain-ratio" and data.numeric.any()

    def preface(self) -> list[str]:
        options = self.options
        facts = [FORMULAS[name] for name in dict.fromkeys(("gain", options.criterion))]
        if self.charged:
            facts.append(
                "A numeric attribute is charged log₂(its possible cuts) / rows, and is left out "
                "if its gain is less than that."
            )
        if options.costs:
            facts.append(f"Attributes are compared by {MEASURE[options.criterion]}² / cost.")
        if self.gaps and options.missing != "value":
            among = "rows of its class" if options.missing == "class-common" else "rows"
            facts.append(
                f"A missing value counts as the commonest, or the median, among the node's {among}."
            )
        if options.prune == "reduced-error":
            facts.append("A third of the rows were held out for pruning, and are not counted.")
        if options.prune != "none":
            facts.append(f"Only the splits that {options.prune} pruning kept are shown.")
        return [" ".join(facts), ""]

    def mix(self, classes: ClassCounts) -> str:
        return ", ".join(f"{rows} {_safe(self.tree.target.values[y])}" for y, rows in classes)

    def step(self, place: Place) -> Iterator[str]:
        working = self.workings[place.node]
        shares = (f"{rows}/{place.rows}" for _, rows in working.classes)
        terms = " ".join(f"− {share}·log₂({share})" for share in shares)
        yield f"{plural(place.rows, 'row')}: {self.mix(working.classes)}."
        yield ""
        yield f"Entropy = {terms} = {working.entropy:.3f}"
        yield ""
        if place.test is None:
            yield f"The tree is one leaf: {_outcome(place, {})}"
        else:
            table = [self.figures(candidate) for candidate in working.candidates]
            yield f"| Attribute | Branches | Remainder | {' | '.join(table[0])} |"
            yield "|---|---|---|" + "--:|" * len(table[0])
            for candidate, figures in zip(working.candidates, table, strict=True):
                numbers = " | ".join(f"{number:.3f}" for number in figures.values())
                sums = self.sums(candidate, place.rows)
                yield f"| {_safe(candidate.name)} | {sums} | {numbers} |"
            yield ""
            yield f"Split on **{_safe(place.test)}**{self.reason(place.test, working)}."
        yield ""

    def sums(self, candidate: Candidate, rows: int) -> str:
        parts = candidate.parts
        branches = "; ".join(f"{_safe(p.condition.branch)}: {self.mix(p.classes)}" for p in parts)
        weighted = [(sum(n for _, n in part.classes), part.entropy) for part in parts]
        terms = " + ".join(f"{size}/{rows}·{entropy:.3f}" for size, entropy in weighted)
        return f"{branches} | {terms} = {sum(n * entropy for n, entropy in weighted) / rows:.3f}"

    def figures(self, candidate: Candidate) -> dict[str, float]:
        """By column. The last is what the attributes are compared by."""
        criterion, score = self.options.criterion, candidate.score
        figures = {"Gain": candidate.gain}
        if criterion == "gain-ratio":
            if self.charged:
                figures["Gain after the charge"] = score
            figures["Split information"] = spread = candidate.split_information
            score = score / spread if spread > TIE else 0
        figures[MEASURE[criterion].capitalize()] = score
        if self.options.costs:
            figures["Cost"] = self.costs[candidate.name]
            figures["Squared, over cost"] = score**2 / self.costs[candidate.name]
        return figures

    def reason(self, chosen: str, working: Working) -> str:
        if self.options.rank_once:
            return ", the next in the ranking made at the root"
        if len(working.candidates) == 1:
            return ", the only attribute left to test"
        merit = {each.name: [*self.figures(each).values()][-1] for each in working.candidates}
        measure = MEASURE[self.options.criterion] + "² / cost" * bool(self.options.costs)
        if self.options.criterion == "gain-ratio":
            average = sum(each.score for each in working.candidates) / len(merit)
            measure += f" among those whose gain is at least the average, {average:.3f}"
            merit = {c.name: merit[c.name] for c in working.candidates if c.score >= average - TIE}
        tied = [n for n in merit if n != chosen and abs(merit[n] - merit.get(chosen, 0)) <= TIE]
        ties = f". It ties with {', '.join(map(_safe, tied))}, and comes first" if tied else ""
        return f", which has the greatest {measure}{ties}"

"""What the report's template is filled with. tree.js brings the tree and the form to life."""

from __future__ import annotations

import os
from typing import NamedTuple

from grader.common.pages import render_page
from grader.common.text import clip, plural, printable
from reference.assess.measures import MEASURES
from reference.assess.validate import Curves
from reference.data.dataset import Attribute, Dataset
from reference.model.conditions import number_text
from reference.model.tree import NodeView, Tree
from reference.options import Options
from reference.show import text
from reference.show.report.chart import chart, scale
from reference.show.trees import caption, edge


class ColumnFacts(NamedTuple):
    """One row of the table of attributes."""

    name: str
    kind: str
    values: str
    missing: int
    importance: str


class HeldOut(NamedTuple):
    """The section on cross-validation."""

    positive: str
    series: list[str]
    charts: list[str]  # as SVG
    figures: list[list[object]]


def report_page(
    tree: Tree, data: Dataset, options: Options, curves: Curves, giveaways: tuple[str, ...]
) -> str:
    """The whole page."""
    notes = [text.giveaway(name) for name in giveaways]
    notes += [note.replace(data.name, "The data") for note in data.notes]
    return render_page(
        "reference/show/report/report.html",
        tree=tree,
        data=data,
        options=options,
        signed=[len(each.units) > 0 and each.number(1) < 0 for each in data.scales],
        rows=plural(len(data), "row"),
        file_name=os.path.basename(data.name),
        dimensions=text.dimensions(tree),
        notes=notes,
        columns=_columns(tree, data),
        nodes=[_node_for_script(tree, view) for view in tree.walk()],
        measures=MEASURES,
        held_out=_held_out(curves),
    )


def _columns(tree: Tree, data: Dataset) -> list[ColumnFacts]:
    columns, importance = [], tree.importance
    for attribute, numbers, codes in zip(data.attributes, data.scales, data.codes, strict=True):
        kind, values = "nominal", _values(attribute)
        if attribute.numeric:
            least, greatest = numbers.number(1), numbers.number(len(numbers.units))
            kind, values = "numeric", f"{number_text(least)} to {number_text(greatest)}"
        missing = int((codes == 0).sum())
        share = text.figure(importance[attribute.name])
        columns.append(ColumnFacts(attribute.name, kind, values, missing, share))
    return [*columns, ColumnFacts(tree.target.name, "class", _values(tree.target), 0, "")]


def _values(attribute: Attribute) -> str:
    return clip(", ".join(map(str, attribute.values)), 90)


def _node_for_script(tree: Tree, view: NodeView) -> list[object]:
    """In the order in which tree.js unpacks it."""
    texts = (edge(view), caption(view), str(view.condition or ""), str(view.label))
    node: list[object] = [view.depth, view.branch, *map(printable, texts)]
    if view.test is not None:
        index = tree.nodes.attribute.item(view.node)
        node += [index, tree.nodes.fill.item(view.node), tree.nodes.cuts_of(view.node)]
    return node


def _held_out(curves: Curves) -> HeldOut | None:
    results = [result for curve in curves.values() for result in curve.values()]
    if not results:
        return None
    folds = sorted({count for curve in curves.values() for count in curve})
    values = [getattr(result, measure) for result in results for measure in MEASURES]
    axis = scale([value for value in values if value is not None])
    charts = []
    for measure in MEASURES:
        series = {}
        for name, curve in curves.items():
            series[name] = [getattr(curve[count], measure) for count in folds]
        charts.append(chart(measure.capitalize(), folds, series, axis))
    figures: list[list[object]] = []
    for count in folds:
        for name, curve in curves.items():
            cells = [text.figure(getattr(curve[count], measure)) for measure in MEASURES]
            figures.append([count, name, *cells])
    return HeldOut(text.positive(results[0]), list(curves), charts, figures)

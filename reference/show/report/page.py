"""The report's sections. The tree and the form are brought to life by tree.js."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from importlib.resources import files

from grader.common.markup import page, safe, table
from grader.common.text import clip, plural, printable
from reference.assess.measures import MEASURES, Evaluation
from reference.data.dataset import Dataset
from reference.model.tree import Tree, spell
from reference.options import Options
from reference.show import text
from reference.show.report.chart import chart, scale
from reference.show.trees import caption, edge

Curves = Mapping[str, Mapping[int, Evaluation]]  # by the kind of pruning, then by folds


def report_page(
    tree: Tree, data: Dataset, options: Options, curves: Curves, giveaways: tuple[str, ...]
) -> str:
    title = f"Decision tree for {tree.target.name}"
    how = f"Criterion: {options.criterion}. Pruning: {options.prune}."
    notes = (
        *map(text.giveaway, giveaways),
        *(n.replace(data.name, "The data") for n in data.notes),
    )
    body = f"""
<h1>{safe(title)}</h1>
<p>Learned from {plural(len(data), "row")} of {safe(os.path.basename(data.name))}:
{text.dimensions(tree)}. {how}</p>
{"".join(f'<p class="note">{safe(note)}</p>' for note in notes)}
<h2>Attributes</h2>{_attributes(tree, data)}
<h2>Classify a new case</h2>
<p>Leave a field empty if its value is not known.</p>
<form id="case">{_fields(tree)}</form>
<p id="result" role="status">Class: <strong id="answer"></strong> <span id="why"></span></p>
<h2>The tree</h2>
<p>Each branch shows the share of its parent's rows that take it. The case's path is lit.</p>
<p><button id="unfold">Unfold</button> <button id="fold">Fold</button></p>
<noscript><p class="note">The tree and the form need JavaScript.</p></noscript>
<div id="tree" class="scroll"></div>
<h2>On rows that it has not seen</h2>{_curves(curves)}
"""
    assets = files(__package__)
    script = f"const NODES = {_nodes(tree)};\n" + (assets / "tree.js").read_text("utf-8")
    return page(title, body, (assets / "style.css").read_text("utf-8"), script)


def _attributes(tree: Tree, data: Dataset) -> str:
    rows, importance = [], tree.importance
    for attribute, numbers, codes in zip(data.attributes, data.scales, data.codes, strict=True):
        values = clip(", ".join(map(str, attribute.values)), 90)
        if attribute.numeric and (count := len(numbers.units)):
            values = f"{spell(numbers.number(1))} to {spell(numbers.number(count))}"
        kind, gaps = "numeric" if attribute.numeric else "nominal", int((codes == 0).sum())
        rows.append((attribute.name, kind, values, gaps, text.figure(importance[attribute.name])))
    rows.append(
        (tree.target.name, "class", clip(", ".join(map(str, tree.target.values)), 90), 0, "")
    )
    return table(("Name", "Type", "Values", "Missing", "Importance"), rows)


def _fields(tree: Tree) -> str:
    fields, tested = [], set(tree.nodes.attribute.tolist())
    for line, attribute in enumerate(tree.attributes):
        if attribute.numeric:
            field = f'<input id="a{line}" type="number" step="any">'
        else:
            choices = (
                f'<option value="{n}">{safe(v)}</option>' for n, v in enumerate(attribute.values, 1)
            )
            field = (
                f'<select id="a{line}"><option value=""></option>{"".join(choices)}'
                '<option value="-1">(another value)</option></select>'
            )
        unused = "" if line in tested else " <small>(not tested)</small>"
        fields.append(
            f'<div><label for="a{line}">{safe(attribute.name)}</label>{unused}{field}</div>'
        )
    return "".join(fields)


def _nodes(tree: Tree) -> str:
    """Each node before its children, as JSON that is safe inside a script."""
    nodes, listed = tree.nodes, []
    for place in tree.places():
        texts = (edge(place), caption(place), place.condition or "", place.label)
        node: list[object] = [place.depth, place.branch, *(printable(str(t)) for t in texts)]
        if place.test is not None:
            line = nodes.attribute.item(place.node)
            cuts = nodes.cuts_of(place.node) if tree.attributes[line].numeric else None
            node += [line, nodes.fill.item(place.node), cuts]
        listed.append(node)
    return json.dumps(listed, separators=(",", ":")).replace("<", "\\u003c")


def _curves(curves: Curves) -> str:
    if not (first := next(iter(curves.values()))):
        return "<p>There are too few rows to hold any out.</p>"
    folds, results = [*first], [(k, name, curves[name][k]) for k in first for name in curves]
    figures = [[getattr(result, measure) for measure in MEASURES] for _, _, result in results]
    axis = scale([value for row in figures for value in row if value is not None])
    charts = (
        chart(
            m.capitalize(),
            folds,
            {n: [getattr(c[k], m) for k in folds] for n, c in curves.items()},
            axis,
        )
        for m in MEASURES
    )
    legend = (f'<span class="key series{n}">{safe(name)}</span>' for n, name in enumerate(curves))
    rows = (
        (k, name, *map(text.figure, row))
        for (k, name, _), row in zip(results, figures, strict=True)
    )
    return (
        f"<p>By cross-validation. {safe(text.positive(first[folds[0]]))}</p>"
        f'<p>{" ".join(legend)}</p><div class="charts">{"".join(charts)}</div>'
        "<details><summary>The figures</summary>"
        f"{table(('Folds', 'Tree', *map(str.capitalize, MEASURES)), rows)}</details>"
    )

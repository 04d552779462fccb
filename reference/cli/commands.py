"""One function per command: call the library, and word its result."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

from grader.common.errors import Refusal
from grader.common.failures import tell
from grader.common.text import plural, printable
from reference import api
from reference.cli.output import as_json, protect, write
from reference.model.rules import Rule
from reference.model.storage import read_model
from reference.model.tree import Tree
from reference.show import text
from reference.show.trees import draw

MAX_LINES = 5000  # of a tree, printed unasked
TREE_KEYS = ("root", "height", "size", "leaves", "default_leaves", "importance", "chosen")


def fit(
    data: str,
    save: str | None = None,
    format: str = "text",
    levels: int | None = None,
    steps: bool = False,
    out: str | None = None,
    **options: Any,
) -> None:
    """Learn a tree, and show it or its worked solution."""
    protect([data], [save, out])
    if steps and format != "text":
        raise Refusal("--steps writes Markdown, so it takes no --format.")
    if steps:
        tree, solution = api.fit_with_steps(data, **options)
    else:
        tree, solution = api.fit(data, **options), None
    if tree.chosen and format in ("dot", "svg"):  # the other formats say it themselves
        tell(f"Cross-validation chose: {tree.chosen}")
    if save:
        api.save(tree, save)
    write(solution or _tree_as(format, tree, levels), out, document=steps or format != "text")


def _tree_as(format: str, tree: Tree, levels: int | None) -> str:
    if format == "json":
        return as_json({key: getattr(tree, key) for key in TREE_KEYS})
    if format != "text":
        return draw(tree, format, levels)
    notice = []
    if levels is None and tree.size > MAX_LINES:
        levels = tree.levels_within(MAX_LINES)
        notice = [f"Only the top is shown. For all of it, use --levels {tree.height}.", ""]
    return "\n".join([draw(tree, format, levels), "", *notice, *text.summary(tree)])


def evaluate(data: str, format: str = "text", out: str | None = None, **options: Any) -> None:
    """Show the confusion matrix and the measures."""
    protect([data, options.get("test")], [out])
    result = api.evaluate(data, **options)
    if format == "json":
        fields = result._asdict()
        fields["per_class"] = [rates._asdict() for rates in result.per_class]
        write(as_json(fields), out)
    else:
        write("\n".join(text.evaluation(result)), out)


def predict(
    model: str,
    data: str,
    explain: bool = False,
    format: str = "text",
    out: str | None = None,
    **options: Any,
) -> None:
    """Show each row's class, with or without the path to it."""
    protect([model, data], [out])
    answer = _explanations_as if explain else _predictions_as
    write(answer(format, read_model(model), data, options), out)


def _predictions_as(format: str, tree: Tree, data: str, options: dict[str, Any]) -> str:
    classes = api.predict(tree, data, **options)
    if format == "json":
        return as_json({"predictions": classes})
    shown = {value: printable(str(value)) for value in tree.target.values}
    return "\n".join([shown[value] for value in classes])


def _explanations_as(format: str, tree: Tree, data: str, options: dict[str, Any]) -> str:
    answers = api.explain(tree, data, **options)
    if format != "json":
        return "\n".join(text.explanations(answers))
    predictions = [answer.prediction for answer in answers]
    paths = [[str(step) for step in answer.path] for answer in answers]
    return as_json({"predictions": predictions, "paths": paths})


def rules(data: str, format: str = "text", out: str | None = None, **options: Any) -> None:
    """Show the rules of a saved tree, or of one learned from the data."""
    protect([data], [out])
    source = read_model(data) if data.lower().endswith(".json") else data
    found = api.rules(source, **options)
    if format == "json":
        write(as_json({"rules": [_rule_fields(rule) for rule in found]}), out)
        return
    lines = text.rule_list(found)
    if options.get("post_prune"):
        lines = ["The first rule that fits a row decides.", "", *lines]
    write("\n".join(lines), out)


def _rule_fields(rule: Rule) -> dict[str, object]:
    return {
        "if": [str(condition) for condition in rule.conditions],
        "then": rule.prediction,
        "support": rule.support,
        "accuracy": rule.accuracy,
    }


def report(data: str, out: str | None = None, **options: Any) -> None:
    """Write the HTML page."""
    if out is None and sys.stdout.isatty():  # nobody wants to read HTML on a terminal
        out = f"{Path(data).stem}.html"
        if Path(out).exists():
            raise Refusal(f"{out} exists. Replace it with --out {out!r}, or name another file.")
    protect([data], [out])
    write(api.report(data, **options), out, document=True)


def table(data: str, format: str = "text", out: str | None = None, **options: Any) -> int:
    """Write a table for the grader. The exit code is 1 if the grader would refuse it."""
    protect([data, options.get("tests")], [out])
    made = api.table(data, **options)
    sys.set_int_max_str_digits(0)  # the legal trees of a large table can number 10^5000
    if out:
        write(made.toml, out)
    if format == "json":
        write(as_json(made._asdict()), None)
    elif out:
        write("\n".join(text.legal_trees(made)), None)
    else:  # as comments, so that the output is still a table
        comments = "".join(f"# {line}\n" for line in text.legal_trees(made))
        write(comments + made.toml, None, document=True)
    return 0 if made.refusal is None else 1


def exercise(out: str, **options: Any) -> None:
    """Write the exercises, and say where they are."""
    made = plural(len(api.exercise(out, **options)), "exercise")
    folder = Path(out)
    lines = [
        f"Wrote {made}.",
        f"To print:     {folder / 'questions.html'} and {folder / 'keys.html'}",
        f"One by one:   {folder / 'questions'}, {folder / 'keys'} and {folder / 'tables'}",
    ]
    write("\n".join(map(printable, lines)), None)

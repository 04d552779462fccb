"""One function per command: call the library, and word its result."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.common.errors import Refusal
from grader.common.text import printable
from reference import api
from reference.cli.output import as_json, emit, protect
from reference.model.storage import read_model
from reference.show import text

if TYPE_CHECKING:
    from reference.homework import HomeworkTable
    from reference.model.tree import Tree

SCREENFULS = 5000  # lines of a tree that are printed unasked


def _learning(options: dict[str, Any]) -> dict[str, Any]:
    return {**options, "costs": dict(options.get("costs", ()))}


def fit(
    data: str,
    save: str | None = None,
    format: str = "text",
    levels: int | None = None,
    steps: bool = False,
    out: str | None = None,
    **options: Any,
) -> None:
    protect([data], [save, out])
    if steps and format != "text":
        raise Refusal("--steps writes Markdown, so it takes no --format.")
    options = _learning(options)
    tree, result = api.fit_with_steps(data, **options) if steps else (api.fit(data, **options), "")
    if save:
        api.save(tree, save)
    emit(result or _shown(tree, format, levels), out, document=steps or format != "text")


def _shown(tree: Tree, format: str, levels: int | None) -> str:
    if format == "json":
        keys = ("root", "height", "size", "leaves", "default_leaves", "importance")
        return as_json(**{key: getattr(tree, key) for key in keys})
    from reference.show.trees import draw

    if format != "text":
        return draw(tree, format, levels)
    notice = []
    if levels is None and tree.size > SCREENFULS:
        levels = tree.levels_within(SCREENFULS)
        notice = [f"Only the top is shown. For all of it, use --levels {tree.height}.", ""]
    return "\n".join([draw(tree, format, levels), "", *notice, *text.summary(tree)])


def evaluate(data: str, format: str = "text", out: str | None = None, **options: Any) -> None:
    protect([data, options.get("test")], [out])
    result = api.evaluate(data, **_learning(options))
    if format == "json":
        each = [rates._asdict() for rates in result.per_class]
        emit(as_json(**{**result._asdict(), "per_class": each}), out)
    else:
        emit("\n".join(text.evaluation(result)), out)


def predict(
    model: str,
    data: str,
    explain: bool = False,
    format: str = "text",
    out: str | None = None,
    **options: Any,
) -> None:
    protect([model, data], [out])
    tree = read_model(model)
    if not explain:
        classes = api.predict(tree, data, **options)
        shown = {value: printable(str(value)) for value in tree.target.values}
        lines = map(shown.__getitem__, classes)
        emit(as_json(predictions=classes) if format == "json" else "\n".join(lines), out)
    elif format == "json":
        answers = api.explain(tree, data, **options)
        paths = [[*map(str, answer.path)] for answer in answers]
        emit(as_json(predictions=[answer.prediction for answer in answers], paths=paths), out)
    else:
        emit("\n".join(text.explanations(api.explain(tree, data, **options))), out)


def rules(data: str, format: str = "text", out: str | None = None, **options: Any) -> None:
    protect([data], [out])
    source = read_model(data) if data.lower().endswith(".json") else data
    found = api.rules(source, **_learning(options))
    if format == "json":
        listed = [
            {
                "if": [*map(str, r.conditions)],
                "then": r.prediction,
                "support": r.support,
                "accuracy": r.accuracy,
            }
            for r in found
        ]
        emit(as_json(rules=listed), out)
    else:
        heading = ["The first rule that fits a row decides.", ""] * ("post_prune" in options)
        emit("\n".join(heading + text.rule_list(found)), out)


def report(data: str, out: str | None = None, **options: Any) -> None:
    if out is None and sys.stdout.isatty():  # nobody wants to read HTML on a terminal
        out = f"{Path(data).stem}.html"
        if Path(out).exists():
            raise Refusal(f"{out} exists. Replace it with --out {out!r}, or name another file.")
    protect([data], [out])
    emit(api.report(data, **_learning(options)), out, document=True)


def table(data: str, format: str = "text", out: str | None = None, **options: Any) -> int:
    protect([data, options.get("tests")], [out])
    made = api.table(data, **options)
    sys.set_int_max_str_digits(0)  # the legal trees of a large table can number 10^5000
    if out:
        emit(made.toml, out)
    if format == "json":
        emit(as_json(**made._asdict()), None)
    elif out:
        emit("\n".join(_survey(made)), None)
    else:  # as comments, so that the output is still a table
        emit("".join(f"# {line}\n" for line in _survey(made)) + made.toml, None, document=True)
    return int(made.refusal is not None)


def _survey(made: HomeworkTable) -> list[str]:
    unknown = "not known: too many attributes tie for the search to finish"
    ties = "; ".join(" = ".join(names) for names in made.ties or ()) or "none"
    lines = [
        f"Legal trees: {made.legal_trees or unknown}",
        f"Their heights: {', '.join(map(str, made.heights or ())) or unknown}",
        f"Tied attributes: {unknown if made.ties is None else ties}",
        f"Needs the bonus: { {True: 'yes', False: 'no', None: unknown}[made.needs_bonus] }",
        f"The grader would refuse it: {made.refusal}."
        if made.refusal
        else "The grader accepts it.",
    ]
    return [*map(printable, lines)]

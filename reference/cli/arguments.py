"""The commands' arguments. One that is not given is left out, so the library's default holds."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from typing import Any

from reference.options import CHOICES, Options

Argument = tuple[str, str, dict[str, Any]]


def _cost(text: str) -> tuple[str, float]:
    name, _, cost = text.rpartition("=")
    try:
        if name:
            return name, float(cost)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not of the form COLUMN=NUMBER")


def _flag(name: str, help: str) -> Argument:
    return name, help, {"action": "store_true"}


def _value(name: str, metavar: str, help: str, **details: Any) -> Argument:
    return name, help, {"metavar": metavar, **details}


def _choice(name: str, help: str) -> Argument:
    return name, help, {"choices": CHOICES[name[2:]]}


def _format(*formats: str) -> Argument:
    return "--format", f"of the output (default: {formats[0]})", {"choices": formats}


DATA = _value("data", "DATA", "a CSV file with a header, or a grader's table (.toml)")
OUT = _value("--out", "FILE", "write to this file, not to the screen")
GROUP = _value("--group", "COLUMN", "rows that share this column's value are held out together")
POSITIVE = _value("--positive", "CLASS", "the class that sensitivity and precision are about")
READING = [
    _value("--header-line", "N", "the header's line, if it is not found", type=int),
    _choice("--decimal", "the decimal mark"),
    _flag("--keep-spelling", "treat `yes`, `Yes` and `yes.` as different values"),
]
COLUMNS = [
    _value("--target", "COLUMN", "the class (default: the last column)"),
    _value("--ignore", "COLUMN", "leave a column out; may be repeated", action="append"),
]
LEARNING = [
    *COLUMNS,
    _value("--nominal", "COLUMN|all", "read numbers as names; may be repeated", action="append"),
    _choice("--criterion", "what a split is chosen by"),
    _value(
        "--cost",
        "COLUMN=N",
        "choose by score^2 / cost; the others cost 1",
        action="append",
        type=_cost,
        dest="costs",
    ),
    _flag("--rank-once", "one attribute per level, ranked at the root"),
    _choice("--numeric", "the best cut point, or intervals by Fayyad and Irani's rule"),
    _choice("--missing", "the node's commonest value, its class's, or a value of its own"),
    _choice("--contradictions", "for equal rows of different classes: a majority leaf, or a list"),
    _choice("--prune", "how to prune"),
    _value("--significance", "P", "of chi-square pruning", type=float),
    _value("--confidence", "P", "of the pessimistic estimate; lower prunes more", type=float),
    _value("--max-depth", "N", "at most N tests on a path", type=int),
    _value("--max-leaves", "N", "at most N leaves", type=int),
    _value("--min-rows", "N", "split only nodes with at least N rows", type=int),
    _value("--seed", "N", "for the folds and the held-out third", type=int),
]
COMMANDS: dict[str, tuple[str, list[Argument], list[Argument]]] = {
    "fit": (
        "learn a tree and show it",
        [
            DATA,
            _value("--save", "MODEL", "also save the tree, as JSON"),
            _format("text", "json", "dot", "svg"),
            _value("--levels", "N", "draw only the top N levels", type=int),
            _flag("--steps", "write the worked solution, as Markdown"),
            OUT,
        ],
        LEARNING,
    ),
    "evaluate": (
        "measure the learner on rows that it has not seen",
        [
            DATA,
            _value("--folds", "K", "stratified K-fold cross-validation (default: 10)", type=int),
            _flag("--leave-one-out", "hold out each row, or each group, in turn"),
            _value("--test", "DATA", "test on a second file"),
            GROUP,
            POSITIVE,
            _format("text", "json"),
            OUT,
        ],
        LEARNING,
    ),
    "predict": (
        "classify rows with a saved tree",
        [
            _value("model", "MODEL", "a file written by `fit --save`"),
            DATA,
            _flag("--explain", "give the path behind each answer"),
            _format("text", "json"),
            OUT,
        ],
        [],
    ),
    "rules": (
        "turn a tree into if-then rules",
        [
            _value("data", "DATA|MODEL", "data to learn from, or a saved tree (.json)"),
            _flag("--post-prune", "drop the conditions that do not help, and order the rules"),
            _flag("--order", "the most trustworthy rules first"),
            _format("text", "json"),
            OUT,
        ],
        LEARNING,
    ),
    "report": ("write one self-contained HTML page", [DATA, GROUP, POSITIVE, OUT], LEARNING),
    "table": (
        "turn a CSV file into a table for the grader",
        [
            _value("data", "FILE", "a CSV file with a header"),
            _value("--tests", "FILE", "a CSV file of test examples"),
            _format("text", "json"),
            _value("--out", "TABLE", "write the table to this .toml file"),
            *COLUMNS,
        ],
        [],
    ),
}


def parser() -> ArgumentParser:
    top = ArgumentParser("python -m reference", description="Decision trees on your own data.")
    commands = top.add_subparsers(dest="command", required=True)
    for name, (summary, own, learning) in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, argument_default=SUPPRESS
        )
        for title, arguments in ((name, own), ("learning", learning), ("reading", READING)):
            group = command.add_argument_group(title)
            for flag, help, details in arguments:
                if type(default := Options._field_defaults.get(flag[2:].replace("-", "_"))) in (
                    str,
                    int,
                    float,
                ):
                    help += f" (default: {default})"
                group.add_argument(flag, help=help, **details)
    return top

"""The commands' arguments. One that is not given is left out, so the library's default holds."""

from __future__ import annotations

from argparse import SUPPRESS, Action, ArgumentError, ArgumentParser, Namespace
from typing import Any, NamedTuple

from grader.common.numbers import parse_number
from reference.options import CHOICES, HOMEWORK_CRITERIA, Options


class Argument(NamedTuple):
    """What `add_argument` is given."""

    name: str
    help: str
    details: dict[str, Any]


class Command(NamedTuple):
    """A command's own arguments, and those that it shares with others."""

    summary: str
    arguments: list[Argument]
    shared: dict[str, list[Argument]]  # by their heading in --help


class AddCost(Action):
    """Collects each `--cost COLUMN=N` into one mapping."""

    def __call__(self, parser: Any, namespace: Namespace, text: Any, option: Any = None) -> None:
        """Add one cost to those already given."""
        name, _, cost = text.rpartition("=")
        number = parse_number(cost.strip(), "point")
        if not name or number is None:
            raise ArgumentError(self, f"{text!r} is not of the form COLUMN=NUMBER")
        namespace.costs = {**getattr(namespace, "costs", {}), name: number}


def _flag(name: str, help: str) -> Argument:
    return Argument(name, help, {"action": "store_true"})


def _value(name: str, metavar: str, help: str, **details: Any) -> Argument:
    return Argument(name, help, {"metavar": metavar, **details})


def _choice(name: str, help: str) -> Argument:
    return Argument(name, help, {"choices": CHOICES[_option_name(name)]})


def _format(*formats: str) -> Argument:
    return Argument("--format", f"of the output (default: {formats[0]})", {"choices": formats})


def _option_name(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


DATA = _value("data", "DATA", "a CSV, ARFF or Excel file, or a grader's table (.toml)")
OUT = _value("--out", "FILE", "write to this file, not to the screen")
GROUP = _value("--group", "COLUMN", "rows that share this column's value are held out together")
POSITIVE = _value("--positive", "CLASS", "the class that sensitivity and precision are about")
READING = [
    _value("--header-line", "N", "the header's line, if it is not found", type=int),
    _flag("--no-header", "the first line is a row; the columns are column1, column2 ..."),
    _value("--encoding", "NAME", "of a text file, such as cp1252 (default: utf-8)"),
    _value("--sheet", "NAME", "of a workbook (default: the first)"),
    _choice("--decimal", "the decimal mark"),
    _flag("--keep-spelling", "treat `yes`, `Yes` and `yes.` as different values"),
]
COLUMNS = [
    _value("--target", "COLUMN", "the class (default: the last column)"),
    _value("--ignore", "COLUMN", "leave a column out; may be repeated", action="append"),
    _value("--keep", "COLUMN", "use a column that seems only to name the rows", action="append"),
]
LEARNING = [
    *COLUMNS,
    _value("--nominal", "COLUMN|all", "read numbers as names; may be repeated", action="append"),
    _flag("--auto", "choose how to split and prune, by cross-validation on the training rows"),
    _choice("--criterion", "what a split is chosen by"),
    _flag("--two-way", "split a nominal attribute's values into two sets"),
    _flag("--look-ahead", "also count what the best splits below a split would gain"),
    _value("--sums", "N", "also test weighted sums of up to N attributes", type=int),
    _value("--cost", "COLUMN=N", "choose by score^2 / cost; the others cost 1", action=AddCost),
    _flag("--rank-once", "one attribute per level, ranked at the root"),
    _choice("--numeric", "the best cut point, or intervals by Fayyad and Irani's rule"),
    _choice("--missing", "the node's commonest value, its class's, or a value of its own"),
    _choice("--contradictions", "for equal rows of different classes: a majority leaf, or a list"),
    _choice("--prune", "how to prune"),
    _value("--significance", "P", "of chi-square pruning", type=float),
    _value("--confidence", "P", "of the pessimistic estimate; lower prunes more", type=float),
    _value("--alpha", "A", "the error rate that a leaf must save (default: tuned)", type=float),
    _value("--max-depth", "N", "at most N tests on a path", type=int),
    _value("--max-leaves", "N", "at most N leaves", type=int),
    _value("--min-rows", "N", "split only nodes with at least N rows", type=int),
    _value("--seed", "N", "for the folds and the held-out third", type=int),
]
LEARNS = {"learning": LEARNING, "reading": READING}
READS = {"reading": READING}
COMMANDS = {
    "fit": Command(
        "learn a tree and show it",
        [
            DATA,
            _value("--save", "MODEL", "also save the tree, as JSON"),
            _format("text", "json", "dot", "svg"),
            _value("--levels", "N", "draw only the top N levels", type=int),
            _flag("--steps", "write the worked solution, as Markdown"),
            OUT,
        ],
        LEARNS,
    ),
    "evaluate": Command(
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
        LEARNS,
    ),
    "predict": Command(
        "classify rows with a saved tree",
        [
            _value("model", "MODEL", "a file written by `fit --save`"),
            DATA,
            _flag("--explain", "give the path behind each answer"),
            _format("text", "json"),
            OUT,
        ],
        READS,
    ),
    "rules": Command(
        "turn a tree into if-then rules",
        [
            _value("data", "DATA|MODEL", "data to learn from, or a saved tree (.json)"),
            _flag("--post-prune", "drop the conditions that do not help, and order the rules"),
            _flag("--order", "the most trustworthy rules first"),
            _format("text", "json"),
            OUT,
        ],
        LEARNS,
    ),
    "report": Command("write one self-contained HTML page", [DATA, GROUP, POSITIVE, OUT], LEARNS),
    "table": Command(
        "turn a CSV file into a table for the grader",
        [
            _value("data", "FILE", "a CSV file with a header"),
            _value("--tests", "FILE", "a CSV file of test examples"),
            _format("text", "json"),
            _value("--out", "TABLE", "write the table to this .toml file"),
            *COLUMNS,
        ],
        READS,
    ),
    "exercise": Command(
        "make small tables to solve on paper, with question sheets and worked keys",
        [
            _value("--out", "DIR", "the folder to write to", required=True),
            _value("--rows", "N", "of each table (default: 10)", type=int),
            _value("--count", "K", "how many exercises (default: 1)", type=int),
            _value("--students", "FILE", "a class list, as CSV: one exercise for each student"),
            _value("--attributes", "N", "of each table (default: 3 to 5, by the rows)", type=int),
            _value("--height", "N", "of each tree, in levels (default: 3)", type=int),
            Argument("--criterion", "to split by", {"choices": HOMEWORK_CRITERIA}),
            _value("--seed", "N", "another seed gives other exercises", type=int),
        ],
        {},
    ),
}


def parser() -> ArgumentParser:
    """The parser of `python -m reference`."""
    top = ArgumentParser("python -m reference", description="Decision trees on your own data.")
    subparsers = top.add_subparsers(dest="command", required=True)
    for name, command in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=command.summary, description=command.summary, argument_default=SUPPRESS
        )
        for heading, arguments in {name: command.arguments, **command.shared}.items():
            group = subparser.add_argument_group(heading)
            for argument in arguments:
                group.add_argument(argument.name, help=_with_default(argument), **argument.details)
    return top


def _with_default(argument: Argument) -> str:
    default = Options._field_defaults.get(_option_name(argument.name))
    if type(default) in (str, int, float):
        return f"{argument.help} (default: {default})"
    return argument.help

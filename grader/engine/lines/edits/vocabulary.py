"""The words, functions and fields of one file, which a slip may have mixed up."""

from __future__ import annotations

import ast
import keyword
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from grader.engine.lines.repairs import Repairs
from grader.engine.lines.sites import Run, name_called, sites_in
from grader.engine.listing import bound_by, nodes_in

MAX_WORDS = 14
MAX_CONSTANTS = 12
MAX_DEFINITIONS = 60  # functions, or fields
MAX_WORD_LENGTH = 30
LIBRARY_KEYWORDS = ("key", "reverse", "start", "strict", "initial", "mandatory", "frozen")
NOT_FIELDS = {*LIBRARY_KEYWORDS, *keyword.kwlist}
# Names that are taken for one another.
CONFUSED = (
    ("min", "max"),
    ("max", "sum"),
    ("any", "all"),
    ("len", "sum"),
    ("map", "filter"),
    ("first", "last", "second"),
    ("keys", "values", "items"),
    ("name", "value"),
    ("append", "extend"),
    ("add", "update"),
    ("log", "log2", "log10"),
    ("get", "setdefault"),
    ("bisect_left", "bisect_right"),
    ("count", "index"),
    ("add", "sub", "mul", "truediv"),
    ("eq", "ne", "lt", "le", "gt", "ge"),
    ("remove", "delete", "discard"),
    ("sample", "choices"),
    ("valmap", "keymap"),
    ("valfilter", "keyfilter"),
    ("filter", "remove", "takewhile"),
    ("sorted", "list", "reversed", "set"),
)
# Functions that may have been meant, though the file has not imported them.
NOT_IMPORTED = {
    "log": "__import__('math').log2",
    "log10": "__import__('math').log2",
    "map": "__import__('itertools').starmap",
    "starmap": "map",
    "chain": "__import__('itertools').chain.from_iterable",
    "partition": "__import__('toolz').partition_all",
    "valmap": "__import__('toolz').itemmap",
    "product": "zip",
    "filter": "__import__('itertools').filterfalse",
    "get": "__import__('toolz').get_in",
    "countOf": "__import__('operator').indexOf",
    "itemgetter": "__import__('operator').attrgetter",
    "attrgetter": "__import__('operator').itemgetter",
    "compose": "__import__('toolz').compose_left",
    "compose_left": "__import__('toolz').compose",
}


class Vocabulary:
    """With the words that the homework itself may need."""

    def __init__(self, run: Run, repairs: Repairs) -> None:
        words, marks = repairs.words, repairs.marks
        listing, watched = run.listing, {site.statement for site in run.all_sites}
        others = sites_in([one for one in listing.reachable if one not in watched])
        nodes = [site.node for site in (*run.all_sites, *others)]
        nodes += [one.value for one in listing.nodes if isinstance(one, ast.MatchValue)]
        texts = [
            one.value
            for one in nodes
            if isinstance(one, ast.Constant) and isinstance(one.value, str)
        ]
        calls = [one for one in nodes if isinstance(one, ast.Call)]
        named = [one.arg for call in calls for one in call.keywords if one.arg]
        # A mapping's keys may be written as keywords, as in `dict(label=...)`.
        spelled = dict.fromkeys([*words, *texts, *(one for one in named if one not in NOT_FIELDS)])
        self.words = [word for word in spelled if len(word) <= MAX_WORD_LENGTH]
        self.marks = marks
        # Where the homework has a value to be built, they belong there, and seldom in functions.
        self.given = set(words) - set(marks) if repairs.definitions else set()
        self.top_level = sorted({name for one in listing.statements for name in bound_by(one)})
        self.own_functions = dict(islice(_functions(listing.statements), MAX_DEFINITIONS))
        classes = [one for one in listing.statements if isinstance(one, ast.ClassDef)][:MAX_WORDS]
        declared = {name for one in classes for line in one.body for name in bound_by(line)}
        tuples = dict(_named_tuples(listing.statements))
        declared |= {field for fields in tuples.values() for field in fields}
        stored = {n.attr for one in classes for n in nodes_in(one) if isinstance(n, ast.Attribute)}
        self.own_fields = sorted(name for name in declared | stored if not name.startswith("__"))[
            :MAX_DEFINITIONS
        ]
        self.methods = [name for one in classes for name, _ in _functions(one.body)]
        self.classes = [*(one.name for one in classes), *islice(tuples, MAX_WORDS)]
        self.constants = list(dict.fromkeys(_constants(listing.statements, nodes)))[:MAX_CONSTANTS]
        self.fields = sorted({one.attr for one in nodes if isinstance(one, ast.Attribute)})
        self.written = sorted({one.attr for one in listing.nodes if isinstance(one, ast.Attribute)})
        self.settings = list(dict.fromkeys(_settings(calls)))[:MAX_WORDS]
        keys = {text for text in texts if text.isidentifier()} - set(words)
        self.keywords = sorted({*named, *self.own_fields, *keys} - NOT_FIELDS)[:MAX_WORDS]

    def words_near(self, word: str) -> list[str]:
        """The other words, those most like this one first."""
        others = [other for other in self.words if other != word]
        return sorted(others, key=lambda other: -_likeness(word, other))[:MAX_WORDS]

    def functions_like(self, name: str, is_defined: bool) -> list[str]:
        """Top-level and built-in names that may have been meant."""
        if not is_defined:
            return _nearest(name, self.top_level)
        arity = self.own_functions.get(name)
        alike = [other for other, count in self.own_functions.items() if count == arity]
        if name in self.classes:
            alike = self.classes
        return [other for other in [*_confused_with(name), *alike] if other != name]

    def named_like(self, name: str) -> list[str]:
        """The few functions of the file's whose names are most like this one."""
        return _nearest(name, self.own_functions)

    def is_own(self, call: ast.Call) -> bool:
        """Whether it calls one of the file's functions or classes."""
        return name_called(call) in (*self.classes, *self.own_functions)

    def takes_more_than(self, call: ast.Call) -> bool:
        """Whether it calls one of the file's functions, and leaves a parameter to its default."""
        return self.own_functions.get(name_called(call), 0) > len(call.args) + len(call.keywords)

    def fields_like(self, name: str, is_defined: bool) -> list[str]:
        """Attributes that may have been meant."""
        alike = self.own_fields if name in self.own_fields or not is_defined else []
        if not is_defined:
            alike = [*alike, *_nearest(name, [*self.written, "name", "values", "items"])]
        return [other for other in dict.fromkeys([*_confused_with(name), *alike]) if other != name]


def _constants(statements: Sequence[ast.stmt], nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The top-level variables, and the members of an Enum or the like, such as `Kind.LEAF`."""
    classes = {one.name for one in statements if isinstance(one, ast.ClassDef)}
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(id=owner), member) if owner in classes:
                yield f"{owner}.{member}"
    for statement in statements:
        if isinstance(statement, ast.Assign) and not isinstance(statement.value, ast.Lambda):
            yield from sorted(bound_by(statement))


def _settings(calls: Iterable[ast.Call]) -> Iterator[tuple[str, str]]:
    """Each keyword that some call sets to a word, as in `Tree(tag="inner")`, with that word."""
    for one in (one for call in calls for one in call.keywords):
        if one.arg and isinstance(one.value, ast.Constant) and isinstance(one.value.value, str):
            yield one.arg, one.value.value


def _functions(statements: Iterable[ast.stmt]) -> Iterator[tuple[str, int]]:
    """The functions that these define, each with its number of parameters."""
    for statement in statements:
        match statement:
            case ast.FunctionDef(name, parameters) | ast.Assign(
                [ast.Name(name)], ast.Lambda(parameters)
            ):
                yield name, len(parameters.args)


def _named_tuples(statements: Iterable[ast.stmt]) -> Iterator[tuple[str, list[str]]]:
    """Each with its fields, as in `Leaf = namedtuple("Leaf", "label reason")`."""
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(maker, [_, fields, *_])):
                if ast.unparse(maker).endswith("namedtuple"):
                    yield name, re.findall(r"[A-Za-z]\w*", ast.unparse(fields))


def _confused_with(name: str) -> list[str]:
    return [other for group in CONFUSED if name in group for other in group]


@lru_cache(maxsize=4096)
def _likeness(one: str, other: str) -> float:
    """The share of their letters that two words have in common."""
    letters, others = set(one.lower()), set(other.lower())
    return len(letters & others) / max(1, len(letters | others))


def _nearest(name: str, others: Iterable[str]) -> list[str]:
    return sorted(others, key=lambda other: -_likeness(name, other))[:3]

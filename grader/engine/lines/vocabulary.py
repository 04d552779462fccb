"""The words, functions and fields of one file, which a slip may have mixed up."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence

from grader.engine.lines.sites import sites_in
from grader.engine.listing import Listing, bound_by

MAX_WORDS = 14
MAX_WORD_LENGTH = 30
BUILT_IN_KEYWORDS = {"key", "reverse", "start", "strict"}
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
    ("count", "index"),
    ("valmap", "keymap"),
)


class Vocabulary:
    """`words` are those that the homework itself may need."""

    def __init__(self, listing: Listing, words: Sequence[str]) -> None:
        nodes = [site.node for site in sites_in(listing.reachable)]
        texts = [
            one.value
            for one in nodes
            if isinstance(one, ast.Constant) and isinstance(one.value, str)
        ]
        self.words = [
            word for word in dict.fromkeys([*words, *texts]) if len(word) <= MAX_WORD_LENGTH
        ]
        self.unwritten_words = [word for word in self.words if word not in texts]
        self.top_level = sorted({name for one in listing.statements for name in bound_by(one)})
        self.own_functions = {
            one.name: len(one.args.args)
            for one in listing.statements
            if isinstance(one, ast.FunctionDef)
        }
        classes = [one for one in listing.statements if isinstance(one, ast.ClassDef)]
        declared = {name for one in classes for line in one.body for name in bound_by(line)}
        stored = {n.attr for one in classes for n in ast.walk(one) if isinstance(n, ast.Attribute)}
        self.own_fields = sorted(name for name in declared | stored if not name.startswith("__"))
        self.classes = [one.name for one in classes]
        self.fields = sorted({one.attr for one in nodes if isinstance(one, ast.Attribute)})
        calls = [one for one in nodes if isinstance(one, ast.Call)]
        named = {keyword.arg for call in calls for keyword in call.keywords if keyword.arg}
        keys = {text for text in texts if text.isidentifier()} - set(words)
        self.keywords = sorted({*named, *self.own_fields, *keys} - BUILT_IN_KEYWORDS)[:MAX_WORDS]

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

    def fields_like(self, name: str, is_defined: bool) -> list[str]:
        """Attributes that may have been meant."""
        alike = self.own_fields if name in self.own_fields or not is_defined else []
        if not is_defined:
            alike = [*alike, *_nearest(name, [*self.fields, "name", "values", "items"])]
        return [other for other in dict.fromkeys([*_confused_with(name), *alike]) if other != name]


def _confused_with(name: str) -> list[str]:
    return [other for group in CONFUSED if name in group for other in group]


def _likeness(one: str, other: str) -> float:
    """The share of their letters that two words have in common."""
    letters, others = set(one.lower()), set(other.lower())
    return len(letters & others) / max(1, len(letters | others))


def _nearest(name: str, others: Iterable[str]) -> list[str]:
    return sorted(others, key=lambda other: -_likeness(name, other))[:3]

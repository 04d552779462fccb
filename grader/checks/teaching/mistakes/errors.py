"""Mistakes that an error message gives away."""

from __future__ import annotations

import re
from collections.abc import Iterator

from grader.checks.teaching.mistakes.case import Case
from grader.engine.results import Mistake

PERSISTENT = r"(PMap|PVector|PSet)"
IN_PLACE = r"(pop|sort|insert|clear|setdefault|reverse)"
# Each pattern is matched against "kind function Error: detail".
SIGNS = {
    r"special-not-leaf ": Mistake(
        "special-not-a-leaf",
        "A special leaf is a leaf too. Does is_leaf say true for both kinds?",
    ),
    r"value (?!child)\w+ : returned None,": Mistake(
        "missing-return",
        "A function that reaches its end without `return` gives None. Does every path return?",
    ),
    r"value attribute : returned Attribute\(": Mistake(
        "attribute-for-name", "attribute(node) must give the name, not the whole Attribute."
    ),
    r"raised \S+ KeyError: Attribute\(": Mistake(
        "attribute-for-name",
        "An example is keyed by names. Are you looking up an Attribute where its .name is meant?",
    ),
    rf"raised .*({PERSISTENT}' object (does not|doesn't) support item|Can't (set|delete) attribute"
    rf"|{PERSISTENT}('? object)? has no attribute '{IN_PLACE}')": Mistake(
        "changes-persistent-value",
        "pyrsistent values never change. Methods such as set, append and remove return a new "
        "value: use what they return.",
    ),
    r"raised .*PVector' object is not callable": Mistake(
        "calls-values", "An Attribute's `values` is a field, not a method: leave out the brackets."
    ),
    r"raised .*(local variable '(attribute|child)'|'Attribute' object is not callable)": Mistake(
        "hides-accessor",
        "A variable called `attribute` or `child` hides the function of that name. Rename it.",
    ),
    r"raised .*unhashable type: '(dict|list|set)'": Mistake(
        "unhashable",
        "A dict, list or set cannot be a key or go in a set. toolz's assoc, dissoc and valmap "
        "return plain dicts even when given a pmap.",
    ),
    r"raised \S+ BdbQuit": Mistake("breakpoint", "Remove the breakpoint() just before this line."),
    r"raised .*PermissionError": Mistake(
        "reaches-outside",
        "Graded code cannot use files, the network or other processes. It needs none of them.",
    ),
}


def fitting(case: Case) -> Iterator[Mistake]:
    firsts = [trial.problems[0].fault for trial in case.failing]
    texts = [f"{f.kind} {f.function} {f.error}: {f.detail}" if f else "" for f in firsts]
    if all(texts):
        yield from (m for sign, m in SIGNS.items() if all(re.match(sign, text) for text in texts))

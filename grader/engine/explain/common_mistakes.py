"""Mistakes that can be made in any homework: most are given away by the error that they raise."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from grader.common.faults import Fault
from grader.engine.listing import Listing
from grader.engine.results import Mistake
from grader.engine.tasks import Evidence

Sign = Callable[[Fault, str], object]  # a test of a fault, and of the text of its line
Signs = Mapping[Mistake, Sign]

PERSISTENT = r"(PMap|PVector|PSet)"
IN_PLACE = r"(pop|sort|insert|clear|setdefault|reverse)"


def says(pattern: str, on_a_line_with: str = "") -> Sign:
    """A test of an exception's message, for what Python tells in no other way."""
    return lambda fault, line: (
        fault.kind == "raised"
        and re.search(pattern, fault.detail)
        and re.search(on_a_line_with, line)
    )


SIGNS: Signs = {
    Mistake(
        "attribute-as-key",
        "An Attribute is looked up where it is no key. Print the keys that are there: those of a "
        "row are names.",
    ): lambda fault, _: (fault.error, fault.subject) == ("KeyError", "Attribute"),
    Mistake(
        "changes-persistent-value",
        "pyrsistent values never change. Methods such as set, append and remove return a new "
        "value: use what they return.",
    ): says(
        rf"{PERSISTENT}' object (does not|doesn't) support item|Can't (set|delete) attribute"
        rf"|{PERSISTENT}('? object)? has no attribute '{IN_PLACE}'"
    ),
    Mistake(
        "calls-values", "An Attribute's `values` is a field, not a method: leave out the brackets."
    ): says(r"PVector' object is not callable", on_a_line_with=r"\.values\(\)"),
    Mistake(
        "calls-a-collection",
        "A collection is called here as if it were a function. What does the name before the round "
        "brackets stand for?",
    ): says(r"(PVector|PMap|PSet|'list|'dict|'tuple|'set)' object is not callable"),
    Mistake(
        "unhashable",
        "A dict, list or set cannot be a key or go in a set. toolz's assoc, dissoc and valmap "
        "return plain dicts even when given a pmap.",
    ): says(r"unhashable type: '(dict|list|set)'"),
    Mistake("breakpoint", "Remove the breakpoint() just before this line."): (
        lambda fault, _: fault.error == "BdbQuit"
    ),
    Mistake(
        "reaches-outside",
        "Graded code cannot use files, the network or other processes. It needs none of them.",
    ): lambda fault, _: fault.error == "PermissionError",
}
KEEPS_STATE = Mistake(
    "keeps-state",
    "These tables pass when your file is loaded afresh, and fail after other calls. Does a cache, "
    "a global or a default argument remember something from one call to the next?",
)
NONE_FOR_A_VALUE = Mistake(
    "none-for-a-value",
    "A None is used as if it were a value. It comes from a path without `return`, from a list's "
    "append, remove or sort, from a missing key's `get`, or from a start that nothing replaced.",
)


def from_fault(fault: Fault, listing: Listing) -> Mistake | None:
    """The first mistake whose sign is on this one fault."""
    return next(_shown_by([fault], listing, SIGNS), None)


def from_faults(evidence: Evidence[Any], signs: Signs = SIGNS) -> Iterator[Mistake]:
    """The mistakes whose sign is on the first fault of every failing trial."""
    faults = [fault for trial in evidence.failing if (fault := trial.problems[0].fault)]
    if len(faults) == len(evidence.failing):
        yield from _shown_by(faults, evidence.listing, signs)


def _shown_by(faults: Iterable[Fault], listing: Listing, signs: Signs) -> Iterator[Mistake]:
    lines = {fault: "".join(text for _, text in listing.quote(fault.line)) for fault in set(faults)}
    for mistake, is_sign in signs.items():
        if all(is_sign(fault, line) for fault, line in lines.items()):
            yield mistake


def from_none(evidence: Evidence[Any]) -> Iterator[Mistake]:
    """Many mistakes end in this error, so it is for when no other name fits."""
    return from_faults(evidence, {NONE_FOR_A_VALUE: says("'NoneType'")})


def from_state(evidence: Evidence[Any]) -> Iterator[Mistake]:
    """Whether every failure goes away when the file is loaded afresh."""
    again = (evidence.attempt.ask(trial.question, fresh=True) for trial in evidence.failing)
    if not any(trial.problems for trial in again):
        yield KEEPS_STATE

"""Putting a problem into words: what went wrong, and the working that shows it."""

from __future__ import annotations

from collections.abc import Sequence

from grader.checks.trials import Problem, Trial, right_number
from grader.common.faults import sentence
from grader.common.text import plural, printable
from grader.rules.legal import special_type
from grader.rules.measures import commonest, counts, entropy, gains, greatest, tally
from grader.rules.structure import STRUCTURAL, Flaw, Site, describe, split
from grader.rules.tables import Row, Table

HEADLINES = {
    "wrong-number": "returns a wrong number",
    "inconsistent": "has an inner node that is_special calls special",
    "undeclared": "has a leaf whose class is not a declared one",
    "repeated": "tests an attribute twice on one path",
    "not-split": "stops at a leaf while the rows are mixed and attributes are left",
    "needless-split": "splits where the rules call for a leaf",
    "not-best": "splits on an attribute that is not the best",
    "leaf-class": "gives a leaf the wrong class",
    "default-class": "gives a default leaf the wrong class",
    "majority-class": "gives a majority leaf the wrong class",
    "leaf-type": "has a leaf of the wrong type",
}
NEXT_STEPS = {
    "syntax": "Nothing can be graded until Python can read the file.",
    "timeout": "Look for a loop whose condition never changes, or a sequence with no end. If there "
    "is none, look for work that is repeated for every row.",
    "asleep": "Remove whatever sleeps or waits.",
    "memory": "Look for a collection that grows without end.",
    "recursion": "Each recursive call must get fewer rows or fewer attributes than its caller.",
    "exit": "Return a value instead of exiting.",
    "input": "Remove the call to input(): all that you need is in the arguments.",
}


def summary(trial: Trial, problem: Problem) -> str:
    """One line, for the check that found the problem."""
    if problem.flaw:
        return _flaw(problem.flaw, trial.table)
    if problem.fault:
        return sentence(problem.fault)
    return f"{trial.call.function} returned {trial.answer:.6f}, not {right_number(trial.call):.6f}"


def working(trial: Trial, problem: Problem) -> tuple[str, ...]:
    table, fault = trial.table, problem.fault
    if fault:
        place = [f"It happens {problem.flaw.site.place}."] if problem.flaw else []
        lines = [*place, *([NEXT_STEPS[fault.kind]] if fault.kind in NEXT_STEPS else [])]
    elif problem.flaw:
        told = _flaw(problem.flaw, table)
        lines = [*_at_node(problem.flaw.site, table), f"{told[0].upper()}{told[1:]}."]
    elif trial.call.function == "compute_entropy":
        terms = " ".join(
            f"- {n}/{len(table.rows)} log2({n}/{len(table.rows)})" for n in counts(table.rows)
        )
        lines = [
            f"The class counts are {_counts(table.rows)}.",
            _result(trial, f"Entropy = {terms}"),
        ]
    else:
        lines = _gain_working(trial)
    return tuple(map(printable, lines))


def _counts(rows: Sequence[Row]) -> str:
    return ", ".join(f"{size} {name}" for name, size in tally(rows).items())


def _result(trial: Trial, formula: str) -> str:
    return f"{formula} = {right_number(trial.call):.6f}. You returned {trial.answer:.6f}."


def _gain_working(trial: Trial) -> list[str]:
    rows, (name, values) = trial.table.rows, trial.table.attributes[trial.call.attr]
    parts, whole = split(rows, trial.call.attr), entropy(counts(rows))
    each = [
        f"{name} = {value}: {_counts(parts[value])}, entropy {entropy(counts(parts[value])):.6f}"
        if value in parts
        else f"{name} = {value}: no rows, so no weight"
        for value in values
    ]
    terms = (f"- {len(p)}/{len(rows)} * {entropy(counts(p)):.6f}" for p in parts.values())
    formula = f"Gain of {name} = {whole:.6f} {' '.join(terms)}"
    return [f"All rows: {_counts(rows)}, entropy {whole:.6f}", *each, _result(trial, formula)]


def _at_node(site: Site, table: Table) -> list[str]:
    which = f"with {site.condition}" if site.path else "at the root"
    if not site.rows:
        return [f"There are no rows {which}. The parent's rows are {_counts(site.above)}."]
    lines = [f"{plural(len(site.rows), 'row')} {which}: {_counts(site.rows)}."]
    if site.mixed and site.unused:
        scores = gains(site.rows, site.unused)
        # Enough digits to tell apart all the gains that differ.
        distinct = len({round(score, 9) for score in scores.values()})
        digits = next(
            d for d in range(3, 10) if len({round(s, d) for s in scores.values()}) >= distinct
        )
        listed = (f"{table.names[column]} {score:.{digits}f}" for column, score in scores.items())
        lines.append(f"The gains there are: {', '.join(listed)}.")
    return lines


def _flaw(flaw: Flaw, table: Table) -> str:
    if flaw.kind in STRUCTURAL:
        return describe(flaw)
    site, node = flaw.site, flaw.site.node
    if flaw.kind == "not-best":
        best = (table.names[column] for column in greatest(gains(site.rows, site.unused)))
        text = f"you chose {node.label}, but the greatest gain is that of {' or '.join(best)}"
    elif flaw.kind == "needless-split":
        why = "all rows have one class" if site.rows else "no row arrives"
        text = f"you split on {node.label}, but {why}"
    elif flaw.kind == "leaf-type":
        text = f"you have {_leaf(node.special)} where {_leaf(special_type(site))} belongs"
    else:
        right = " or ".join(map(str, commonest(site.rows or site.above or table.rows)))
        text = f"your leaf says {node.label}, and should say {right}"
    return printable(f"{site.place}, {text}")


def _leaf(special: str | None) -> str:
    return f"a special leaf of type {special!r}" if special else "an ordinary leaf"

"""The outcomes of the laws, as text and as JSON data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.common.text import plural, printable
from grader.report import text, wording
from grader.report.data import table_data
from grader.staff.properties.search import Outcome
from grader.staff.properties.whole_class import Result


def file_lines(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Every law, with the example that breaks it."""
    for outcome in outcomes:
        yield _headline(outcome)
        if outcome.table:
            yield from ("", *text.grid(outcome.table))
            for paragraph in (*wording.unseen(outcome.table), outcome.message):
                yield from text.wrap(paragraph)
            yield ""
    held = sum(outcome.status == "held" for outcome in outcomes)
    yield from ("", f"{held} of {len(outcomes)} laws held.")


def class_lines(results: Sequence[Result]) -> Iterator[str]:
    """Each student for whom some law did not hold, and then how many broke each law."""
    for result in results:
        if not result.all_held:
            yield from (printable(result.student), *_student_lines(result), "")
    outcomes = [outcome for result in results for outcome in result.outcomes]
    broken = Counter(outcome.law for outcome in outcomes if outcome.status == "broken")
    if broken:
        yield "Broken by   Law"
        yield from (f"{count:>9}   {law}" for law, count in broken.most_common())
        yield ""
    good = sum(result.all_held for result in results)
    yield f"Every law held for {good} of {plural(len(results), 'student')}."


def _student_lines(result: Result) -> Iterator[str]:
    if result.no_file:
        yield printable(f"  {result.no_file.status}: {result.no_file.reason}")
    for outcome in result.outcomes:
        if outcome.status == "broken":
            yield f"  {_headline(outcome)}"
    if unwritten := sum(outcome.status == "not written" for outcome in result.outcomes):
        yield f"  not written: the functions for {plural(unwritten, 'law')}"


def _headline(outcome: Outcome) -> str:
    mistake = f"  [{outcome.mistake.id}]" if outcome.mistake else ""
    return f"{outcome.status:<12}{outcome.law}{mistake}"


def outcome_data(outcome: Outcome) -> dict[str, object]:
    """One law, for JSON."""
    return {
        "law": outcome.law,
        "status": outcome.status,
        "message": outcome.message,
        "counterexample": outcome.table and table_data(outcome.table),
        "mistake": outcome.mistake and outcome.mistake.id,
    }


def result_data(result: Result) -> dict[str, object]:
    """One student, for JSON."""
    return {
        "student": result.student,
        "status": result.no_file.status if result.no_file else "checked",
        "reason": result.no_file.reason if result.no_file else "",
        "laws": list(map(outcome_data, result.outcomes)),
    }

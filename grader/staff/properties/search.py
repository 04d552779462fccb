"""Trying each law on a submission, and shrinking the question that breaks it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from grader.engine.questions import Question
from grader.engine.results import Mistake
from grader.rules.tables import Table
from grader.staff.properties.laws import Law
from grader.staff.properties.submission import Broken, Halted, Submission, Unwritten


class Outcome(NamedTuple):
    """How one law fared, with the smallest table found that breaks it."""

    law: str
    status: Literal["held", "broken", "not written"]
    message: str = ""
    table: Table | None = None
    function: str = ""  # the student's function that broke it
    mistake: Mistake | None = None  # where the grader can name it


def try_laws(code: Submission, laws: Iterable[Law]) -> Iterator[Outcome]:
    """Each law in turn. One that is only about the bonus waits until that is claimed."""
    for law in laws:
        questions = [*law.questions, *(law.bonus_questions if code.claims_bonus else ())]
        if questions:
            yield _try(law, code, questions)


def _breach(law: Law, code: Submission, question: Question) -> Broken | None:
    try:
        law.check(code, question)
    except Broken as broken:
        return broken
    return None


def _try(law: Law, code: Submission, questions: list[Question]) -> Outcome:
    for question in questions:
        breach = _breach(law, code, question)
        if isinstance(breach, Unwritten):
            return Outcome(law.name, "not written", str(breach))
        if isinstance(breach, Halted):
            return Outcome(law.name, "broken", str(breach), question.table, question.function)
        if breach:
            return _shrunk(law, code, question, str(breach))
    return Outcome(law.name, "held")


def _shrunk(law: Law, code: Submission, question: Question, message: str) -> Outcome:
    messages = {question: message}

    def fails(smaller: Question) -> bool:
        breach = _breach(law, code, smaller)
        if type(breach) is Broken:
            messages[smaller] = str(breach)
        return smaller in messages

    smallest = question.shrink(fails)
    message = messages.get(smallest, message)
    return Outcome(law.name, "broken", message, smallest.table, question.function)

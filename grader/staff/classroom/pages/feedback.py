"""What a student is told: their one grade, the way to it, and what to do next."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from grader.common.sheets import show_number
from grader.common.text import plural
from grader.engine.results import BONUS, Report
from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.grade import Grade, Result, Status
from grader.staff.classroom.grades.scoring import Score, added_points
from grader.staff.classroom.store.database import Store

WHEN = "%Y-%m-%d %H:%M %Z"
MAX_COMPARED_LINES = 3000  # comparing takes quadratic time
SEND_IT = "Send your TA {file}, as a plain file or in a zip, and ask for a regrade."
TIME_UNKNOWN = "If it was late, a penalty will follow. You need do nothing."
BEING_MARKED = "The staff have yet to finish the marks that they give by hand. You need do nothing."
WHAT_NEXT: dict[Status, str] = {
    "no submission": "We found no work of yours. If you did hand in, or your team did, tell your "
    "TA when and where, and send them {file}.",
    "no usable file": SEND_IT,
    "archive refused": SEND_IT,
    "several files": "Tell your TA which of the files to grade.",
    "grader fault": "The grader failed on your file, which is not your fault. The staff will grade "
    "it again, and you need do nothing.",
    "unmarked": BEING_MARKED,
    "marks differ": BEING_MARKED,
    "time unknown": f"The staff have yet to check when you handed in. {TIME_UNKNOWN}",
    "late, time unknown": "Your work is marked late, and the staff have yet to apply the penalty. "
    "You need do nothing.",
}


class Step(NamedTuple):
    """One line on the way from the code's points to the grade."""

    label: str
    points: str


class Feedback(NamedTuple):
    """The top of a student's page. The report goes below it."""

    name: str
    headline: str
    advice: tuple[str, ...] = ()  # why there is no final grade, and what to do
    steps: tuple[Step, ...] = ()
    comments: tuple[str, ...] = ()  # from the staff
    notes: tuple[str, ...] = ()
    difference: tuple[str, ...] = ()  # from the file handed in to the staff's copy


def feedback_for(grade: Grade, store: Store) -> Feedback:
    """It holds nothing that is only for the staff, such as a flag or a fault's message."""
    steps = None if grade.status == "grader fault" else grade.steps
    explained = _reasons_in_steps(grade, steps)
    return Feedback(
        name=grade.student.name,
        headline=headline(grade),
        advice=_advice(grade),
        steps=_steps(grade, steps) if steps else (),
        comments=tuple(one.reason for one in grade.adjustments if one.reason not in explained),
        notes=_notes(grade),
        difference=_difference(grade, store),
    )


def team_feedback(members: Sequence[Feedback], team: str) -> Feedback:
    """The one page that a platform gives a whole team. It shows only what all members share."""
    first = members[0]._replace(name=team)
    if all(member._replace(name=team) == first for member in members):
        return first
    comments = [one for one in first.comments if all(one in other.comments for other in members)]
    if all(member.headline == first.headline and member.steps == first.steps for member in members):
        return first._replace(comments=tuple(comments))
    return Feedback(
        name=team,
        headline="See the gradebook for your own grade",
        advice=("Adjustments or deadlines differ in your team, so this page shows only the code.",),
        comments=tuple(comments),
        notes=first.notes,
    )


def shown_report(grade: Grade, store: Store) -> Report | None:
    """The student's report, with the present weights and without the staff's secrets."""
    if grade.result is None or grade.fault or isinstance(grade.work, NoChoice):
        return None
    report = store.report(grade.work.report_key)
    return report.with_points(grade.course.rubric.points).for_student()


def headline(grade: Grade) -> str:
    """The grade as the gradebook holds it."""
    row = grade.student.row
    if row and row.closed == "excused":
        return "Excused"
    if grade.scaled is None or grade.status == "grader fault":
        return "Not graded"
    is_held_back = row is not None and grade.entered is None
    lead = "Final score" if grade.is_final and not is_held_back else "Not final"
    return f"{lead}: {show_number(grade.scaled)}/{grade.course.scale.out_of:g}"


def short_comment(grade: Grade) -> str:
    """The score and the first thing to fix, for the gradebook's comments column."""
    sentences = [f"{headline(grade)}."]
    if grade.result and grade.result.first_to_fix:
        sentences.append(f"Fix this first: {grade.result.first_to_fix}")
    elif grade.result:
        sentences.append("Every check that was graded passed.")
    for group, mark in grade.marks.points.items():
        if grade.marks_count:
            sentences.append(f"{group}: {mark:g}/{grade.course.rubric.manual[group]:g}.")
    if grade.lateness.days and grade.steps and not grade.steps.is_set:
        sentences.append(f"{plural(grade.lateness.days, 'day')} late.")
    for adjustment in grade.adjustments:
        points = f" ({adjustment.points:+g})" if adjustment.points else ""
        sentences.append(f"From the staff{points}: {adjustment.reason.rstrip('.')}.")
    return " ".join(sentences)


def _advice(grade: Grade) -> tuple[str, ...]:
    row = grade.student.row
    if row and row.closed == "excused":
        return ("You are excused from this homework, so the points below do not count.",)
    advice = []
    if isinstance(grade.work, NoChoice) and grade.status not in ("graded", "no submission"):
        advice.append(grade.work.reason)
    if grade.status in WHAT_NEXT:
        advice.append(WHAT_NEXT[grade.status].format(file=grade.course.rubric.homework.file))
    elif row and grade.entered is None:
        advice.append(
            "Your grade is locked in the gradebook, so this one is not in it. Ask your TA."
        )
    return tuple(advice)


def _reasons_in_steps(grade: Grade, score: Score | None) -> list[str]:
    if score is None:
        return []
    if score.is_set:
        return [one.reason for one in grade.adjustments if one.score is not None]
    return [one.reason for one in grade.adjustments if one.points]


def _steps(grade: Grade, score: Score) -> tuple[Step, ...]:
    steps = _code_steps(grade.result) if grade.result else []
    if score.is_set:
        (reason,) = _reasons_in_steps(grade, score)
        steps.append(Step(f"Set by the staff: {reason}", show_number(score.charged)))
    else:
        steps += _steps_by_hand(grade)
        for adjustment in grade.adjustments:
            if adjustment.points:
                steps.append(
                    Step(f"From the staff: {adjustment.reason}", f"{adjustment.points:+g}")
                )
        steps += _lateness_steps(grade, score)
        has_losses = grade.lateness.days or added_points(grade.adjustments) < 0
        if score.charged == 0 and has_losses and not grade.lateness.refused:
            steps.append(Step("A score is never below", "0"))
    if score.value < score.charged:
        steps.append(Step("Capped at the course's maximum", show_number(score.value)))
    scale = grade.course.scale
    if scale.factor != 1:
        label = (
            f"{show_number(score.value)} out of {scale.full_marks:g}, scaled to {scale.out_of:g}"
        )
        steps.append(Step(label, show_number(scale.scaled(score.value))))
    if scale.grade(score.value) < scale.scaled(score.value):
        steps.append(Step("Capped at the gradebook's maximum", f"{scale.out_of:g}"))
    return tuple(steps)


def _code_steps(result: Result) -> list[Step]:
    bonus = result.groups[BONUS].points
    steps = [Step("Your code, without the bonus", show_number(result.score - bonus))]
    if bonus:
        steps.append(Step("Bonus", f"{bonus:+g}"))
    return steps


def _steps_by_hand(grade: Grade) -> list[Step]:
    steps = []
    for group, worth in grade.course.rubric.manual.items():
        mark = grade.marks.points.get(group)
        points = "not yet" if mark is None else f"{mark:+g}"
        if mark is not None or grade.marks_count:
            steps.append(Step(f"{group}, by hand, of {worth:g}", points))
    return steps


def _lateness_steps(grade: Grade, score: Score) -> list[Step]:
    timing = grade.timing
    if timing is None or not timing.lateness.days:
        return []
    lateness = timing.lateness
    when = f"due {timing.due:{WHEN}}, handed in {timing.submitted:{WHEN}}"
    if lateness.refused:
        return [Step(f"After the final date, so refused: {when}", "0")]
    rate = f", {lateness.percent:g}% off" if lateness.percent else ""
    label = f"{plural(lateness.days, 'day')} late{rate}: {when}"
    return [Step(label, f"-{show_number(lateness.penalty(score.adjusted))}")]


def _notes(grade: Grade) -> tuple[str, ...]:
    notes = [] if isinstance(grade.work, NoChoice) else [str(note) for note in grade.work.notes]
    if grade.student.handed_in_by != "self":
        notes.append(f"the work of your team, {grade.student.team}")
    return tuple(notes)


def _difference(grade: Grade, store: Store) -> tuple[str, ...]:
    work = grade.work
    if isinstance(work, NoChoice) or not (work.is_staff_copy and work.handed_in_key):
        return ()
    own, copy = (store.text(key).splitlines() for key in (work.handed_in_key, work.source_key))
    if max(len(own), len(copy)) > MAX_COMPARED_LINES:
        return ("The files are too long to compare.",)
    return tuple(difflib.unified_diff(own, copy, "handed in", "graded", lineterm="", n=2))

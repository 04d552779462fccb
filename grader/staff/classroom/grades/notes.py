"""All that the staff should know about a grade before they upload it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from grader.common.sheets import read_number, show_number
from grader.intake.choice import NoChoice, Note
from grader.staff.classroom.grades.grade import WAITS_FOR_MARKS, Grade
from grader.staff.classroom.sheets.adjustments import Adjustment
from grader.staff.classroom.store.records import Match

NOT_FINAL = "not final, so left out of the gradebook"
VERY_ALIKE = "very like another file"
OUTDATED = "marked on work that has since changed"
MAX_NAMED = 3  # of the files that one student's is like


def notes_on(grade: Grade) -> list[Note]:
    """What the status says comes first."""
    return [
        *_on_the_status(grade),
        *_on_the_marks(grade),
        *_on_likeness(grade),
        *(() if isinstance(grade.work, NoChoice) else grade.work.notes),
        *grade.student.notes,
        *_on_the_result(grade),
        *_on_adjustments(grade),
        *_on_the_gradebook(grade),
    ]


def by_topic(grades: Iterable[Grade]) -> dict[str, list[tuple[Grade, str]]]:
    """Who needs a look, with the detail. The reasons for a missing or open score come first."""
    topics: dict[str, list[tuple[Grade, str]]] = defaultdict(list)
    for grade in grades:
        for note in notes_on(grade):
            topics[note.topic].append((grade, note.detail))

    def urgency(topic: str) -> tuple[bool, int, str]:
        first, _ = topics[topic][0]
        return topic not in (first.status, NOT_FINAL), len(topics[topic]), topic

    return {topic: topics[topic] for topic in sorted(topics, key=urgency)}


def _on_the_status(grade: Grade) -> Iterator[Note]:
    status = grade.status
    if status == "graded" or status in WAITS_FOR_MARKS:
        return
    if isinstance(grade.work, NoChoice):
        yield Note(status, grade.work.reason)
    elif grade.fault:
        earlier = " The score is from an earlier run." if grade.result else ""
        yield Note(status, grade.fault + earlier)
    elif grade.timing:
        when = f"{grade.timing.submitted:%Y-%m-%d %H:%M %Z}"
        yield Note(status, f"Handed in {when}, after the final date.")
    else:
        yield Note(status, "No penalty was applied. Give the time with --times.")


def _on_the_marks(grade: Grade) -> Iterator[Note]:
    marks = grade.marks
    if isinstance(grade.work, NoChoice) and marks.points and grade.score is None:
        yield Note("marks by hand have no effect", "There is no score to add them to.")
    if not grade.marks_count:
        return
    if marks.disputes:
        disputes = [f"{column} is {given}" for column, given in marks.disputes.items()]
        yield Note("marks differ", "; ".join(disputes))
    if grade.unmarked:
        yield Note("unmarked", ", ".join(grade.unmarked))
    if marks.outdated:
        yield Note(OUTDATED, ", ".join(marks.outdated))


def _on_likeness(grade: Grade) -> Iterator[Note]:
    """One note, however large the ring."""
    alike = [f"{one.name} ({how_alike(one)})" for one in grade.matches if one.stands_out]
    if len(alike) > MAX_NAMED:
        alike[MAX_NAMED:] = ["and others"]
    if alike:
        yield Note(VERY_ALIKE, "; ".join(alike))


def how_alike(match: Match) -> str:
    """In a few words."""
    return "the same text" if match.same_text else f"{match.similarity:.0%} alike"


def _on_the_result(grade: Grade) -> Iterator[Note]:
    result = grade.result
    if result is None:
        return
    for flag in result.flags:
        yield Note(flag.id, flag.reason)
    if result.stalled:
        yield Note("was stopped or crashed, even when graded alone", result.main_mistake)
    if not result.score:
        yield Note("earned nothing", result.main_mistake)


def _on_adjustments(grade: Grade) -> Iterator[Note]:
    for adjustment in grade.adjustments:
        if why := _why_no_effect(grade, adjustment):
            yield Note("adjustment has no effect", f'"{adjustment.reason}": {why}')


def _why_no_effect(grade: Grade, adjustment: Adjustment) -> str:
    """Empty if it has one. A comment always has: the student reads it."""
    work = grade.work
    if adjustment.file and isinstance(work, NoChoice):
        return "its file cannot be graded."
    if adjustment.file and not isinstance(work, NoChoice) and work.handed_in_key == work.source_key:
        return "its file is the one that would be graded anyway."
    if adjustment.points is None and adjustment.score is None:
        return ""
    if grade.score is None:
        return "there is no score to adjust."
    without = grade._replace(adjustments=[one for one in grade.adjustments if one != adjustment])
    is_same = (without.scaled, without.is_final) == (grade.scaled, grade.is_final)
    is_only_a_file = bool(adjustment.file) and adjustment.points == 0
    return "the grade is the same without it." if is_same and not is_only_a_file else ""


def _on_the_gradebook(grade: Grade) -> Iterator[Note]:
    row, scale, score = grade.student.row, grade.course.scale, grade.score
    if grade.course.book is None:
        return
    if row is None:
        yield Note("matched to no row of the gradebook")
        return
    if row.closed:
        earned = "" if grade.scaled is None else f"earned {show_number(grade.scaled)}"
        yield Note(f"{row.closed} in the gradebook, and left so", earned)
        return
    if score is not None and not grade.is_final and grade.status not in WAITS_FOR_MARKS:
        yield Note(NOT_FINAL)
    if score is None or grade.entered is None:
        if row.grade:
            yield Note("keeps an earlier grade in the gradebook", row.grade)
        return
    uncapped = show_number(scale.scaled(score))
    if scale.scaled(score) > grade.entered:
        topic = f"capped at {scale.out_of:g} in the gradebook, as Moodle skips a higher grade"
        yield Note(topic, f"earned {uncapped}")
    elif grade.course.book.maximum and grade.entered > scale.out_of:
        topic = f"above {scale.out_of:g} in the gradebook, which Canvas takes as extra credit"
        yield Note(topic, uncapped)
    if row.grade and read_number(row.grade) != grade.entered:
        yield Note(
            "replaces a grade in the gradebook", f"{row.grade} to {show_number(grade.entered)}"
        )
    if row.is_draft:
        yield Note("only a draft in Moodle")

"""The steps of one run, in order."""

from __future__ import annotations

import secrets
from argparse import Namespace
from collections.abc import Mapping, Sequence

from grader.common.text import printable
from grader.engine.rubric import Rubric, load_rubric
from grader.intake.choice import NoChoice, expected_for
from grader.staff.classroom.download.splitting import open_download
from grader.staff.classroom.grades.grade import Course, Grade, result_of
from grader.staff.classroom.grades.outcome import Outcome
from grader.staff.classroom.grades.scale import scale_for
from grader.staff.classroom.grading.batch import Batch, grade_class
from grader.staff.classroom.grading.jobs import fingerprint
from grader.staff.classroom.grading.picking import Picker
from grader.staff.classroom.grading.pool import Pool
from grader.staff.classroom.output.results import write_results
from grader.staff.classroom.output.terminal import print_outcome
from grader.staff.classroom.people.enrolling import enrol
from grader.staff.classroom.people.student import Student
from grader.staff.classroom.people.teams import read_teams
from grader.staff.classroom.sheets.adjustments import Adjustment, read_adjustments
from grader.staff.classroom.sheets.dates import TimeReader
from grader.staff.classroom.sheets.times import Timing, time_class
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.options import recall, remember
from grader.staff.platforms.reading import read_gradebook


def run_class(args: Namespace, store: Store, confined: bool) -> Outcome:
    """Every file of the TA's is read before anything is graded, so a slip is refused at once."""
    inputs = recall(args, store.options())
    for option in inputs.repeated:
        print(printable(f"As before: {option}"))
    rubric = load_rubric(inputs.path("rubric"))
    book_path, teams_path = inputs.path("gradebook"), inputs.path("teams")
    book = read_gradebook(book_path, inputs.column) if book_path else None
    teams = read_teams(teams_path) if teams_path else None

    own_files = [args.out, *(file.path for file in inputs.files)]
    with open_download(args.download, own_files, book) as download:
        roster = enrol(download.submissions, book, teams)
        most = sum(rubric.points.values())
        adjustments = read_adjustments(inputs.all_of("adjustments"), roster, most)
        reader = TimeReader(rubric.late, store.fact("dates", dict[str, str], {}))
        timings, notices = time_class(roster, reader, book, inputs.path("times"))
        store.save_fact("dates", reader.known)
        seed = _choose_seed(args.seed, store.seed(), rubric)
        remember(inputs, seed, args, store)

        expected = expected_for(rubric.homework)
        picker = Picker(expected, fingerprint(rubric, seed, confined), store)
        with Pool(rubric, seed) as pool:
            batch = grade_class(roster.students, adjustments, picker, pool, args.jobs)

    if args.seed is None and rubric.seed not in (None, seed):
        notices.append("The folder's seed was kept, not the rubric's. Give --seed to change it.")
    if download.strays:
        notices.append(f"Not taken for any student's: {', '.join(download.strays)}.")
    if book and any(
        one.owner.platform == "Canvas" and not one.owner.id for one in download.submissions
    ):
        notices.append(
            "Canvas's anonymous download names nobody in the gradebook. Enter the scores from "
            "grades.csv in SpeedGrader, or download again once the names are shown."
        )
    if not confined:
        notices.append("Students' code ran unconfined.")

    course = Course(rubric, book, scale_for(rubric, book))
    grades = derive_grades(course, roster.students, batch, adjustments, timings, store)
    outcome = write_results(args.out, store, course, seed, grades, notices)
    print_outcome(outcome, batch.newly_graded, args.out)
    return outcome


def _choose_seed(given: int | None, stored: int | None, rubric: Rubric) -> int:
    for seed in (given, stored, rubric.seed):
        if seed is not None:
            return seed
    return secrets.randbelow(10**15)


def derive_grades(
    course: Course,
    students: Sequence[Student],
    batch: Batch,
    adjustments: Mapping[str, Sequence[Adjustment]],
    timings: Mapping[str, Timing],
    store: Store,
) -> list[Grade]:
    """Each student's grade, from their stored report and the rubric's present weights."""
    grades = []
    for student in students:
        work, result = batch.works[student.key], None
        if not isinstance(work, NoChoice) and store.has_report(work.report_key):
            result = result_of(store.report(work.report_key).with_points(course.rubric.points))
        grade = Grade(
            course=course,
            student=student,
            work=work,
            result=result,
            fault=batch.faults.get(student.key, ""),
            adjustments=adjustments.get(student.name, ()),
            timing=timings.get(student.name),
        )
        grades.append(grade)
    return grades

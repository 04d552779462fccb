"""The steps of one run, in order."""

from __future__ import annotations

import secrets
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from grader.common.text import printable
from grader.engine.rubric import Rubric, load_rubric
from grader.intake.choice import NoChoice, expected_for
from grader.staff.classroom.download.splitting import open_download
from grader.staff.classroom.grades.deriving import note_new_marks
from grader.staff.classroom.grades.outcome import Outcome
from grader.staff.classroom.grading.batch import grade_class
from grader.staff.classroom.grading.jobs import fingerprint
from grader.staff.classroom.grading.picking import Picker, usual_file
from grader.staff.classroom.grading.pool import Pool
from grader.staff.classroom.likeness.against import read_against
from grader.staff.classroom.likeness.comparing import compare_class
from grader.staff.classroom.marks.folder import MarksFolder
from grader.staff.classroom.output.results import write_results
from grader.staff.classroom.output.terminal import print_outcome
from grader.staff.classroom.people.enrolling import enrol
from grader.staff.classroom.people.student import Student
from grader.staff.classroom.people.teams import read_teams
from grader.staff.classroom.sheets.adjustments import read_adjustments
from grader.staff.classroom.sheets.dates import TimeReader
from grader.staff.classroom.sheets.times import time_class
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.graded_class import GradedClass, GradedStudent, terms_of
from grader.staff.classroom.store.options import recall, remember
from grader.staff.platforms.reading import read_gradebook


def run_class(args: Namespace, store: Store, confined: bool) -> Outcome:
    """Every file of the TA's is read before anything is graded, so a slip is refused at once."""
    inputs = recall(args, store.options())
    for option in inputs.repeated:
        print(printable(f"As before: {option}"))
    book_path, teams_path = inputs.path("gradebook"), inputs.path("teams")
    book = read_gradebook(book_path, inputs.column) if book_path else None
    teams = read_teams(teams_path) if teams_path else None

    own_files = [args.out, *(file.path for file in inputs.files), *map(Path, args.against)]
    with open_download(args.download, own_files, book) as download:
        rubric = load_rubric(inputs.path("rubric"), usual_file(download.submissions))
        roster = enrol(download.submissions, book, teams)
        adjustments = read_adjustments(inputs.all_of("adjustments"), roster, rubric.most)
        marks = MarksFolder(args.out, roster, rubric)
        reader = TimeReader(rubric.late, store.fact("dates", dict[str, str], {}))
        timings, notices = time_class(roster, reader, book, inputs.path("times"))
        store.save_fact("dates", reader.known)
        expected = expected_for(rubric.homework)
        against = read_against(args.against, expected, store)
        seed = _choose_seed(args.seed, store.seed(), rubric)
        remember(inputs, seed, args, store)
        # Marks typed since the last run were made on the work that it left, not on this download.
        note_new_marks(marks, store.works(), store)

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

    matches = compare_class(
        roster.students, batch.works, against, rubric.homework, store, args.jobs
    )
    students = tuple(
        GradedStudent(
            student=_without_files(student),
            work=batch.works[student.key],
            fault=batch.faults.get(student.key, ""),
            adjustments=tuple(adjustments.get(student.name, ())),
            timing=timings.get(student.name),
            matches=matches.get(student.name, ()),
        )
        for student in roster.students
    )
    _note_arrivals(students, store)
    graded = GradedClass(terms_of(rubric), book, seed, students, tuple(notices))
    store.save_fact("class", graded)
    outcome = write_results(args.out, store, graded, marks, args.jobs)
    print_outcome(outcome, batch.newly_graded, args.out)
    return outcome


def _choose_seed(given: int | None, stored: int | None, rubric: Rubric) -> int:
    for seed in (given, stored, rubric.seed):
        if seed is not None:
            return seed
    return secrets.randbelow(10**15)


def _without_files(student: Student) -> Student:
    if student.submission is None:
        return student
    return student._replace(submission=student.submission._replace(entries=(), earlier=()))


def _note_arrivals(students: Sequence[GradedStudent], store: Store) -> None:
    present = [one.student.key for one in students if not isinstance(one.work, NoChoice)]
    store.save_fact("arrivals", list(dict.fromkeys([*store.arrivals(), *present])))

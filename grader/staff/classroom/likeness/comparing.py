"""Each student's closest file. Nothing is parsed or ranked twice."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from grader.common.progress import progress
from grader.engine.homework import Homework
from grader.engine.source import read_source
from grader.intake.choice import NoChoice
from grader.staff.classroom.people.student import Student
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.database import Store, digest
from grader.staff.classroom.store.records import Match, Work
from grader.staff.copies.fingerprints import Fingerprint, Starter, fingerprint
from grader.staff.copies.ranking import Pair, rank
from grader.staff.processes import map_quick_work

MODEL_ANSWER = "the model answer"
MAX_MATCHES = 6  # for one student; a ring can be as large as the class
Matches = dict[str, tuple[Match, ...]]


def compare_class(
    students: Sequence[Student],
    works: Mapping[str, Work | NoChoice],
    against: Mapping[str, str],
    homework: Homework,
    store: Store,
    jobs: int,
) -> Matches:
    """By the student's name: the closest file, then any others that stand out."""
    starter = Starter(read_source(homework.starter))
    extras = {MODEL_ANSWER: store.save_text(read_source(homework.model_answer)), **against}
    # A team's file is compared once, under its first member's name, or it would match itself.
    authors: dict[tuple[str, str], list[Student]] = defaultdict(list)
    for student in students:
        work = works[student.key]
        if isinstance(work, Work):
            authors[student.team or student.key, work.source_key].append(student)
    sources = {members[0].name: key for (_, key), members in authors.items()}
    pages = {one.name: layout.staff_page_path(one.name, one.key) for one in students}

    inputs = digest(repr((starter.version, sources, extras, pages)))
    if store.fact("compared", str, "") != inputs:
        prints = _fingerprints({*sources.values(), *extras.values()}, starter, store, jobs)
        found = _matches(sources, extras, pages, prints)
        with store.together():
            store.save_fact("matches", found)
            store.save_fact("compared", inputs)
    matches = store.fact("matches", Matches, {})
    return {one.name: matches.get(team[0].name, ()) for team in authors.values() for one in team}


def _matches(
    sources: Mapping[str, str],
    extras: Mapping[str, str],
    pages: Mapping[str, str],
    prints: Mapping[str, Fingerprint],
) -> Matches:
    ranking = rank(
        {name: prints[key] for name, key in sources.items()},
        {name: prints[key] for name, key in extras.items()},
    )

    def match(pair: Pair, other: str) -> Match:
        return Match(
            name=other,
            similarity=round(pair.similarity, 3),
            source_key=extras[other] if pair.other_is_extra else sources[other],
            page="" if pair.other_is_extra else pages[other],
            same_text=pair.same_text,
            stands_out=pair.stands_out,
        )

    found = {pair.student: [match(pair, pair.other)] for pair in ranking.closest}
    for pair in ranking.standing_out:
        found[pair.student].append(match(pair, pair.other))
        if not pair.other_is_extra:
            found[pair.other].append(match(pair, pair.student))
    return {name: tuple(dict.fromkeys(matches))[:MAX_MATCHES] for name, matches in found.items()}


def _fingerprints(
    keys: set[str], starter: Starter, store: Store, jobs: int
) -> dict[str, Fingerprint]:
    missing = Fingerprint("", "not Python", "", "")
    prints = {key: store.fact(f"fingerprint {key}", Fingerprint, missing) for key in keys}
    stale = [key for key in keys if prints[key].version != starter.version]
    made = map_quick_work(
        partial(fingerprint, starter=starter), map(store.text, stale), len(stale), jobs
    )
    with progress("Comparing") as tick, store.together():
        for done, (key, new) in enumerate(zip(stale, made, strict=True)):
            tick(done / len(stale))
            prints[key] = new
            store.save_fact(f"fingerprint {key}", new)
    return prints

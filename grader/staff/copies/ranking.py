"""Each student's closest file, and the pairs that stand out from the class."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median

from grader.staff.copies.fingerprints import Fingerprint
from grader.staff.copies.search import File, Index, Similarity

# How alike honest work is here is read from each student's fifth closest classmate: the closer
# ones may be copies.
USUAL_RANK = 5
# The threshold lies this far from the usual similarity towards 1.
SHARE_OF_THE_WAY = 0.6
MAX_THRESHOLD = 0.9
# With less work than this, two honest students can write the same. A solution has about 280.
MIN_SHAPES = 100
MIN_SHAPES_OF_SAME_TEXT = 50


@dataclass(frozen=True)
class Pair:
    """A student and another file."""

    student: str
    other: str
    other_is_extra: bool  # if so, `other` is a key of `extras` and not a student
    similarity: float
    same_text: bool  # apart from white space
    stands_out: bool


@dataclass(frozen=True)
class Ranking:
    """The outcome for a class. Both lists have the most alike first."""

    closest: list[Pair]  # one for each student who is not in `unmatched`
    standing_out: list[Pair]  # each pair once
    unmatched: list[str]  # unreadable, no more than the starter, or like no other file at all
    usual: float  # the similarity that is usual in this class
    threshold: float  # the similarity from which a pair stands out


def rank(students: Mapping[str, Fingerprint], extras: Mapping[str, Fingerprint]) -> Ranking:
    """Compare each student with the others and with the extra files, such as the model answer."""
    if len({one.version for one in [*students.values(), *extras.values()]}) > 1:
        raise ValueError("These fingerprints have different versions. Make the old ones again.")
    student_files = _files(students, is_extra=False)
    neighbours = _neighbours(student_files, _files(extras, is_extra=True))

    worked = [file for file in student_files if len(file.shapes) >= MIN_SHAPES]
    usual = median([_usual_similarity(neighbours[file]) for file in worked] or [0.0])
    threshold = min(usual + SHARE_OF_THE_WAY * (1 - usual), MAX_THRESHOLD)
    half_a_solution = median([len(file.shapes) for file in worked] or [0]) / 2
    enough_shapes = max(MIN_SHAPES, half_a_solution)

    closest = []
    standing_out: dict[frozenset[File], Pair] = {}
    for file in student_files:
        pairs = []
        for other, similarity in neighbours[file].items():
            same_text = file.text_digest == other.text_digest
            needed = MIN_SHAPES_OF_SAME_TEXT if same_text else enough_shapes
            smaller = min(len(file.shapes), len(other.shapes))
            stands_out = similarity >= threshold and smaller >= needed
            pair = Pair(file.name, other.name, other.is_extra, similarity, same_text, stands_out)
            pairs.append(pair)
            if stands_out:
                standing_out.setdefault(frozenset([file, other]), pair)
        if pairs:
            closest.append(min(pairs, key=_most_alike_first))

    return Ranking(
        closest=sorted(closest, key=_most_alike_first),
        standing_out=sorted(standing_out.values(), key=_most_alike_first),
        unmatched=sorted(students.keys() - {pair.student for pair in closest}),
        usual=usual,
        threshold=threshold,
    )


def _files(fingerprints: Mapping[str, Fingerprint], is_extra: bool) -> list[File]:
    """The files that have something to compare, in an order that the caller's does not affect."""
    files = []
    for name, fingerprint in sorted(fingerprints.items()):
        shapes = fingerprint.shapes()
        if shapes:
            files.append(File(name, is_extra, fingerprint.text_digest, shapes))
    return files


def _neighbours(students: list[File], extras: list[File]) -> dict[File, dict[File, float]]:
    """For each student, the similarity to each of the closest files."""
    similarity = Similarity(students + extras)
    # Two indexes, so that a ring of students cannot crowd out the extra file that they copied.
    student_index, extra_index = Index(students), Index(extras)
    neighbours: dict[File, dict[File, float]] = {file: {} for file in students}
    for file in students:
        for other in student_index.candidates(file) | extra_index.candidates(file):
            if other not in neighbours[file]:
                neighbours[file][other] = similarity.between(file, other)
                if not other.is_extra:
                    neighbours[other][file] = neighbours[file][other]
    return neighbours


def _usual_similarity(neighbours: dict[File, float]) -> float:
    classmates = [value for other, value in neighbours.items() if not other.is_extra]
    if len(classmates) < USUAL_RANK:
        return 0.0
    return sorted(classmates)[-USUAL_RANK]


def _most_alike_first(pair: Pair) -> tuple[float, bool, bool, str, str]:
    return -pair.similarity, not pair.same_text, not pair.other_is_extra, pair.student, pair.other

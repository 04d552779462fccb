"""Finding a file's closest files without comparing every pair."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import log

CANDIDATES = 10
MAX_VOTES = 2_000


@dataclass(frozen=True, eq=False)
class File:
    """A student's file, or an extra one such as the model answer."""

    name: str
    is_extra: bool
    text_digest: str
    shapes: frozenset[int]


class Similarity:
    """The share of two files' shapes that both have. A shape counts more the rarer it is."""

    def __init__(self, files: Sequence[File]) -> None:
        counts = Counter(chain.from_iterable(file.shapes for file in files))
        # Whole numbers add up alike in any order. A shape in one file counts as one in two, or
        # whatever a disguise adds would outweigh what it copies.
        by_count = [round(100 * log(1 + len(files) / max(n, 2))) for n in range(len(files) + 1)]
        self._weights = {shape: by_count[count] for shape, count in counts.items()}
        self._totals = {file: self._weigh(file.shapes) for file in files}

    def between(self, one: File, other: File) -> float:
        """From 0, for nothing in common, to 1, for the same shapes."""
        shared = self._weigh(one.shapes & other.shapes)
        return shared / (self._totals[one] + self._totals[other] - shared)

    def _weigh(self, shapes: frozenset[int]) -> int:
        return sum(map(self._weights.__getitem__, shapes))


class Index:
    """The files that have each shape."""

    def __init__(self, files: Sequence[File]) -> None:
        self._with_shape: dict[int, list[File]] = defaultdict(list)
        self._with_text: dict[str, list[File]] = defaultdict(list)
        for file in files:
            self._with_text[file.text_digest].append(file)
            for shape in file.shapes:
                self._with_shape[shape].append(file)

    def candidates(self, file: File) -> set[File]:
        """The few files that share most of this file's rarest shapes, and those with its text."""
        holders = [self._with_shape[shape] for shape in file.shapes if shape in self._with_shape]
        votes: list[File] = []
        for files in sorted(holders, key=len):
            votes += files
            if len(votes) > MAX_VOTES:
                break
        found = {other for other, _ in Counter(votes).most_common(CANDIDATES + 1)}
        found.update(self._with_text.get(file.text_digest, [])[:CANDIDATES])
        return found - {file}

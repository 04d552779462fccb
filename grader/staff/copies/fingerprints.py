"""What is kept of a source, so that comparing it again needs no parsing."""

from __future__ import annotations

import sys
from array import array
from base64 import b64decode, b64encode
from dataclasses import dataclass
from hashlib import sha256

from grader.staff.copies.shapes import Coverage, defined_names, find_shapes

# Raise it whenever the same source would give other shapes.
FORMAT = 2


@dataclass(frozen=True)
class Fingerprint:
    """One source, less the starter. Every field is text, ready for JSON."""

    version: str  # a stored fingerprint is good while this equals `Starter.version`
    coverage: Coverage
    text_digest: str  # equal for files that differ only in white space
    packed_shapes: str

    def shapes(self) -> frozenset[int]:
        """The shapes that the starter lacks."""
        return frozenset(array("I", b64decode(self.packed_shapes)))


class Starter:
    """The code that everyone was given. Its shapes are no evidence of copying."""

    def __init__(self, source: str) -> None:
        self.names = defined_names(source)
        self.shapes = frozenset(find_shapes(source, self.names).shapes)
        # Another Python may parse or hash in another way.
        python = f"{sys.implementation.cache_tag}-{sys.hash_info.width}-{sys.byteorder}"
        self.version = f"{FORMAT}-{python}-{_digest(source)}"


def fingerprint(source: str, starter: Starter) -> Fingerprint:
    """The fingerprint of any text. Its `coverage` says how much of it could be read."""
    found = find_shapes(source, starter.names)
    own = array("I", sorted(set(found.shapes) - starter.shapes))
    return Fingerprint(starter.version, found.coverage, _digest(source), b64encode(own).decode())


def _digest(source: str) -> str:
    text = "".join(source.removeprefix("\ufeff").split())
    return sha256(text.encode(errors="replace")).hexdigest()[:16]

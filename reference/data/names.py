"""Names and values, as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

from grader.common.errors import Refusal
from grader.common.spelling import folded
from grader.common.text import clip


def name_key(name: object) -> str:
    """The same for `Petal Width`, `petal_width` and `petal-width`."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFC", str(name))).casefold()


def value_key(value: object) -> str:
    """The same for the ways in which people type one value: `Very high`, `very  high.`"""
    text = folded(str(value))
    if text.endswith(".") and text[-2:-1].isalpha():
        return text[:-1]
    return text


def find_name(name: object, names: Sequence[str]) -> int | None:
    """The position of the column with this name, or else of the only one with a like name."""
    if str(name) in names:
        return names.index(str(name))
    key = name_key(name)
    alike = [at for at, other in enumerate(names) if name_key(other) == key]
    return alike[0] if len(alike) == 1 else None


def position(name: object, names: Sequence[str], asker: str) -> int:
    """As `find_name`, or a refusal that starts with the option or file that is at fault."""
    at = find_name(name, names)
    if at is None:
        raise Refusal(f"{asker}: there is no column {str(name)!r} among {listing(names)}.")
    return at


def positions(wanted: Iterable[object], names: Sequence[str], asker: str) -> set[int]:
    """Each item is one name, or several with commas between them."""
    found = set()
    for item in wanted:
        is_one_name = name_key(item) in map(name_key, names)
        for name in [item] if is_one_name else str(item).split(","):
            found.add(position(name, names, asker))
    return found


def listing(values: Iterable[object]) -> str:
    """Values in quotes, for a message."""
    return clip(", ".join(map(repr, values)), 600)

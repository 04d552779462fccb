"""Names and values, as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

from grader.common.errors import Refusal
from grader.common.text import clip


def loose(name: object) -> str:
    """The same for `Petal Width`, `petal_width` and `petal-width`."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFC", str(name))).casefold()


def likeness(value: object) -> str:
    """The same for the ways in which people type one value: `Very high`, `very  high.`"""
    text = " ".join(unicodedata.normalize("NFKC", str(value)).casefold().split())
    return text[:-1] if text[-1:] == "." and text[-2:-1].isalpha() else text


def position(name: object, names: Sequence[str], asker: str) -> int:
    if str(name) in names:
        return names.index(str(name))
    alike = [place for place, other in enumerate(names) if loose(other) == loose(name)]
    if len(alike) == 1:
        return alike[0]
    raise Refusal(f"{asker}: there is no column {str(name)!r} among {listing(names)}.")


def positions(wanted: Iterable[object], names: Sequence[str], asker: str) -> set[int]:
    """Each item is one name, or several with commas between them."""
    lists = (
        [item] if loose(item) in map(loose, names) else str(item).split(",") for item in wanted
    )
    return {position(name, names, asker) for each in lists for name in each}


def listing(values: Iterable[object]) -> str:
    return clip(", ".join(map(repr, values)), 600)

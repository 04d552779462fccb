"""Finding people by any of their names."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from grader.common.spelling import folded, spellings

# A spreadsheet may have turned the id 0123 into 123, 123.0 or '0123.
SPREADSHEET_NUMBER = re.compile(r"^0*(\d+?)([.,]0+)?$")


class Directory:
    """A text is taken as written if that fits anybody, and else more and more loosely."""

    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        """`names` gives, for each person, all the texts that name them."""
        self._names = names

    @cached_property
    def _index(self) -> dict[tuple[int, str], list[str]]:
        index = defaultdict(list)
        for person, texts in self._names.items():
            for text in set(texts) - {""}:
                for looseness, forms in enumerate(_forms(text)):
                    for form in forms:
                        index[looseness, form].append(person)
        return index

    def find(self, text: str) -> list[str]:
        """Everyone whom the text may mean."""
        for looseness, forms in enumerate(_forms(text)):
            found = []
            for form in sorted(forms):
                found += self._index.get((looseness, form), [])
            if found:
                return list(dict.fromkeys(found))
        return []


def _forms(text: str) -> list[set[str]]:
    plain = SPREADSHEET_NUMBER.sub(r"\1", folded(text).lstrip("'"))
    return [{text}, {plain}, spellings(text)]

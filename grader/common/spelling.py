"""When two ways of writing a name mean the same person."""

from __future__ import annotations

import re
import unicodedata

ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f\u200d'\u2019]")
MAX_WORDS = 12


def folded(text: str) -> str:
    """The same for two spellings that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _words(text: str) -> list[str]:
    """Without case, punctuation or Latin accents."""
    plain = ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", folded(text)))
    if plain.isascii():
        return re.findall("[a-z0-9]+", plain)
    # Letters, marks and numbers. A pattern's \w would leave out the vowel marks of many scripts.
    kept = (one if unicodedata.category(one)[0] in "LMN" else " " for one in plain)
    return "".join(kept).split()


def spellings(text: str) -> set[str]:
    """The forms that "A, Student", "Student A", student_a and Canvas's astudent all share."""
    if "@" in text or not any(map(str.isalpha, text)):
        return set()
    words = _words(text)[:MAX_WORDS]
    return {"".join(words[first:] + words[:first]) for first in range(len(words))}


def same_name(one: str, other: str) -> bool:
    """Whether the two are spellings of one name."""
    return folded(one) == folded(other) or bool(spellings(one) & spellings(other))

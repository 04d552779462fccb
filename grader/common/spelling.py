"""When two ways of writing a name mean the same person."""

from __future__ import annotations

import re
import unicodedata


def folded(text: str) -> str:
    """The same for two spellings that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _words(text: str) -> list[str]:
    """Without case, punctuation or Latin accents."""
    plain = re.sub("[\u0300-\u036f\u200d'\u2019]", "", unicodedata.normalize("NFKD", folded(text)))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def spellings(text: str) -> set[str]:
    """Pop, Ana is Ana Pop, ana_pop and, in Canvas's file names, popana."""
    words = _words(text)[:12]
    if "@" in text or not any(map(str.isalpha, text)):
        return set()
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}

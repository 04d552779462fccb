"""Other people's text, made safe to show."""

import io
import sys
from collections.abc import Sequence

HARMLESS = "\u00a0\u200c\u200d\u3000"  # spaces and joiners that ordinary writing needs


def printable(text: str) -> str:
    """One line with every control character spelled out, so that a terminal obeys none."""
    if text.isprintable():
        return text
    kept = (
        c if c.isprintable() or c in HARMLESS else c.encode("unicode_escape").decode() for c in text
    )
    return "".join(kept)


def clip(text: str, length: int) -> str:
    """At most this long, with dots where it was cut."""
    return text if len(text) <= length else text[: length - 3] + "..."


def plural(count: int, noun: str) -> str:
    """As in "1 row" and "2 rows"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def tolerate_any_console() -> None:
    """Spell out what the console cannot encode, rather than crash on it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def console_shows(text: str) -> bool:
    """Whether the output's encoding has these characters."""
    return bool(text.encode(getattr(sys.stdout, "encoding", None) or "ascii", "ignore"))

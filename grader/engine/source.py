"""A submission's file, as text."""

from __future__ import annotations

import os
from importlib.util import decode_source

from grader.common.errors import Refusal

MAX_BYTES = 1_000_000


def read_source(path: str | os.PathLike[str]) -> str:
    name = os.fspath(path)
    if os.path.isdir(name):
        raise Refusal(f"{name} is a folder. Name the file in it: decision_tree_create.py.")
    try:
        with open(name, "rb") as file:
            return decode(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}. Check the path.") from None


def decode(data: bytes, name: str) -> str:
    """Decode as Python does. What Python could not read as text is refused."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"{name} is over 1 MB, and a solution takes a few kB. Is it the right file?")
    if b"\0" in data:
        raise Refusal(f"{name} is binary or UTF-16, not Python source. Save your code as UTF-8.")
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise Refusal(
            f"{name} is not text that Python reads ({error}). Save it as UTF-8."
        ) from None

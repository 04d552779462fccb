"""A submission's file, as text."""

from __future__ import annotations

import codecs
import os
from contextlib import suppress
from importlib.util import decode_source
from io import BytesIO
from tokenize import detect_encoding

from grader.common.errors import Refusal
from grader.engine.homework import ROOT

MAX_BYTES = 1_000_000
FOR_DOMAIN_NAMES = ("punycode", "idna")  # decoding a long text with these takes minutes


class NothingToGrade(Refusal):
    """What was handed in cannot be graded. Unlike a wrong rubric, that is worth a zero."""


def read_source(path: str | os.PathLike[str]) -> str:
    """The text of the file at this path. One that cannot be read is refused."""
    name = os.fspath(path)
    if os.path.isdir(name):
        raise NothingToGrade(f"{name} is a folder. Name the Python file in it.")
    try:
        with open(name, "rb") as file:
            return decode(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise cannot_read(name, error) from None


def cannot_read(name: str, error: OSError) -> NothingToGrade:
    """The refusal of a file that does not open, with the one that may have been meant."""
    meant = _file_meant(name) if isinstance(error, FileNotFoundError) else None
    remedy = f"Did you mean {meant}?" if meant else "Check the path."
    return NothingToGrade(f"Cannot read {name}: {error.strerror}. {remedy}")


def _file_meant(name: str) -> str | None:
    """A file of nearly that name: where it was looked for, or else in the homework's folder."""
    from difflib import get_close_matches  # only a refusal needs it

    typed_folder, typed = os.path.split(name)
    for folder in (typed_folder, ROOT):
        with suppress(OSError):
            files = [entry.name for entry in os.scandir(folder or os.curdir) if entry.is_file()]
            wanted = typed if os.path.splitext(typed)[1] else f"{typed}.py"
            for close in get_close_matches(wanted, files, n=1, cutoff=0.8):
                return os.path.join(folder, close)
    return None


def decode(data: bytes, name: str) -> str:
    """Decode as Python does. What Python could not read as text is refused."""
    if len(data) > MAX_BYTES:
        raise NothingToGrade(
            f"{name} is over 1 MB, and a solution takes a few kB. Is it the right file?"
        )
    try:
        encoding, _ = detect_encoding(BytesIO(data).readline)
        if codecs.lookup(encoding).name in FOR_DOMAIN_NAMES:
            raise LookupError(f"{encoding} is not an encoding for files")
        return decode_source(data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise NothingToGrade(
            f"{name} is not text that Python reads ({error}). Save it as UTF-8."
        ) from None

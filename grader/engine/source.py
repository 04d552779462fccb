"""A submission's file, as text."""

from __future__ import annotations

import codecs
import os
from importlib.util import decode_source
from io import BytesIO
from tokenize import detect_encoding

from grader.common.errors import Refusal

MAX_BYTES = 1_000_000
FOR_DOMAIN_NAMES = ("punycode", "idna")  # decoding a long text with these takes minutes


def read_source(path: str | os.PathLike[str]) -> str:
    """The text of the file at this path. One that cannot be read is refused."""
    name = os.fspath(path)
    if os.path.isdir(name):
        raise Refusal(f"{name} is a folder. Name the Python file in it.")
    try:
        with open(name, "rb") as file:
            return decode(file.read(MAX_BYTES + 1), name)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}. Check the path.") from None


def decode(data: bytes, name: str) -> str:
    """Decode as Python does. What Python could not read as text is refused."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"{name} is over 1 MB, and a solution takes a few kB. Is it the right file?")
    try:
        encoding, _ = detect_encoding(BytesIO(data).readline)
        if codecs.lookup(encoding).name in FOR_DOMAIN_NAMES:
            raise LookupError(f"{encoding} is not an encoding for files")
        return decode_source(data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise Refusal(
            f"{name} is not text that Python reads ({error}). Save it as UTF-8."
        ) from None

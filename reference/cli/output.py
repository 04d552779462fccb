"""Where a command's result goes."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterable, Mapping

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from reference.data.sources import WORKBOOKS

DATA_FILES = (".csv", ".tsv", ".tab", ".arff", *WORKBOOKS)


def protect(inputs: Iterable[str | None], outputs: Iterable[str | None]) -> None:
    """Refuse, before any work is done, to write one of the call's files over another."""
    taken = [path for path in inputs if path]
    for path in filter(None, outputs):
        if any(_same(path, other) for other in taken):
            raise Refusal(f"{path} is named twice, and would be overwritten. Choose another name.")
        # `--save data.csv`, meant as the input, must not cost anyone their data.
        if path.lower().endswith(DATA_FILES) and os.path.exists(path):
            raise Refusal(f"{path} looks like data, and would be overwritten. Choose another name.")
        taken.append(path)


def _same(one: str, other: str) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return os.path.samefile(one, other)
    return os.path.realpath(one) == os.path.realpath(other)


def write(text: str, out: str | None, document: bool = False) -> None:
    """A `document` is UTF-8 even when it is redirected on a console that is not."""
    text = text if text.endswith("\n") else text + "\n"
    if out:
        write_atomically(out, text)
        print(f"Wrote {out!r}.", file=sys.stderr)
        return
    if document and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)


def as_json(fields: Mapping[str, object]) -> str:
    """A command's result, with the version of its format."""
    return json.dumps({"format": 1, **fields})

"""Keeping the staff's files out of the folder that students get."""

from __future__ import annotations

from pathlib import Path

from grader.common.errors import Refusal

HANDOUT_MANIFEST = ".handout.json"


def refuse_inside_handout(path: Path) -> None:
    """A hand-out is known by its manifest."""
    for folder in (path.resolve(), *path.resolve().parents):
        if (folder / HANDOUT_MANIFEST).exists():
            raise Refusal(f"{path} is inside a hand-out, which students get. Give another --out.")

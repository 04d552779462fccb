"""Writing the hand-out into a folder, which may already hold a student's work."""

from __future__ import annotations

import argparse
import json
from hashlib import sha256
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.text import printable
from grader.engine.rubric import load_rubric
from grader.staff.bundle import Files
from grader.staff.handout.contents import contents
from grader.staff.leaks import HANDOUT_MANIFEST

FORMAT = 1


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m grader handout", description="Write what a student receives."
    )
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    parser.add_argument("--rubric", metavar="FILE", help="the course's points, dates and tables")
    args = parser.parse_args(argv)
    out, rubric = args.out, load_rubric(args.rubric)
    if (out / "reference").exists() or (out / "grader" / "staff").exists():
        raise Refusal(f"{out} holds the solution or staff code. Give --out a folder of its own.")
    if args.rubric and out.resolve() in Path(args.rubric).resolve().parents:
        raise Refusal(f"{out} holds the rubric, with its secrets. Give --out a folder of its own.")
    files = contents(rubric)
    for path in write(files, out):
        print(printable(f"Kept {out / path}: it has changes that are not the hand-out's."))
    for table in rubric.staff:
        if copy := next((p for p in out.rglob("*.toml") if p.stem == table.name), None):
            raise Refusal(f"{copy} is a staff-only table. Remove it before students get {out}.")
    own = {HANDOUT_MANIFEST, *(name.partition("/")[0] for name in files)}
    if others := sorted({path.name for path in out.iterdir()} - own):
        print(printable(f"Also in the folder, and not the hand-out's: {', '.join(others)}"))
    print(printable(f"The hand-out for {args.rubric or 'the default rubric'} is in {out}."))
    return 0


def write(files: Files, out: Path) -> list[str]:
    """Replace or remove only what an earlier hand-out wrote and nobody changed. Gives the rest."""
    earlier, kept = _manifest(out), []
    for name in sorted({*earlier, *files}):
        path = out / name
        present = _digest(path.read_bytes()) if path.is_file() else None
        if name in files and present == _digest(files[name]):
            continue
        if present not in (None, earlier.get(name)):
            kept.append(name)
        elif name in files:
            write_atomically(path, files[name], sync=False)
        else:  # such as a table that has since become staff-only
            path.unlink(missing_ok=True)
    digests = {name: _digest(data) for name, data in files.items()}
    write_atomically(
        out / HANDOUT_MANIFEST, json.dumps({"format": FORMAT, "files": digests}, indent=1)
    )
    return kept


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _manifest(out: Path) -> dict[str, str]:
    try:
        listed = json.loads((out / HANDOUT_MANIFEST).read_bytes())["files"].items()
        return {
            name: digest
            for name, digest in listed
            if out.resolve() in (out / name).resolve().parents
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}  # then nothing there is known to be ours

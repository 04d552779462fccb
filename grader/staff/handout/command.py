"""`python -m grader handout`: write what a student receives, as a folder or a zip."""

from __future__ import annotations

import argparse
import zipfile
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.text import printable
from grader.engine.rubric import Rubric, load_rubric
from grader.staff.bundle import zipped
from grader.staff.handout.assignment import default_template
from grader.staff.handout.contents import contents
from grader.staff.handout.folder import manifest, update
from grader.staff.leaks import HANDOUT_MANIFEST


def main(argv: list[str]) -> int:
    """Run the command, and give its exit code."""
    parser = argparse.ArgumentParser(
        prog="python -m grader handout", description="Write what a student receives."
    )
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("--out", type=Path, metavar="DIR", help="a folder, or a name ending in .zip")
    job.add_argument(
        "--write-assignment",
        type=Path,
        metavar="FILE",
        help="write only the assignment's template, for the course to reword or translate",
    )
    parser.add_argument("--rubric", metavar="FILE", help="the course's points, dates and tables")
    args = parser.parse_args(argv)
    rubric = load_rubric(args.rubric)
    if args.write_assignment:
        _write_template(args.write_assignment, rubric)
        return 0
    if args.out.suffix.lower() == ".zip" and not args.out.is_dir():
        _write_zip(args.out, rubric)
    else:
        _check_folder(args.out, args.rubric)
        _write_folder(args.out, rubric)
    print(printable(f"The hand-out for {args.rubric or 'the default rubric'} is in {args.out}."))
    return 0


def _write_template(path: Path, rubric: Rubric) -> None:
    if path.exists():
        raise Refusal(f"{path} exists, and may hold your own words. Give another name.")
    write_atomically(path, default_template(rubric).encode())
    print(printable(f"The text is in {path}. Reword it, and keep it beside the rubric."))
    print(printable(f'Put this line at the top of the rubric: assignment = "{path.name}"'))


def _write_zip(out: Path, rubric: Rubric) -> None:
    files = contents(rubric)
    if out.exists() and not _is_an_untouched_handout(out):
        raise Refusal(f"{out} exists, and holds more than a hand-out. Give --out another name.")
    write_atomically(out, zipped({**files, HANDOUT_MANIFEST: manifest(files)}))


def _is_an_untouched_handout(path: Path) -> bool:
    """A student's work, zipped with the rest of the hand-out, is not one."""
    try:
        with zipfile.ZipFile(path) as archive:
            listed = archive.read(HANDOUT_MANIFEST)
            names = [name for name in archive.namelist() if name != HANDOUT_MANIFEST]
            return listed == manifest({name: archive.read(name) for name in names})
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def _check_folder(out: Path, rubric_file: str | None) -> None:
    if out.is_file():
        raise Refusal(f"{out} is a file. Give --out a folder, or a name that ends in .zip.")
    if (out / "reference").exists() or (out / "grader" / "staff").exists():
        raise Refusal(f"{out} holds the solution or staff code. Give --out a folder of its own.")
    if rubric_file and out.resolve() in Path(rubric_file).resolve().parents:
        raise Refusal(f"{out} holds the rubric, with its secrets. Give --out a folder of its own.")


def _write_folder(out: Path, rubric: Rubric) -> None:
    files = contents(rubric)
    for name in update(out, files):
        print(printable(f"Kept {out / name}: it has changes that are not the hand-out's."))
    staff_only = {table.name for table in rubric.staff}
    for path in out.rglob("*.toml"):
        if path.stem in staff_only:
            raise Refusal(f"{path} is a staff-only table. Remove it before students get {out}.")
    own = {HANDOUT_MANIFEST, *(name.partition("/")[0] for name in files)}
    others = sorted({path.name for path in out.iterdir()} - own)
    if others:
        print(printable(f"Also in the folder, and not the hand-out's: {', '.join(others)}"))

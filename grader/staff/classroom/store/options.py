"""The options that the folder remembers, so that a regrade never drops a penalty or a change."""

from __future__ import annotations

import shlex
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.records import Options

NONE = "none"


class InputFile(NamedTuple):
    """One of the TA's files."""

    option: str
    given: Path
    path: Path  # where to read it now: in its copy, once the file itself is gone
    copy: Path | None  # the rubric has none, since it names tables beside it


class Inputs(NamedTuple):
    """The options of this run, whether given now or remembered."""

    files: list[InputFile]
    column: str
    repeated: list[str]  # those taken from the last run, in words

    def all_of(self, option: str) -> list[InputFile]:
        """The files of an option that can be given several times."""
        return [file for file in self.files if file.option == option]

    def path(self, option: str) -> Path | None:
        """Where to read the file of this option, if there is one."""
        files = self.all_of(option)
        return files[0].path if files else None


def recall(args: Namespace, before: Options) -> Inputs:
    """Each option as given now, or else as last given. Sheets of adjustments add up."""
    chosen: list[tuple[str, str, bool]] = []  # the option, its value, and whether it is given now
    for option in ("rubric", "gradebook", "times", "teams"):
        now = getattr(args, option)
        value = now or getattr(before, option)
        if value and value != NONE:
            chosen.append((option, value, bool(now)))
    for sheet in _adjustment_sheets(before.adjustments, args.adjustments):
        chosen.append(("adjustments", sheet, sheet in args.adjustments))

    files: list[InputFile] = []
    repeated = []
    for option, value, is_given_now in chosen:
        number = 1 + sum(file.option == option for file in files)
        file = InputFile(option, Path(value), Path(value), _copy(args.out, option, number))
        if not is_given_now:
            file = _found_again(file, args.out)
            gone = f" (gone, so its copy {file.path})" if file.path != file.given else ""
            repeated.append(f"--{option} {value}{gone}")
        files.append(file)

    column = args.column or ("" if args.gradebook == NONE else before.column)
    if column and not args.column:
        repeated.append(f"--column {column}")
    return Inputs(files, "" if column == NONE else column, repeated)


def _adjustment_sheets(before: tuple[str, ...], now: list[str]) -> list[str]:
    """A sheet keeps its place in the list, since that numbers its copy."""
    sheets = list(before)
    for value in now:
        if value == NONE:
            sheets.clear()
            continue
        places = [place for place, sheet in enumerate(sheets) if _is_same(Path(sheet), Path(value))]
        if places:
            sheets[places[0]] = value
        else:
            sheets.append(value)
    return sheets


def _is_same(remembered: Path, given: Path) -> bool:
    """The same file, or one that has moved with the course's folder."""
    has_moved = remembered.name == given.name and not remembered.exists()
    return has_moved or remembered.resolve() == given.resolve()


def _copy(out: Path, option: str, number: int) -> Path | None:
    if option == "rubric":
        return None
    return out / layout.COPIES / (f"{option}-{number}.csv" if number > 1 else f"{option}.csv")


def _found_again(file: InputFile, out: Path) -> InputFile:
    if file.given.exists():
        return file
    if file.copy and file.copy.exists():
        return file._replace(path=file.copy)
    raise Refusal(
        f"{out} was graded with --{file.option} {file.given}, which is gone. "
        f"Give it again, or --{file.option} {NONE} to do without."
    )


def remember(inputs: Inputs, seed: int, args: Namespace, store: Store) -> None:
    """Store the seed and the options, copy the sheets, and write how to start anew from them."""

    def paths(option: str) -> tuple[str, ...]:
        return tuple(str(file.given.resolve()) for file in inputs.all_of(option))

    single = {
        option: "".join(paths(option)) for option in ("rubric", "gradebook", "times", "teams")
    }
    with store.together():
        store.save_fact("seed", seed)
        store.save_fact(
            "options", Options(**single, column=inputs.column, adjustments=paths("adjustments"))
        )

    # All are read first, since one sheet may be read from where another's copy goes.
    copies = {file.copy: file.path.read_bytes() for file in inputs.files if file.copy}
    copies[args.out / layout.RECOVERY] = _recovery_command(inputs, seed, args)
    for copy, data in copies.items():
        if not copy.exists() or copy.read_bytes() != data:
            write_atomically(copy, data)


def _recovery_command(inputs: Inputs, seed: int, args: Namespace) -> bytes:
    words = ["python", "-m", "grader", "class", str(args.download.resolve())]
    words += ["--out", f"{args.out.resolve()}-new", "--seed", str(seed)]
    for file in inputs.files:
        words += [f"--{file.option}", str(file.path.resolve())]
    if inputs.column:
        words += ["--column", inputs.column]
    if args.unconfined:
        words.append("--unconfined")
    return f"{shlex.join(words)}\n".encode(errors="backslashreplace")

"""The options that DIR remembers, so that a regrade never drops a penalty or an adjustment."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.staff.classroom.store import Store

SHEETS = ("gradebook", "times", "adjustments")
FILES = ("rubric", *SHEETS)
NONE = "none"


class Settings(NamedTuple):
    given: dict[str, str]  # what to remember
    paths: dict[str, Path]  # where to read each file now
    repeated: list[str]  # the options taken from the last run, in words


def _copy(out: Path, option: str) -> Path:
    return out / "copies" / f"{option}.csv"


def recall(args: Namespace, store: Store) -> Settings:
    """Each option as given now, or else as last given."""
    before: dict[str, str] = store.fact("options", {})
    if args.gradebook == NONE:
        before.pop("column", None)
    now = {name: value for name in (*FILES, "column") if (value := getattr(args, name))}
    chosen = {name: value for name, value in (before | now).items() if value != NONE}
    paths = {name: Path(chosen[name]) for name in FILES if name in chosen}
    given = chosen | {name: str(path.resolve()) for name, path in paths.items()}
    repeated = []
    for name in sorted(chosen.keys() - now.keys()):
        words = f"--{name} {chosen[name]}"
        if name in paths and not paths[name].exists():
            if not _copy(args.out, name).exists():
                raise Refusal(
                    f"{args.out} was graded with {words}, which is gone. "
                    f"Give it again, or --{name} {NONE} to do without."
                )
            paths[name] = _copy(args.out, name)
            words += f" (gone, so its copy {paths[name]})"
        repeated.append(words)
    return Settings(given, paths, repeated)


def remember(settings: Settings, out: Path, store: Store) -> None:
    for name, path in settings.paths.items():
        if name in SHEETS:
            data, copy = path.read_bytes(), _copy(out, name)
            if not copy.exists() or copy.read_bytes() != data:
                write_atomically(copy, data)
    store.record("options", settings.given)

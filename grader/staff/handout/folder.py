"""Writing the hand-out into a folder, which may already hold an older one and a student's work."""

from __future__ import annotations

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from grader.common.files import write_atomically
from grader.staff.bundle import Files
from grader.staff.leaks import HANDOUT_MANIFEST

FORMAT = 1


def manifest(files: Files) -> bytes:
    """The list by which a later hand-out knows these files, and whether they were changed."""
    digests = {name: _digest(data) for name, data in files.items()}
    return json.dumps({"format": FORMAT, "files": digests}, indent=1).encode()


def update(folder: Path, files: Files) -> list[str]:
    """Replace or remove only what an earlier hand-out wrote and nobody changed. Gives the rest."""
    earlier = _read_manifest(folder)
    kept = []
    for name in sorted({*earlier, *files}):
        path = folder / name
        present = _digest(path.read_bytes()) if path.is_file() else None
        if name in files and present == _digest(files[name]):
            continue
        if present not in (None, earlier.get(name)):
            kept.append(name)
            continue
        _remove_bytecode(path)
        if name in files:
            write_atomically(path, files[name], sync=False)
        else:  # a module that has moved, or a table that has become staff-only
            path.unlink(missing_ok=True)
            _remove_empty_folders(folder, name)
    write_atomically(folder / HANDOUT_MANIFEST, manifest(files))
    return kept


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        listed = json.loads((folder / HANDOUT_MANIFEST).read_bytes())["files"]
        return {
            name: digest
            for name, digest in listed.items()
            if folder.resolve() in (folder / name).resolve().parents
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}  # then nothing there is known to be ours


def _remove_bytecode(module: Path) -> None:
    cache = module.with_name("__pycache__")
    for compiled in cache.glob("*.pyc"):
        if compiled.name.startswith(f"{module.stem}."):
            compiled.unlink()
    with suppress(OSError):
        cache.rmdir()


def _remove_empty_folders(folder: Path, name: str) -> None:
    """Python would take a folder that is left for a package."""
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()

"""Writing a file whole or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from grader.common.errors import Refusal


def write_atomically(path: str | os.PathLike[str], data: str | bytes, sync: bool = True) -> None:
    """Text goes out as UTF-8, its line ends untouched. `sync` makes it outlast a power cut."""
    with writing_atomically(path, sync) as file:
        file.write(data.encode() if isinstance(data, str) else data)


@contextmanager
def writing_atomically(path: str | os.PathLike[str], sync: bool = True) -> Iterator[IO[bytes]]:
    """A file to write piece by piece. It takes the place of `path` when the block ends well."""
    target = Path(path)
    if target.exists() and not target.is_file():
        raise Refusal(f"{target} is a folder or a device, and would be overwritten. Name a file.")
    # One fixed name, so that the next write clears what a killed one left.
    draft = target.parent / f".{target.name}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with open(draft, "xb") as file:
            yield file
            if sync:
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise Refusal(
            f"Cannot write {target}: {error.strerror}. Check the path and the free space, "
            "and close the file if another program has it open."
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()

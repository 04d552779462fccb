"""What systems and tools leave among a student's files. It counts against no limit."""

from __future__ import annotations

import re
from collections.abc import Iterable

# A name in Moodle's form is a student's, even if it starts with a dot.
HIDDEN = re.compile(r"\._.*|\.(?!\.$)(?!.*_assignsubmission_).*")
LITTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}

# A virtual environment can have any name, so it is known by what it holds.
VENV, CONDA = "pyvenv.cfg", "conda-meta"
VENV_PARTS = {VENV, "bin", "scripts", "lib", "lib64", "include", "share", "etc", "man"}


def environment_marker(names: Iterable[str]) -> str:
    """The name that shows a folder with these contents to be an environment, if there is one."""
    return min({VENV, CONDA}.intersection(names), default="")


def is_litter(name: str, marker: str = "") -> bool:
    """Whether to pass over a file or folder. `marker` is that of the folder that holds it."""
    if name in LITTER or HIDDEN.fullmatch(name) or marker == CONDA:
        return True
    # Students do keep their work in the environment's folder, so only its own parts go.
    return marker == VENV and name.lower() in VENV_PARTS


def environment_around(path: tuple[str, ...]) -> tuple[tuple[str, ...], str] | None:
    """The folder and marker of the environment that a path shows itself to be in, if any."""
    if marker := environment_marker(path):
        return path[: path.index(marker)], marker
    # An older one has no marker, but has Lib/site-packages or lib/python3.N/site-packages.
    if "site-packages" in path:
        above = [part.lower() for part in path[: path.index("site-packages")]]
        if "lib" in above[-2:]:
            return path[: len(above) - (1 if above[-1] == "lib" else 2)], VENV
    return None

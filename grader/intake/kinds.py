"""What a file is, going by its name."""

from __future__ import annotations

import re

# Notepad adds .txt to a name, and people add a second .py.
PYTHON = re.compile(r"(\.py)+(\.txt)?$", re.I)
NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?$", re.I)
ARCHIVE = re.compile(r"\.(zip|7z|tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)$", re.I)
OTHER_ARCHIVE = re.compile(r"\.(rar|gz|bz2|xz|zst|lz|lzma|z|zipx|ace|arj|cab|iso|dmg|001)$", re.I)
README = re.compile(r"read[ _-]?me", re.I)
TEXT = re.compile(r"[^.]*|.*\.(md|markdown|txt|rst)", re.I)
DOCUMENT = re.compile(r"\.(pdf|docx?|odt|rtf|pages)$", re.I)


def is_python(path: str) -> bool:
    """Whether it is a Python file."""
    return bool(PYTHON.search(path))


def is_notebook(path: str) -> bool:
    """Whether it is a Jupyter notebook."""
    return bool(NOTEBOOK.search(path))


def is_archive(path: str) -> bool:
    """Whether it is an archive that the grader opens."""
    return bool(ARCHIVE.search(path))


def is_other_archive(path: str) -> bool:
    """Whether it is an archive that the grader cannot open, such as a RAR file."""
    return bool(OTHER_ARCHIVE.search(path)) and not is_archive(path)


def is_document(path: str) -> bool:
    """Whether it is a PDF or a word processor's file."""
    return bool(DOCUMENT.search(path))


def is_readme(path: str) -> bool:
    """Whether it is called a README, in any format but code."""
    name = path.rpartition("/")[2]
    return bool(README.search(name)) and not is_python(name)


def is_text_readme(path: str) -> bool:
    """Whether it is a README whose text can be read."""
    return is_readme(path) and bool(TEXT.fullmatch(path.rpartition("/")[2]))


def is_read(path: str) -> bool:
    """Whether its contents are needed. Of any other file only the name and size are."""
    return is_python(path) or is_notebook(path) or is_text_readme(path) or is_archive(path)

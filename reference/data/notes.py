"""Assumptions about the data, which the caller should hear of."""

import warnings
from collections.abc import Iterable


class DataNote(UserWarning):
    """The data was read, with an assumption that is worth a look."""


def announce(notes: Iterable[str]) -> None:
    """Issue each note as a warning, which the commands print."""
    for note in notes:
        warnings.warn(note, DataNote, stacklevel=2)

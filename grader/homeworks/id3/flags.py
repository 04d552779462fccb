"""Flagging a tree that is kept as one flat list, for the TA to look at."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.listing import Listing
from grader.engine.marking import Marker
from grader.engine.results import Flag
from grader.sandbox.calls import Call, Reader

IS_FLAT = Call("TREE_1", None, Reader("is_flat", lambda data, call: data is True))
REASON = "The nodes of TREE_1 are places in one flat list, which `child` reaches by index."


def flag_flat_list(marker: Marker, listing: Listing) -> Iterator[Flag]:
    """A flag if the tree is a flat list. `flat_lists.py` looks at it, in the worker."""
    if marker.runner.call(IS_FLAT) is True:
        yield Flag("flat-list", REASON, listing.line_of("child") or None)

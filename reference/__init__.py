"""The model answer, and a decision-tree library: learn, prune, evaluate and explain.

Each name loads on first use, so that importing the model answer does not load NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.common.errors import Refusal
    from reference.api import (
        evaluate,
        exercise,
        explain,
        fit,
        predict,
        report,
        rules,
        save,
        steps,
        table,
    )
    from reference.data.notes import DataNote
    from reference.model.storage import read_model
    from reference.model.tree import Tree
    from reference.show.trees import draw, snapshot

__all__ = [
    "DataNote",
    "Refusal",
    "Tree",
    "draw",
    "evaluate",
    "exercise",
    "explain",
    "fit",
    "predict",
    "read_model",
    "report",
    "rules",
    "save",
    "snapshot",
    "steps",
    "table",
]
_ELSEWHERE = {
    "DataNote": "reference.data.notes",
    "Refusal": "grader.common.errors",
    "Tree": "reference.model.tree",
    "read_model": "reference.model.storage",
    "draw": "reference.show.trees",
    "snapshot": "reference.show.trees",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ELSEWHERE.get(name, "reference.api")), name)


def __dir__() -> list[str]:
    return __all__

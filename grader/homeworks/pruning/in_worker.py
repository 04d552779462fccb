"""The part of this homework that is loaded in the worker. It classifies and judges nothing."""

from __future__ import annotations

from typing import Any

from grader.homeworks.pruning.worker.readers import READERS, Learn
from grader.homeworks.pruning.worker.stand_ins import STAND_INS
from grader.rules.tables import Attribute
from grader.sandbox.stand_ins import Ask

__all__ = ["CALLBACKS", "READERS", "STAND_INS", "RightValues", "claims_bonus"]

CALLBACKS = {"learn": Learn}


class RightValues:
    """The edits in repairs.py are plain Python, so this has nothing to compute for them."""

    def __init__(self, ask: Ask) -> None:
        self.class_attr = Attribute("", ())


def claims_bonus(names: dict[str, Any]) -> bool:
    """Writing to_rules claims the bonus. The starter's stub does nothing but raise."""
    function = names.get("to_rules")
    code = getattr(function, "__code__", None)
    return callable(function) and not (code and code.co_names == ("NotImplementedError",))

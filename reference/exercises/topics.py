"""The subjects of the exercises, which give their tables believable names."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Topic(NamedTuple):
    """A yes-or-no question, and the attributes that could bear on it."""

    story: str
    target: str
    classes: list[str]
    attributes: dict[str, list[str]]  # the later a value, the more it speaks for the second class


@cache
def topics() -> list[Topic]:
    """All that topics.toml lists."""
    text = files("reference.exercises").joinpath("topics.toml").read_text("utf-8")
    return [Topic(**fields) for fields in tomllib.loads(text)["topic"]]

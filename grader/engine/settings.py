"""Reading a TOML file of settings, and refusing a wrong key or value with its remedy."""

import os
import tomllib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from grader.common.errors import Refusal

MAX_BYTES = 1_000_000
ANY_KEY = "*"


class Allowed(NamedTuple):
    """The values that one key may have."""

    test: Callable[[Any], bool]
    in_words: str  # completes "Give ..."


# For each key, its allowed values or the schema of its section.
Schema: TypeAlias = Mapping[str, "Allowed | Schema"]


def number_from(least: float) -> Allowed:
    """A number that is at least this, and of a sane size."""
    return Allowed(
        lambda value: type(value) in (int, float) and least <= value <= 1e6,
        f"a number from {least:g} to 1000000, without quotes",
    )


def one_of(*choices: str) -> Allowed:
    """One of these words."""
    return Allowed(lambda value: value in choices, " or ".join(f'"{word}"' for word in choices))


def read_settings(file: str) -> dict[str, Any]:
    """The file's content. One that cannot be read is refused."""
    try:
        if os.path.getsize(file) > MAX_BYTES:
            raise ValueError("it is over 1 MB")
        with open(file, encoding="utf-8-sig") as stream:
            return tomllib.loads(stream.read())
    except (OSError, ValueError, RecursionError) as error:
        raise Refusal(f"{file}: cannot read the rubric: {why_unreadable(error)}.") from None


def why_unreadable(error: Exception) -> str:
    """What went wrong in reading a TOML file, in words that its author can act on."""
    if isinstance(error, UnicodeError):
        return "it is not UTF-8 text; save it as UTF-8"
    if isinstance(error, tomllib.TOMLDecodeError):
        return (
            f"{error}; TOML wants text and e-mail addresses in straight quotes, decimals as 1.5, "
            "and dates as 2027-03-14 or 2027-03-14T23:59:00"
        )
    return str(error.strerror if isinstance(error, OSError) else error)


def validate(data: Mapping[str, Any], schema: Schema, prefix: str) -> None:
    """Refuse the first key or value that the schema does not allow. `prefix` leads its name."""
    for key, value in data.items():
        rule = schema.get(key, schema.get(ANY_KEY))
        if rule is None:
            remedy = f"Use one of: {', '.join(schema)}" if schema else "Remove it"
            raise Refusal(f"{prefix}{key} is not a key here. {remedy}.")
        if isinstance(rule, Allowed):
            if not rule.test(value):
                raise Refusal(f"{prefix}{key} is {value!r}. Give {rule.in_words}.")
        elif isinstance(value, dict):
            validate(value, rule, f"{prefix}{key}.")
        else:
            raise Refusal(f"{prefix}{key} is {value!r}. Make it a section: [{key}].")

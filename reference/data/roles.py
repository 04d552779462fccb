"""Which column is the class, which holds the groups, and which are attributes."""

from __future__ import annotations

from typing import NamedTuple

from grader.common.errors import Refusal
from reference.data.names import name_key, position, positions
from reference.options import Options

CLASS_NAMES = ("class", "label", "target")


class Roles(NamedTuple):
    """Positions of columns."""

    target: int
    group: int | None
    attributes: list[int]
    nominal: set[int]  # whatever they hold; the target and the group are among them
    kept: set[int]  # an option names them, so they stay even if they only name the rows


def roles_of(names: list[str], options: Options, group_name: str | None) -> Roles:
    """The roles that the options give to the columns of this header."""
    named = [at for at, name in enumerate(names) if name]
    if not named:
        raise Refusal("No column has a name. The data needs a header.")
    ignored = positions(options.ignore, names, "--ignore")
    group = None if group_name is None else position(group_name, names, "--group")
    if options.target is None:
        target = named[-1]
        _refuse_class_elsewhere(names, target, spoken_for={*ignored, group})
    else:
        target = position(options.target, names, "--target")
    if target == group or target in ignored:
        option = "--group" if target == group else "--ignore"
        raise Refusal(f"{option} names the class, {names[target]!r}. Choose another with --target.")
    special = {target} if group is None else {target, group}
    attributes = [at for at in named if at not in special and at not in ignored]
    by_name = [name for name in options.nominal if name != "all"]
    nominal = positions(by_name, names, "--nominal")
    kept = nominal | positions(options.keep, names, "--keep")
    kept |= {position(name, names, "--cost") for name in options.costs}
    if "all" in options.nominal:
        nominal = set(named)
    return Roles(target, group, attributes, special | nominal, kept)


def is_class_name(name: str) -> bool:
    """Whether a column of this name is likely to be the class."""
    return name_key(name) in CLASS_NAMES


def _refuse_class_elsewhere(names: list[str], last: int, spoken_for: set[int | None]) -> None:
    if is_class_name(names[last]):
        return
    for at, name in enumerate(names):
        if is_class_name(name) and at not in spoken_for:
            raise Refusal(
                f"Which column is the class: {name!r}, as its name says, or the last one, "
                f"{names[last]!r}? Use --target {name!r} or --target {names[last]!r}."
            )

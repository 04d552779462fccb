"""Which column is the class, which holds the groups, and which are attributes."""

from __future__ import annotations

from typing import NamedTuple

from grader.common.errors import Refusal
from reference.data.names import position, positions
from reference.options import Options


class Roles(NamedTuple):
    """Positions of columns."""

    target: int
    group: int | None
    attributes: list[int]
    nominal: set[int]  # whatever they hold; the target and the group are among them


def roles_of(names: list[str], options: Options, group_name: str | None) -> Roles:
    """The roles that the options give to the columns of this header."""
    named = [at for at, name in enumerate(names) if name]
    if not named:
        raise Refusal("No column has a name. The data needs a header.")
    ignored = positions(options.ignore, names, "--ignore")
    group = None if group_name is None else position(group_name, names, "--group")
    target = named[-1] if options.target is None else position(options.target, names, "--target")
    if target == group or target in ignored:
        option = "--group" if target == group else "--ignore"
        raise Refusal(f"{option} names the class, {names[target]!r}. Choose another with --target.")
    special = {target} if group is None else {target, group}
    attributes = [at for at in named if at not in special and at not in ignored]
    if "all" in options.nominal:
        return Roles(target, group, attributes, set(named))
    nominal = positions(options.nominal, names, "--nominal")
    return Roles(target, group, attributes, special | nominal)

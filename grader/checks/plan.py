"""Which tables each function is tried on, for one rubric and seed."""

from __future__ import annotations

from typing import NamedTuple

from grader.engine.rubric import Rubric
from grader.homeworks.id3 import families
from grader.homeworks.id3.families import Family
from grader.rules.survey import suits_any_order
from grader.rules.tables import Table


class Plan(NamedTuple):
    entropy: list[Family]
    gain: list[Family]
    trees: list[Family]
    bonus: list[Family]


def make_plan(rubric: Rubric, seed: int) -> Plan:
    generated = Plan(
        families.for_entropy(seed),
        families.for_gain(seed),
        families.for_trees(seed),
        families.for_bonus(seed),
    )
    taken = {family.name for part in generated for family in part}

    def named(table: Table, secret: bool) -> Family:
        name = f"table-{table.name}" if table.name in taken else table.name
        any_order = not table.needs_bonus and suits_any_order(table)
        return Family(name, (table,), any_order, True, table.needs_bonus, secret)

    tables = [named(t, False) for t in rubric.public] + [named(t, True) for t in rubric.staff]
    core = [family for family in tables if not family.needs_bonus]
    return Plan(
        core + generated.entropy,
        [family for family in core if family.tables[0].attributes] + generated.gain,
        core + generated.trees,
        [family for family in tables if family.needs_bonus] + generated.bonus,
    )

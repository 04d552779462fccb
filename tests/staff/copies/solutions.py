"""Small programs for the tests of the copy detector."""

import random

from grader.staff.copies.fingerprints import Starter, fingerprint
from grader.staff.copies.ranking import rank
from tests.samples import STARTER

GIVEN = Starter(STARTER)
NOTHING_GIVEN = Starter("")
BUILT_INS = ["len", "sum", "max", "min", "sorted", "list", "set", "abs", "round", "tuple"]


def invented(seed, functions=("compute_entropy", "compute_gain", "create_tree")):
    """Code of a solution's size that has little in common with that of another seed."""
    chance = random.Random(seed)

    def expression(depth):
        if depth == 0:
            return chance.choice(["rows", "0", "1", "2"])
        if chance.random() < 0.4:
            return f"{chance.choice(BUILT_INS)}({expression(depth - 1)})"
        return f"({expression(depth - 1)} {chance.choice('+-*/')} {expression(depth - 1)})"

    return "".join(f"def {name}(rows):\n    return {expression(7)}\n" for name in functions)


def honest_class(size):
    return {f"student {number}": invented(number) for number in range(size)}


def rank_sources(students, extras=None):
    def fingerprints(sources):
        return {name: fingerprint(source, GIVEN) for name, source in sources.items()}

    return rank(fingerprints(students), fingerprints(extras or {}))

"""The generated checks of the tasks that are given a tree."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.questions import Family
from grader.homeworks.pruning.cases.world import Kinds, World
from grader.homeworks.pruning.outline import Outline, cut, places, split
from grader.homeworks.pruning.questions import PruningQuestion
from grader.rules.tables import Row, Table

Questions = Iterator[PruningQuestion]
Families = Iterator[Family[PruningQuestion]]


def for_classify(seed: int) -> Families:
    """Rows that reach each leaf, and rows that stop at each inner node."""
    kinds: Kinds
    for kinds in ("splits", "cuts"):
        world = World(kinds, seed)
        yield Family(kinds, _to_leaves(world, [world.tree(levels, kinds) for levels in (1, 3)]))
    yield Family("zeros", _zeros(World("zeros", seed)))
    yield Family("missing", _stopping(World("missing", seed, classes=5), is_missing=True))
    yield Family("no-branch", _stopping(World("no-branch", seed, classes=5), is_missing=False))
    world = World("deep", seed, classes=5)
    yield Family("deep", _to_leaves(world, [world.tree(7)]))
    world = World("mixed", seed)
    tree = world.tree(4, gaps=True)
    rows = [world.row(way, missing=0.2, narrowly=False) for way, _ in places(tree)]
    yield Family("mixed", [_classify(world, tree, row) for row in rows])


def _classify(world: World, tree: Outline, row: Row) -> PruningQuestion:
    return PruningQuestion("classify", world.table([row]), tree)


def _to_leaves(world: World, trees: list[Outline]) -> Questions:
    for tree in trees:
        for way, node in places(tree):
            if not node.name:
                yield _classify(world, tree, world.row(way))


def _zeros(world: World) -> Questions:
    """Zero is a value like any other. A value that the tree never asks for may be missing."""
    first, second, majority = world.labels
    one, other = Outline(first), Outline(second)
    for tree, row in (
        (split(world.names[1], {0: one, 1: other}, majority), (None, 0, None, None)),
        (cut(world.names[2], 0, one, other, majority), (None, None, 0.0, None)),
        (cut(world.names[2], 0, one, other, majority), (None, None, 1e-9, None)),
        (cut(world.names[3], -1.5, one, other, majority), (None, None, None, 0)),
    ):
        yield _classify(world, tree, (*row, majority))


def _stopping(world: World, is_missing: bool) -> Questions:
    """Each node has a class of its own, so no other node's can pass for it."""
    root, middle, last, low, high = world.labels
    word, whole, number, _ = world.names
    first, second, third = world.attributes[0].values
    below = cut(number, 2, Outline(low), Outline(high), last)
    inner = split(whole, {1: below, 2: Outline(high)}, middle)
    tree = split(word, {first: inner, second: Outline(low)}, root)
    rows: list[Row] = [(third, 1, 0.5), (first, 0, 0.5), (first, 1, 9)]
    if is_missing:
        rows = [(None, 1, 0.5), (first, None, 0.5), (first, 1, None), (first, 1, -1)]
    for row in rows:
        yield _classify(world, tree, (*row, 10, root))
    if is_missing:
        yield _classify(world, cut(number, -1, inner, below, root), (first, 1, None, 10, low))


def for_measures(seed: int) -> Families:
    """Each class takes its turn as the positive one."""
    for name, classes, rows, missing in (
        ("two-classes", 2, 13, 0),
        ("many-classes", 4, 17, 0),
        ("missing", 3, 15, 0.3),
        ("mixed", 3, 11, 0.1),
    ):
        world = World(name, seed, classes)
        tree = world.tree(3, gaps=bool(missing))
        table = _rows_for(world, tree, rows, missing, noise=0.7)
        yield Family(name, _measures(tree, table._replace(rows=table.rows + table.rows[:4])))
    yield Family("empty-denominators", _empty_denominators(World("empty-denominators", seed)))


def _measures(tree: Outline, table: Table) -> Questions:
    for positive in table.class_attr.values:
        yield PruningQuestion("measures", table, tree, positive=positive)


def _empty_denominators(world: World) -> Questions:
    """No positive row, no negative row, no row called positive, and measures that are 0."""
    first, second, _ = world.labels
    for labels in ([first], [second], [first, second, second]):
        yield from _measures(Outline(first), world.table([(0, label) for label in labels], [1]))


def _rows_for(world: World, tree: Outline, rows: int, missing: float, noise: float) -> Table:
    ways = [way for way, _ in places(tree)]
    drawn = [world.row(world.random.choice(ways), missing, narrowly=False) for _ in range(rows)]
    return world.mostly_fitting(tree, drawn, noise)


def for_prune(seed: int) -> Families:
    """Trees of which some nodes are worth keeping, and some not."""
    yield Family("ties", _ties(World("ties", seed)))
    yield Family("from-the-leaves-up", _from_the_leaves_up(World("from-the-leaves-up", seed)))
    yield Family("stopping-rows", _stopping_rows(World("stopping-rows", seed)))
    yield Family("handing-down", _handing_down(World("handing-down", seed)))
    kinds: Kinds
    for kinds in ("splits", "cuts"):
        yield Family(kinds, _prunings(World(kinds, seed), kinds, levels=(3, 3, 3), rows=8))
    yield Family("deep", _prunings(World("deep", seed), "both", levels=(5, 7), rows=20, noise=0.2))
    world = World("mixed", seed)
    yield Family("mixed", _prunings(world, "both", levels=(3, 4), rows=10, missing=0.15))


def _prunings(
    world: World,
    kinds: Kinds,
    levels: tuple[int, ...],
    rows: int,
    missing: float = 0,
    noise: float = 0.5,
) -> Questions:
    for height in levels:
        tree = world.tree(height, kinds, gaps=bool(missing))
        yield PruningQuestion("prune", _rows_for(world, tree, rows, missing, noise), tree)


def _prune(world: World, tree: Outline, *rows: Row) -> PruningQuestion:
    """The rows have a whole number, a number and a class."""
    return PruningQuestion("prune", world.table(rows, [1, 2]), tree)


def _ties(world: World) -> Questions:
    """A tie prunes, a gain of one row does not, and the leaf takes the node's own majority."""
    a, b, c = world.labels
    _, whole, number, _ = world.names
    stump = cut(number, 0, Outline(a), Outline(b), a)
    fork = split(whole, {0: Outline(b), 1: Outline(a)}, a)
    yield _prune(world, Outline(a), (0, 1, b))
    yield _prune(world, stump, (0, 1, a), (0, 1, b))
    yield _prune(world, fork, (0, 1, a), (0, 1, b))
    yield _prune(world, stump, (0, 1, c), (0, -1, c))
    yield _prune(world, stump, (0, 1, a), (0, 1, b), (0, 1, b))
    yield _prune(world, fork, *[(0, 1, a)] * 12, *[(0, 1, b)] * 13)
    yield _prune(world, split(whole, {0: stump, 1: Outline(b)}, c), (1, 1, b))  # no row reaches it
    yield _prune(world, cut(number, 0, Outline(b), fork, c), (0, 0, b))
    yield _prune(world, cut(number, 0, fork, Outline(b), c), (0, 0, b))  # on the threshold
    yield _prune(world, split(whole, {0: stump, 1: Outline(c)}, c), (0, 1, b), (1, 1, a))


def _from_the_leaves_up(world: World) -> Questions:
    """The root is no better than a leaf, until the node below it has been pruned."""
    a, b, c = world.labels
    _, whole, number, _ = world.names
    stump = cut(number, 2, Outline(b), Outline(a), b)
    fork = split(whole, {1: Outline(b), 2: Outline(a)}, b)
    yield _prune(world, split(whole, {1: stump, 2: Outline(a)}, a), (1, 3, b), (2, 3, a))
    yield _prune(world, cut(number, 2, fork, Outline(a), a), (2, 1, b), (2, 3, a))
    yield _prune(world, cut(number, 2, Outline(a), fork, a), (2, 3, b), (2, 1, a))
    # And a root that is pruned, though the node below it is worth keeping.
    rows = [(1, 3, a), (1, 1, b), *[(2, 1, c)] * 3]
    yield _prune(world, split(whole, {1: stump, 2: Outline(a)}, c), *rows)


def _handing_down(world: World) -> Questions:
    """A subtree stays only if it gets its own row, and none of those that go another way."""
    a, b, c = world.labels
    _, whole, number, _ = world.names
    fork = split(whole, {1: Outline(b)}, a)
    stump = cut(number, 2, Outline(a), Outline(b), a)
    for low, high in ((2, 2.25), (-1, 9)):
        for own, other in ((low, high), (high, low)):
            yield _prune(world, cut(number, 2, fork, fork, c), (1, own, b), (1, other, a))
    tree = split(whole, {0: stump, 1: stump, 2: stump}, c)
    for own in range(3):
        yield _prune(world, tree, *[(value, 3, b if value == own else a) for value in range(3)])
    # The other branch's value is in this row too, in another column.
    yield _prune(world, split(whole, {1: stump, 3: stump}, c), (3, 3, b), (1, 3, a))


def _stopping_rows(world: World) -> Questions:
    """A row that stops at a node goes down no branch, but still counts there and above."""
    a, b, c = world.labels
    _, whole, number, _ = world.names
    stump = cut(number, 2, Outline(a), Outline(b), a)
    fork = split(whole, {1: Outline(a), 2: Outline(b)}, a)
    yield _prune(world, stump, (1, 3, b), (1, None, c), (1, None, a))
    yield _prune(world, fork, (2, 3, b), (0, 3, c), (None, 3, a))
    yield _prune(world, fork, (0, 3, b), (None, 3, b))
    for label in (a, b):
        above = split(whole, {1: stump, 2: Outline(c)}, b)
        yield _prune(world, above, (2, 1, c), *[(1, None, label)] * 2)
        above = cut(number, 2, fork, Outline(c), b)
        yield _prune(world, above, (1, 3, c), *[(0, 1, label)] * 2)
    both = cut(number, 2, fork, fork, c)
    yield _prune(world, both, (1, 1, a), (1, 3, a), (2, None, b))
    both = split(whole, {1: stump, 2: stump}, c)
    yield _prune(world, both, (1, 1, a), (2, 1, a), (None, 3, b), (0, 3, b))
    # The rows that come after a stopping one still go down.
    yield _prune(world, cut(number, 2, fork, Outline(c), c), (1, None, c), (2, 1, b))
    yield _prune(world, split(whole, {1: stump}, c), (None, 1, c), (0, 1, c), (1, 3, b))


def for_rules(seed: int) -> Families:
    """A lone leaf, and trees that test one number twice on the way to a leaf."""
    shapes: dict[str, tuple[Kinds, tuple[int, ...]]] = {
        "splits": ("splits", (1, 2, 3)),
        "cuts": ("cuts", (2, 4, 5)),
        "deep": ("both", (7,)),
        "mixed": ("both", (4,)),
    }
    for name, (kinds, levels) in shapes.items():
        world = World(name, seed)
        trees = [world.tree(height, kinds) for height in levels]
        if name == "splits":  # one branch, and leaves that all agree
            leaf = Outline(world.labels[0])
            trees += [
                split(world.names[1], dict.fromkeys(range(n), leaf), leaf.label) for n in (1, 5)
            ]
        yield Family(name, [PruningQuestion("to_rules", tree=tree) for tree in trees])

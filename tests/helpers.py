import json
import os
import subprocess
import sys
from itertools import product

from grader.rules.tables import Attribute, Table
from grader.rules.trees import Node
from tests.samples import ROOT


def run(*args, cwd=ROOT, python=sys.executable, env=None, **options):
    return subprocess.run(
        [python, *map(str, args)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
        **options,
    )


def cli(*args, **options):
    return run("-m", "grader", *args, **options)


def as_json(*args, **options):
    done = cli(*args, "--format", "json", **options)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def lost(report):
    return {name for name, group in report.groups.items() if group.points < group.max_points}


def table(names, rows, **declared):
    """From "a b class" and "x y yes; x z no". Values are declared as seen, unless given."""
    cells = tuple(tuple(row.split()) for row in rows.split(";"))
    *attributes, class_attr = (
        Attribute(name, tuple(declared.get(name, "").split() or dict.fromkeys(column)))
        for name, column in zip(names.split(), zip(*cells, strict=True), strict=True)
    )
    return Table(tuple(attributes), class_attr, cells)


def every_legal_tree(source):
    """All legal trees, built with the model answer's gain and none of the grader's rules."""
    from grader.kit.inputs import as_test
    from reference import decision_tree_create as model

    examples, attributes, class_attr, _ = as_test(source)

    def commonest(rows):
        sizes = model.class_sizes(rows, class_attr)
        return [name for name in sizes if sizes[name] == max(sizes.values())]

    def grow(rows, left, above):
        if not rows:
            return [Node(name, (), "default") for name in commonest(above)]
        if len(model.class_sizes(rows, class_attr)) == 1:
            return [Node(commonest(rows)[0])]
        if not left:
            return [Node(name, (), "majority") for name in commonest(rows)]
        gains = {attr: model.compute_gain(rows, attr, class_attr) for attr in left}
        return [
            Node(attr.name, tuple(zip(attr.values, children, strict=True)))
            for attr in left
            if gains[attr] > max(gains.values()) - 1e-9
            for children in product(
                *(grow(model.having(rows, attr, v), left.remove(attr), rows) for v in attr.values)
            )
        ]

    return grow(examples, attributes, examples)

"""The flag goes by what TREE_1 is, and not by how `child` is written."""

import pytest

from grader.report import gradescope, html, text
from tests.samples import line_of

CELLS = "CELLS = (('shape', {'round': 1, 'square': 2}), ('yes',), ('no',))\n"
FLAT = {
    "bare-indices": ("0", "CELLS[node][1][value]"),
    "pairs": ("(CELLS, 0)", "(node[0], node[0][node[1]][1][value])"),
    "mapping": ("{'all': CELLS, 'at': 0}", "{**node, 'at': CELLS[0][1][value]}"),
    "objects": ("Cursor(CELLS, 0)", "Cursor(node.cells, node.cells[node.at][1][value])"),
    "closures": ("at(CELLS, 0)", "at(CELLS, node()[1][value])"),
    "slices": ("CELLS", "node[node[0][1][value] :]"),
}
NESTED = {
    "tuples": ("('shape', ('yes',), ('no',))", "node[1 + ['round', 'square'].index(value)]"),
    "a-star": ("('shape', 'round', 'yes', 'square', 'no')", "node[2 * (value == 'square') + 2]"),
    "notes-its-test": (
        "('shape', {'round': ('yes', 'shape', 0), 'square': ('no', 'shape', 1)})",
        "node[1][value]",
    ),
    "notes-its-parent": ("('shape', {'round': 'yes', 'square': 'no'})", "(node[1][value], node)"),
    "numbered-classes": (
        "('shape', {'round': (('yes', 'no'), 0), 'square': (('yes', 'no'), 1)})",
        "node[1][value]",
    ),
}
HELPERS = """
class Cursor:
    def __init__(self, cells, at):
        self.cells, self.at = cells, at
def at(cells, index):
    return lambda: cells[index]
"""


def source(tree, child):
    return f"{CELLS}{HELPERS}TREE_1 = {tree}\ndef child(node, value):\n    return {child}\n"


@pytest.mark.parametrize("name", FLAT)
def test_a_flat_list_is_flagged_with_its_line_and_the_student_is_not_accused(grade, name):
    report = grade(source(*FLAT[name]))
    [flag] = report.flagged
    assert (flag.id, flag.line) == ("flat-list", line_of(source(*FLAT[name]), "def child"))
    assert not [form for form in (text, html, gradescope) if "flat list" in form.render(report)]


@pytest.mark.parametrize("name", NESTED)
def test_nested_nodes_are_not_flagged(grade, name):
    assert not grade(source(*NESTED[name])).flagged

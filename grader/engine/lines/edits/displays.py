"""Small changes to a collection that is written out, or made by a comprehension."""

from __future__ import annotations

import ast
from itertools import combinations, product

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.listing import nodes_in

MAX_TESTS = 4  # that are tried as the filter of one comprehension


def edit_sequence(edit: Editor, node: ast.Tuple | ast.List, known: Vocabulary) -> None:
    """Add the candidates for a tuple or a list."""
    items = [edit.text(item) for item in node.elts]
    is_tuple = isinstance(node, ast.Tuple)
    if len(items) > 4:
        return
    if is_tuple and len(items) == 1:  # a stray comma
        edit.put(items[0], SLIP, line=node.elts[0].end_lineno or 0)
    for one, other in combinations(node.elts, 2):
        edit.swap(one, other, CHANGE)
    edit.put(f"{'list' if is_tuple else 'tuple'}({edit.bracketed(node)})", CHANGE)
    if all(isinstance(item, ast.Constant) for item in node.elts):
        longer, tier = [[*items, *map(repr, known.marks)]] if items else [], CHANGE
    else:
        longer = [[*items, repr(word)] for word in known.marks if edit.site.names]
        tier = LONG_SHOT
    for more in longer:
        edit.put(f"{', '.join(more)}," if is_tuple else f"[{', '.join(more)}]", tier)


def edit_dict(edit: Editor, node: ast.Dict, known: Vocabulary) -> None:
    """Add the candidates for a dict."""
    if node.keys == [None, None]:  # {**defaults, **found}
        edit.swap(node.values[0], node.values[1], SLIP)
    elif node.values:
        text = ast.unparse(node)[:-1]
        for key, word in product(known.keywords, known.marks):
            edit.put(f"{text}, {key!r}: {word!r}}}", REWRITE, line=node.values[-1].lineno)
    if isinstance(edit.site.parent, ast.Assign):  # it lacks the keys that are counted up later
        for start in ("int", "list"):
            edit.put(f"__import__('collections').defaultdict({start})", CHANGE)
    else:
        edit.put(f"__import__('pyrsistent').pmap({edit.text(node)})", CHANGE)


def edit_comprehension(
    edit: Editor, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
) -> None:
    """Add the candidates for a comprehension."""
    text = edit.text(node)
    if isinstance(node, ast.SetComp):
        edit.put(f"list(dict.fromkeys([{text[1:-1]}]))", SLIP, "keep-order")
        edit.put(f"[{text[1:-1]}]", SLIP, "keep-repeats")
    if isinstance(node, ast.ListComp | ast.GeneratorExp) and isinstance(
        edit.site.parent, ast.Assign
    ):
        edit.put(f"list(dict.fromkeys({text}))", CHANGE)
    for loop in node.generators:
        for test in loop.ifs:
            edit.put("True", CHANGE, "removal", at=test)
    last = node.generators[-1]
    targets = [one.id for one in nodes_in(last.target) if isinstance(one, ast.Name)]
    # Something is left out if it is empty or 0: a target, or what the item makes of one.
    item = node.value if isinstance(node, ast.DictComp) else node.elt
    made = [one for one in nodes_in(item) if isinstance(one, ast.Call | ast.Subscript)]
    tests = [edit.text(one) for one in made if edit.run.sorts(one) & {"empty", "number"}]
    line = [last.iter, *last.ifs][-1].end_lineno or 0
    for name in targets:
        edit.put(f"{text[:-1]} if {name}{text[-1]}", CHANGE, "add-filter", line=line)
    for one, other in combinations(targets[:4], 2):
        edit.put(f"{text[:-1]} if {one} != {other}{text[-1]}", REWRITE, line=line)
    for made_of_it in tests[:MAX_TESTS]:
        edit.put(f"{text[:-1]} if {made_of_it}{text[-1]}", LONG_SHOT, line=line)

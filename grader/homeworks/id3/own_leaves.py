"""How a student makes leaves, so that an edit can make one in the same way."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import lru_cache

from grader.engine.lines.sites import last_name, name_called
from grader.engine.listing import Listing, bound_by

COMMONEST = "the_right.commonest({classes})"
SPECIAL_TYPES = ("default", "majority")
MAKERS = (ast.Call, ast.Dict, ast.Tuple, ast.List)
MAX_LEAVES = 3  # ways to make one kind of leaf


@lru_cache(maxsize=3)
def leaves(listing: Listing, kind: str | None) -> list[str]:
    """Patterns for a leaf of the commonest class: a special one of this kind, or else ordinary."""
    patterns = list(_ordinary(listing) if kind is None else _special(listing, kind))
    return list(dict.fromkeys(patterns))[:MAX_LEAVES]


def _ordinary(listing: Listing) -> Iterator[str]:
    """As TREE_1 makes its leaf for "yes"."""
    for statement in listing.definitions("TREE_1")[-1:]:
        for node in ast.walk(statement):  # the largest first
            text = ast.unparse(node) if isinstance(node, ast.expr) else ""
            if "'yes'" in text and "round" not in text and "'no'" not in text:
                yield _with_hole(text, "'yes'")
                return


def _special(listing: Listing, kind: str) -> Iterator[str]:
    """As the file makes either kind. Failing that, many a leaf's maker takes the kind next."""
    for name in _named_after(listing, kind):
        yield f"{name}({COMMONEST})"
    for maker in (node for node in listing.nodes if isinstance(node, MAKERS)):
        parts = _parts(maker)
        words = [one for one in parts if kind_in(one)]
        labels = [one for one in parts if not isinstance(one, ast.Constant) and one not in words]
        if len(words) == 1 and len(labels) <= 1:
            word, own = ast.unparse(words[0]), kind_in(words[0])
            meant = (
                word.replace(own, kind)
                .replace(own.title(), kind)
                .replace(own.upper(), kind.upper())
            )
            text = ast.unparse(maker).replace(word, meant)
            if labels:
                yield _with_hole(text, ast.unparse(labels[0]))
            elif isinstance(maker, ast.Call):  # it marks a leaf that was made before
                yield _as_pattern(text)
    for name in _never_called(listing):
        yield f"{name}({COMMONEST})"
    for leaf in _ordinary(listing):
        if leaf.endswith(")") and "=" not in leaf:
            yield f"{leaf.removesuffix(')').removesuffix(',')}, {kind!r})"
        else:
            yield leaf


def kind_in(node: ast.expr) -> str:
    """The special type that it stands for, as "default" and `Kind.DEFAULT` do, if any."""
    if isinstance(node, ast.Constant):
        word = node.value.lower() if isinstance(node.value, str) else ""
    else:  # in small letters, such a name is more often the class itself
        word = last_name(node).rpartition("_")[2].swapcase()
    return word if word in SPECIAL_TYPES else ""


def _never_called(listing: Listing) -> list[str]:
    """The classes that the accessors know, and that nothing makes."""
    called = set(map(name_called, listing.nodes))
    classes = [one.name for one in listing.reachable if isinstance(one, ast.ClassDef)]
    bases = [getattr(one, "bases", []) for one in listing.reachable]
    extended = {last_name(base) for own in bases for base in own}
    return [name for name in classes if name not in called | extended]


def _named_after(listing: Listing, kind: str) -> list[str]:
    """The functions such as `majority_leaf` that nothing uses."""
    unused = [one for one in listing.statements if one not in listing.reachable]
    return [name for one in unused for name in sorted(bound_by(one)) if kind in name]


def _parts(maker: ast.Call | ast.Dict | ast.Tuple | ast.List) -> list[ast.expr]:
    if isinstance(maker, ast.Call):
        return [*maker.args, *(keyword.value for keyword in maker.keywords)]
    return maker.values if isinstance(maker, ast.Dict) else maker.elts


def _with_hole(text: str, label: str) -> str:
    """The last place where the label's text stands gets the commonest class."""
    before, _, after = text.rpartition(label)
    return _as_pattern(before) + COMMONEST + _as_pattern(after)


def _as_pattern(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")

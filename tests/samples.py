"""Submissions for the tests: the model answer, and small edits of it."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
MODEL = (ROOT / "reference" / "decision_tree_create.py").read_text(encoding="utf-8")
STARTER = (ROOT / "starter" / "decision_tree_create.py").read_text(encoding="utf-8")

SHARES = (
    "    shares = [size / len(examples) for size in class_sizes(examples, class_attr).values()]\n"
)
ENTROPY = "return sum(-share * log2(share) for share in shares)"
PARTS = "    parts = [having(examples, attr, value) for value in attr.values]\n"
GAIN = "return compute_entropy(examples, class_attr) - remainder / len(examples)"
PURE = "    if len(class_sizes(examples, class_attr)) == 1:\n"
BEST = "max(attributes, key=lambda attr: compute_gain(examples, attr, class_attr))"
SPENT = "    if not attributes:\n"
MAJORITY = 'Leaf(commonest(examples, class_attr), "majority")'
DEFAULT = 'Leaf(commonest(examples, class_attr), "default")'
RECURSE = "create_tree(part, attributes.remove(best), class_attr)"
SIGNATURE = "class_attr: Attribute\n) -> Any:"
COMMONEST = "max(sizes, key=lambda label: sizes[label])"
MATCH = "example[attr.name] == value"
BRANCHES = "for value in best.values}"
GAINS = "[compute_gain(examples, attr, class_attr) for attr in attributes]"


def edit(*changes, source=MODEL):
    """Replace each old text, which must occur exactly once, by the new text after it."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def before(anchor, *lines, source=MODEL):
    return edit(anchor, "".join(f"    {line}\n" for line in lines) + anchor, source=source)


def line_of(source, text):
    return next(n for n, line in enumerate(source.split("\n"), 1) if text in line)


def passing_down(what, source=MODEL):
    """A create_tree that also receives `above`: the root's rows, or the parent's."""
    handed = {"root": "above or examples", "parent": "examples"}[what]
    signature = "class_attr: Attribute, above=None\n) -> Any:"
    return edit(SIGNATURE, signature, RECURSE, f"{RECURSE[:-1]}, {handed})", source=source)


def stopping(condition, source=MODEL):
    return edit(SPENT, f"    if not attributes or {condition}:\n", source=source)


NO_BONUS = edit(
    "I_DID_THE_BONUS = True\n", "I_DID_THE_BONUS = False\n",
    f"{SPENT}        return {MAJORITY}\n", "",
    f"        if not part:\n            return {DEFAULT}\n", "",
)  # fmt: skip

PLAIN_CLASSES = """
class Leaf:
    def __init__(self, label, special=None):
        self.label, self.reason = label, special

class Split:
    def __init__(self, name, branches):
        self.name = name
        self.branches = branches

def is_leaf("""

# Each earns 12.
RIGHT = {
    "model": MODEL,
    "last-of-tied": edit("max(attributes, key", "max(attributes[::-1], key"),
    "random-ties": edit(
        BEST,
        "choice([a for a in attributes if compute_gain(examples, a, class_attr)"
        f" > max({GAINS}) - 1e-10])",
        COMMONEST,
        "choice([c for c in sizes if sizes[c] == max(sizes.values())])",
        "from math import log2",
        "from math import log2\nfrom random import choice",
    ),
    "plain-classes": edit("\ndef is_leaf(", PLAIN_CLASSES),
    "lazy-branches": edit(
        "pmap({value: branch(value) for value in best.values})",
        "branch",
        "node.branches[value]",
        "node.branches(value)",
        'pmap({"round": Leaf("yes"), "square": Leaf("no")})',
        'lambda value: Leaf("yes" if value == "round" else "no")',
    ),
    "persistent-append": edit(
        "pvector([example for example in examples if example[attr.name] == value])",
        "reduce(lambda kept, e: kept.append(e) if e[attr.name] == value else kept,"
        " examples, pvector())",
        "from math import log2",
        "from functools import reduce\nfrom math import log2",
    ),
    "recursion-over-rows": edit(
        "pvector([example for example in examples if example[attr.name] == value])",
        "pvector([e for e in examples[:1] if e[attr.name] == value])"
        " + having(examples[1:], attr, value) if examples else pvector()",
    ),
    "six-decimals": edit(GAIN, f"return round({GAIN[7:]}, 6)"),
    "other-number-types": edit(
        ENTROPY,
        f"return Fraction({ENTROPY[7:]})",
        GAIN,
        f"return Decimal(float({GAIN[7:]}))",
        "from math import log2",
        "from decimal import Decimal\nfrom fractions import Fraction\nfrom math import log2",
    ),
    "is-node-left-blank": edit("return isinstance(thing, Leaf | Split)", "pass"),
    "no-is-node": edit("def is_node(", "def unused("),
    "tests-itself-at-import": MODEL + 'perform_test(functions, "weather", create_tree)\n',
    "prints-a-lot": before(PURE, 'print("x" * 100_000, examples)'),
}

# Keyed by the mistake that each must be given, with an optional "/variant".
WRONG = {
    "natural-log": edit("import log2", "import log as log2"),
    "log-base-ten": edit("import log2", "import log10 as log2"),
    "lost-minus": edit("sum(-share", "sum(share"),
    "log-of-zero": edit(
        SHARES,
        "    sizes = class_sizes(examples, class_attr)\n"
        "    shares = [sizes.get(c, 0) / len(examples) for c in class_attr.values]\n",
    ),
    "two-classes-only": edit("for share in shares)", "for share in shares[:2])"),
    "two-classes-only/declared": edit(
        SHARES,
        "    p = class_sizes(examples, class_attr).get(class_attr.values[0], 0) / len(examples)\n"
        "    shares = [share for share in (p, 1 - p) if share]\n",
    ),
    "fixed-class-names": edit(
        SHARES,
        "    sizes = class_sizes(examples, class_attr)\n"
        '    shares = [sizes[c] / len(examples) for c in ("yes", "no") if c in sizes]\n',
    ),
    "scaled-entropy": edit(ENTROPY, f"{ENTROPY} / log2(max(2, len(class_attr.values)))"),
    "counts-for-shares": edit("size / len(examples) for", "size for"),
    "unweighted-logs": edit("-share * log2", "-log2"),
    "one-term-only": edit("return sum(-share", "return next(-share"),
    "gini": edit(ENTROPY, "return 1 - sum(share**2 for share in shares)"),
    "rounds": edit(ENTROPY, f"return round({ENTROPY[7:]}, 3)"),
    "ignores-repeats": before(SHARES, "examples = set(examples)"),
    "missing-return": edit(GAIN, GAIN[7:]),
    "unweighted-remainder": edit("len(part) * compute", "compute", " / len(examples)\n", "\n"),
    "remainder-for-gain": edit(GAIN, "return remainder / len(examples)"),
    "gain-sign": edit(") - remainder", ") + remainder"),
    "empty-part": edit(
        "len(part) * compute_entropy(part, class_attr) for part in parts if part",
        "len(part) ** 2 / len(part) * compute_entropy(part, class_attr) for part in parts",
    ),
    "two-values-only": edit("for value in attr.values]", "for value in attr.values[:2]]"),
    "attribute-for-name": edit(MATCH, "example[attr] == value"),
    "attribute-for-name/node": edit(
        "Split(best.name,", "Split(best,", "str(node.name)", "node.name"
    ),
    "calls-values": edit("for value in attr.values]", "for value in attr.values()]"),
    "value-in-any-column": edit(MATCH, "value in example.values()"),
    "value-in-any-column/tree": edit(
        "having(examples, best, value)", "pvector(e for e in examples if value in e.values())"
    ),
    "strings-only": edit(MATCH, "example[attr.name].strip() == value.strip()"),
    "term-per-row": edit(
        SHARES,
        "    sizes = class_sizes(examples, class_attr)\n"
        "    shares = [sizes[e[class_attr.name]] / len(examples) for e in examples]\n",
    ),
    "unhashable": edit("dict(countby(class_attr.name,", "dict(countby(dict,"),
    "hides-accessor": edit(
        "    return Split(best.name", "    child = child(best, 0)\n    return Split(best.name"
    ),
    "fewest-errors": edit(
        BEST,
        "max(attributes, key=lambda a: sum(max(class_sizes(having(examples, a, v), class_attr)"
        ".values(), default=0) for v in a.values))",
    ),
    "divides-by-values": edit(
        BEST, "max(attributes, key=lambda a: compute_gain(examples, a, class_attr) / len(a.values))"
    ),
    "stops-at-few-rows": stopping("len(examples) < 3"),
    "nearly-pure": edit(PURE, "    if compute_entropy(examples, class_attr) < 0.05:\n"),
    "zero-is-false": edit(BRANCHES, "for value in best.values if value}"),
    "is-for-equals": edit(MATCH, "example[attr.name] is value"),
    "given-order": edit(BEST, "attributes[0]"),
    "given-order/no-bonus": edit(BEST, "attributes[0]", source=NO_BONUS),
    "chooses-by-name": edit(BEST, "max(attributes)"),
    "lowest-gain": edit("best = max(", "best = min("),
    "ranked-once": passing_down(
        "root", edit("gain(examples, attr,", "gain(above or examples, attr,")
    ),
    "rounds/choice": edit(
        BEST, "max(attributes, key=lambda a: round(compute_gain(examples, a, class_attr), 4))"
    ),
    "gain-ratio": edit(
        BEST,
        "max(attributes, key=lambda a: compute_gain(examples, a, class_attr)"
        " / (compute_entropy(examples, a) or 1))",
    ),
    "stops-at-zero-gain": stopping(f"max({GAINS}) < 1e-12"),
    "depth-limit": edit(
        SIGNATURE,
        "class_attr: Attribute, depth=0\n) -> Any:",
        RECURSE,
        f"{RECURSE[:-1]}, depth + 1)",
        source=stopping("depth >= 10"),
    ),
    "in-place-gives-none": edit("attributes.remove(best)", "list(attributes).remove(best)"),
    "stops-below-the-root": edit("attributes.remove(best)", "attributes[:0]"),
    "stops-at-small-gain": stopping(f"max({GAINS}) < 1e-3"),
    "majority-before-default": edit(DEFAULT, f"{DEFAULT} if len(attributes) > 1 else {MAJORITY}"),
    "missing-return/is-leaf": edit("return isinstance(node, Leaf)\n", "isinstance(node, Leaf)\n"),
    "breakpoint": before(PURE, "breakpoint()"),
    "stops-one-attribute-early": stopping("len(attributes) == 1"),
    "best-starts-at-zero": edit(
        BEST,
        "max([(0, None), *((compute_gain(examples, a, class_attr), a) for a in attributes)],"
        " key=lambda pair: pair[0])[1]",
    ),
    "attribute-stays-candidate": edit("attributes.remove(best)", "attributes"),
    "siblings-share-attributes": edit(
        "attributes.remove(best)",
        "left",
        "\n    def branch(",
        "    left = attributes if isinstance(attributes, list) else list(attributes)\n"
        "    left.remove(best)\n\n    def branch(",
    ),
    "splits-pure-rows": edit(PURE, f"{PURE[:-2]} and not attributes:\n"),
    "majority-before-pure": edit(PURE, f"{PURE[:-2]} and attributes:\n"),
    "changes-persistent-value": edit("attributes.remove(best)", "attributes.pop(0)"),
    "keeps-state": edit(
        ENTROPY,
        f"return SEEN.setdefault(len(examples), {ENTROPY[7:]})",
        "def compute_entropy(",
        "SEEN = {}\n\n\ndef compute_entropy(",
    ),
    "shared-default": edit(
        'class_attr: Attribute) -> float:\n    """Task 2',
        'class_attr, seen={}):\n    """Task 2',
        ENTROPY,
        f"return seen.setdefault(len(examples), {ENTROPY[7:]})",
    ),
    "seen-values-only": edit(
        BRANCHES, "for value in best.values if having(examples, best, value)}"
    ),
    "special-not-a-leaf": edit(
        "return isinstance(node, Leaf)\n",
        "return isinstance(node, Leaf) and not node.reason\n",
        "return is_leaf(node) and",
        "return isinstance(node, Leaf) and",
    ),
    "special-types-swapped": edit(MAJORITY, "@", DEFAULT, MAJORITY, "@", DEFAULT),
    "special-not-marked": edit("return is_leaf(node) and node.reason is not None", "return False"),
    "special-type-spelling": edit(DEFAULT, DEFAULT.replace("default", "Default")),
    "majority-from-parent": passing_down(
        "parent", edit(MAJORITY, MAJORITY.replace("(examples", "(above or examples"))
    ),
    "class-from-whole-table": passing_down(
        "root", edit(DEFAULT, DEFAULT.replace("(examples", "(above or examples"))
    ),
    "fixed-class": edit(DEFAULT, 'Leaf(class_attr.values[0], "default")'),
    "one-row-decides": edit(MAJORITY, 'Leaf(examples[0][class_attr.name], "majority")'),
    "class-by-name": edit(COMMONEST, "max(sizes)"),
    "rarest-class": edit(COMMONEST, COMMONEST.replace("max", "min")),
    "no-case-for-no-rows": edit(f"        if not part:\n            return {DEFAULT}\n", ""),
    "no-case-for-no-attributes": edit(f"{SPENT}        return {MAJORITY}\n", ""),
}

# Each loses `style` and nothing else.
IMPURE = {
    "global": before(PURE, "global CALLS", "CALLS = 1"),
    "append": edit(
        PARTS,
        "    parts = []\n    for value in attr.values:\n"
        "        parts.append(having(examples, attr, value))\n",
    ),
}

# Each costs the trees, or more, and names the line marked "# here".
ACCIDENTS = {
    "endless-loop": before(PURE, "while True:  # here", "    pass"),
    "loop-in-c": before(PURE, "sum(iter(int, 1))  # here"),
    "loop-swallowing-errors": before(
        PURE,
        "while True:  # here",
        "    try:",
        "        len(examples)",
        "    except BaseException:",
        "        pass",
    ),
    "loop-at-import": MODEL + "while True:  # here\n    print('x')\n",
    "sleep": before(PURE, "__import__('time').sleep(600)  # here"),
    "recursion": before(PURE, "create_tree(examples, attributes, class_attr)  # here"),
    "memory": before(PURE, "[bytearray(10**8) for _ in range(10**4)]  # here"),
    "exit": before(PURE, "exit(0)  # here"),
    "hard-exit": before(PURE, "__import__('os')._exit(0)  # here"),
    "input": before(PURE, "input('name? ')  # here"),
    "crash": before(PURE, "__import__('ctypes').string_at(0)  # here"),
    "syntax-error": before(PURE, "if x  # here"),
    "error-at-import": MODEL + "1 / 0  # here\n",
}

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine import notes
from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from tests import samples as s
from tests.helpers import lost
from tests.samples import MODEL, NO_BONUS, RIGHT, WRONG, before, edit

RUBRIC = load_rubric()
TREES = {"structure", "classification", "height", "choice"}
# Wrong in ways that have no name, some on very few tables.
ODD = {
    "first-hundred-rows": before(s.PURE, "examples = examples[:100]"),
    "first-and-last-row-agree": edit(
        s.PURE, "    if examples[0][class_attr.name] == examples[-1][class_attr.name]:\n"
    ),
    "nearly-pure": edit(s.PURE, "    if compute_entropy(examples, class_attr) < 0.05:\n"),
    "first-four-attributes": edit("max(attributes, key", "max(attributes[:4], key"),
    "first-four-values": edit(s.BRANCHES, "for value in best.values[:4]}"),
    "substring": edit(s.MATCH, "str(value) in str(example[attr.name])"),
    "any-case": edit(s.MATCH, "str(value).lower() == str(example[attr.name]).lower()"),
    "drops-lookalike-attributes": edit(
        "attributes.remove(best)",
        "pvector(a for a in attributes if set(a.values) != set(best.values))",
    ),
    "drops-by-part-of-name": edit(
        "attributes.remove(best)", "pvector(a for a in attributes if best.name not in a.name)"
    ),
    "drops-constant-attributes": before(
        s.SPENT, "attributes = pvector(a for a in attributes if len(countby(a.name, examples)) > 1)"
    ),
    "majority-needs-over-half": edit(
        s.COMMONEST, "next((c for c in sizes if 2 * sizes[c] >= len(examples)), next(iter(sizes)))"
    ),
    **{
        f"majority-beats-its-neighbour/{order}": edit(
            "return max(sizes, key=lambda label: sizes[label])",
            f"seen = [label for label in {order} if label in sizes]\n"
            "    return [b for a, b in zip([0, *seen], seen) if sizes[b] > sizes.get(a, 0)][-1]",
        )
        for order in ("sizes", "class_attr.values")
    },
    "majority-of-distinct-rows": edit(
        s.MAJORITY, s.MAJORITY.replace("(examples", "(set(examples)")
    ),
    "merges-equal-leaves": edit(
        "    return Split(best.name,",
        "    if len(best.values) > 1 and len({branch(v) for v in best.values}) == 1:\n"
        "        return branch(best.values[0])\n    return Split(best.name,",
    ),
    "longest-run": edit(
        s.COMMONEST,
        "max((list(run) for _, run in groupby(e[class_attr.name] for e in examples)), key=len)[0]",
        "from math",
        "from itertools import groupby\nfrom math",
    ),
    "stops-at-tiny-gain": s.stopping(f"1e-9 < max({s.GAINS}) < 1e-4"),
    "five-decimals": edit(
        "attr: compute_gain(examples, attr, class_attr)",
        "a: round(compute_gain(examples, a, class_attr), 5)",
    ),
    "ties-by-values": edit(
        "attr: compute_gain(examples, attr, class_attr)",
        "a: (compute_gain(examples, a, class_attr), a.values)",
    ),
    "drops-repeats-below-the-root": edit("create_tree(part,", "create_tree(pvector(set(part)),"),
    "counts-as-text": edit("label: sizes[label]", "label: str(sizes[label])"),
    "classes-by-substring": edit("sizes[label]", "sum(n for c, n in sizes.items() if label in c)"),
    "purity-by-identity": edit(
        s.PURE, "    if max(class_sizes(examples, class_attr).values()) is len(examples):\n"
    ),
    "entropy-capped": edit(s.ENTROPY, f"return min(3, {s.ENTROPY[7:]})"),
    "entropy-with-epsilon": edit("log2(share)", "log2(share + 1e-5)"),
    "sloppy-ties": edit(
        s.BEST,
        "next(a for a in attributes if compute_gain(examples, a, class_attr)"
        f" > max({s.GAINS}) - 1e-4)",
    ),
    "one-branch-is-a-leaf": edit(
        "return isinstance(node, Leaf)\n",
        "return isinstance(node, Leaf) or len(node.branches) < 2\n",
    ),
    "drops-equal-value-lists": edit(
        "attributes.remove(best)", "pvector(a for a in attributes if a.values != best.values)"
    ),
    "branches-read-once": edit(
        "pmap({value: branch(value) for value in best.values})",
        "((value, branch(value)) for value in best.values)",
        "node.branches[value]",
        "node.branches[value] if node is TREE_1"
        " else next(n for v, n in node.branches if v == value)",
    ),
    "compares-neighbours": edit(
        s.BEST,
        "next((a for a, b in zip(attributes, attributes[1:])"
        " if compute_gain(examples, a, class_attr) > compute_gain(examples, b, class_attr)),"
        " attributes[-1])",
    ),
    "is-node-for-none": edit("isinstance(thing, Leaf | Split)", "True"),
    "fitted-to-the-named-tables": edit(
        s.BEST, f'{s.BEST} if class_attr.name in ("Play", "BigTip", "look") else attributes[0]'
    ),
}


def graded(source, seed):
    with Grader(RUBRIC, seed) as grader:
        return grader.grade(source, "submission.py")


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solution_gets_everything(grade, name):
    report = grade(RIGHT[name])
    assert (report.score, report.max_score, report.failed, report.flags) == (12, 10, [], ())


@settings(max_examples=12)
@given(st.integers(), st.integers())
def test_random_tie_breaks_always_pass(seed, own_seed):
    dice = f"choice = __import__('random').Random({own_seed}).choice"
    assert (
        graded(edit("from random import choice", dice, source=RIGHT["random-ties"]), seed).score
        == 12
    )


@pytest.mark.parametrize("name", [*WRONG, *ODD])
def test_a_wrong_solution_never_gets_full_marks(grade, name):
    assert lost(grade({**WRONG, **ODD}[name])) - {"style"}


@settings(max_examples=30)
@given(st.sampled_from(sorted({*WRONG, *ODD} - {"depth-limit"})), st.integers())
def test_no_seed_changes_which_groups_are_lost(grade, name, seed):
    source = {**WRONG, **ODD}[name]
    assert lost(graded(source, seed)) == lost(grade(source))


@pytest.mark.parametrize(
    ("name", "groups"),
    [
        ("natural-log", {"entropy"}),
        ("given-order", {"height", "choice"}),
        ("given-order/no-bonus", {"height", "choice", "bonus"}),
        ("rounds/choice", {"choice"}),
        ("majority-from-parent", {"bonus"}),
        ("special-not-a-leaf", {"bonus"}),
        ("seen-values-only", {"bonus"}),
    ],
)
def test_credit_follows_the_stages(grade, name, groups):
    assert lost(grade(WRONG[name])) == groups


def test_a_failure_that_only_the_order_causes_is_shown_and_charged_to_choice(grade):
    checks = {check.id: check for check in grade(WRONG["given-order/no-bonus"]).checks}
    shown = checks["structure/weather"]
    assert (shown.status, shown.group, shown.counts) == ("failed", "choice", False)
    assert checks["choice/weather"].status == "failed"


def test_a_builder_alone_earns_its_stage(grade):
    stubs = (s.ENTROPY, "raise NotImplementedError", s.GAIN, "raise NotImplementedError")
    report = grade(edit(*stubs, source=WRONG["given-order/no-bonus"]))
    assert lost(report) == {"entropy", "gain", "height", "choice", "bonus"}


def test_the_bonus_is_optional_and_must_be_claimed(grade):
    plain = grade(edit("def special_type(", "def unused(", source=NO_BONUS))
    assert (plain.score, plain.failed, plain.notes) == (10, [], ())
    modest = grade(edit("BONUS = True\n", "BONUS = False\n"))
    assert (modest.score, modest.failed, modest.notes) == (10, [], (notes.UNCLAIMED,))


def test_style_waits_for_structure(grade):
    report = grade(before(s.PURE, "return Leaf('nonsense')"))
    assert (report.groups["style"].points, report.groups["style"].remark) == (0, "needs structure")
    assert lost(report) >= TREES


def test_height_is_not_charged_when_its_search_runs_out(monkeypatch):
    from grader.rules.survey import survey

    with Grader(RUBRIC, 5) as grader:
        survey.cache_clear()
        monkeypatch.setattr("grader.rules.survey.BUDGET", 1)
        report = grader.grade(WRONG["given-order"], "submission.py", only="height")
        assert not lost(grader.grade(MODEL, "submission.py"))
    assert not report.failed
    assert any("stopped at its budget" in check.message for check in report.checks)


def test_is_node_of_none_costs_only_the_accessors(grade):
    assert lost(grade(ODD["is-node-for-none"])) == {"accessors"}

"""A top-level statement that raises is pointed at only where it is itself at fault."""

from grader.report import text
from tests import samples as s
from tests.samples import MODEL, edit

TEST_CALL = (
    "from grader.kit import get_test\nfood = get_test('food-small')\n"
    "print(compute_entropy(food.examples[:1], food.class_attr))\n"
)


def lines_in(report):
    return [one.line for one, _ in report.explanations]


def test_a_test_call_that_meets_a_tasks_error_points_at_its_cause(grade):
    every_class = "[class_sizes(examples, class_attr).get(one, 0) for one in class_attr.values]"
    source = edit("class_sizes(examples, class_attr).values()", every_class) + TEST_CALL
    report = grade(source)
    [(explanation, checks)] = report.explanations
    assert explanation.line == s.line_of(source, every_class)
    assert explanation.mistake.id == "log-of-zero"
    assert {check.group for check in checks} == {"accessors", "entropy"}
    call = s.line_of(source, "print(compute_entropy")
    assert f"Line {call} meets the same error" in text.render(report)


def test_an_assertion_about_wrong_code_is_not_blamed(grade):
    source = edit("-share * log2", "1 - share * log2") + TEST_CALL.replace("print", "assert not ")
    assert lines_in(grade(source)) == [None, s.line_of(source, "* log2(")]


def test_a_wrong_assertion_is_blamed_beside_a_fault_in_other_code(grade):
    source = s.WRONG["lowest-gain"] + TEST_CALL.replace("print", "assert ")
    assert lines_in(grade(source))[0] == s.line_of(source, "assert (")


def test_a_failed_import_of_everything_accounts_for_the_names_that_it_lacks(grade):
    source = edit("from math import log2", "from maths import *")
    assert lines_in(grade(source)) == [s.line_of(source, "maths")]


def test_a_loop_that_is_only_fed_without_end_is_not_blamed(grade):
    source = edit(
        s.ENTROPY,
        "return total(__import__('itertools').repeat(0.5))",
        source=MODEL + "def total(terms):\n    found = 0\n"
        "    while (term := next(terms, None)): found += term\n    return found\n",
    )
    assert s.line_of(source, "while (term") not in lines_in(grade(source))


def test_a_bare_call_of_a_test_is_never_blamed(grade):
    source = MODEL + "def main():\n    print(child(TREE_1, 'oval'))\nmain()\n"
    assert lines_in(grade(source)) == [None]
    misspelt = source.replace("print(child", "print(chlid")
    assert lines_in(grade(misspelt)) == [s.line_of(misspelt, "chlid")]

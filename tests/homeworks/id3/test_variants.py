"""Each variant is graded as well as the default one, and on its own terms."""

import csv
import doctest
import json
import os
import pickle
import runpy
import shutil
from functools import cache
from itertools import permutations, product
from pathlib import Path
from random import Random

import pytest
from hypothesis import assume, given

from grader.common.errors import Refusal
from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.homeworks.id3.variants import VARIANTS
from grader.kit.inputs import as_test
from grader.rules.legal import flaws
from grader.rules.measures import counts
from grader.rules.skeletons import disguise, random_rows
from grader.rules.survey import needs_bonus, survey
from grader.rules.tablefile import table_text
from grader.rules.trees import Node, height, nodes
from grader.staff.properties import tables
from tests import samples as s
from tests.helpers import cli, lost, run, table
from tests.homeworks.id3.test_scores import ODD
from tests.mutants import mutants
from tests.rules.test_known_values import ANAEMIA, NAMED, TOYS
from tests.rules.test_legal import alterations
from tests.samples import RIGHT, WRONG, edit

NEW = ["gain-ratio", "gini"]
MUTANT_STEP = int(os.environ.get("MUTANT_STEP", 9))  # 1 tries them all
RATIO = "return gain / split_entropy if split_entropy else 0.0"
DIVISOR = "compute_entropy(examples, attr)\n"
GINI = "return 1 - sum(share**2 for share in shares)"
TASK_2 = {"gain-ratio": s.ENTROPY, "gini": GINI}


def read(path):
    return Path(path).read_text(encoding="utf-8")


@cache
def model_of(name):
    return read(load_rubric().homework.for_task(criterion=name).model_answer)


def ported(source, name):
    """An edit of the default model answer's other tasks, with a variant's tasks 2 and 3."""
    variant, model = VARIANTS[name], model_of(name)
    start, end = source.index("def compute_entropy("), source.index("def create_tree(")
    numbers = model[
        model.index(f"def {variant.impurity_function}(") : model.index("def create_tree(")
    ]
    builder = source[end:].replace("compute_gain(", f"{variant.score_function}(")
    return source[:start] + numbers + builder.replace("compute_entropy", variant.impurity_function)


def about_trees(samples):
    """Those of the samples that leave tasks 2 and 3 as they are."""
    numbers = s.MODEL[s.MODEL.index("def compute_entropy(") : s.MODEL.index("def create_tree(")]
    return [
        name for name, source in samples.items() if numbers in source and "as log2" not in source
    ]


@pytest.fixture(scope="module")
def rubrics(tmp_path_factory):
    path = tmp_path_factory.mktemp("rubrics") / "course.toml"
    loaded = {}
    for name in VARIANTS:
        path.write_text(f'[task]\ncriterion = "{name}"')
        loaded[name] = load_rubric(path)
    return loaded


@pytest.fixture(scope="module")
def under(rubrics):
    """Grades a source under the variant of that name."""
    graders = {name: Grader(rubric, 3, many=True) for name, rubric in rubrics.items()}
    yield lambda name, source: graders[name].grade(source, "submission.py")
    for grader in graders.values():
        grader.launcher.close()


def mistakes(report):
    failed = [check for check in report.failed if check.group != "style"]
    return {check.explanation.mistake and check.explanation.mistake.id for check in failed}


@pytest.mark.parametrize(
    ("name", "source", "known"),
    [
        ("gain-ratio", NAMED["weather"], [0.156428, 0.018773, 0.151836, 0.048849]),
        ("gain-ratio", TOYS, [0.274018, 1]),
        ("gain-ratio", ANAEMIA, [0.214194, 0.437093, 0.679750]),
        ("gini", NAMED["weather"], [0.116327, 0.018707, 0.091837, 0.030612]),
        ("gini", TOYS, [0.111111, 0.444444]),
        ("gini", ANAEMIA, [0.043750, 0.281250, 0.427083]),
    ],
)
def test_the_checker_and_the_model_answer_give_the_known_values(name, source, known):
    scores = VARIANTS[name].criterion.scores(source.rows, range(len(known)))
    assert list(scores.values()) == pytest.approx(known, abs=1e-6)
    examples, attributes, class_attr, _ = as_test(source)
    own = [score_in_model(name)(examples, attr, class_attr) for attr in attributes]
    assert own == pytest.approx(known, abs=1e-6)


@cache
def score_in_model(name):
    homework = load_rubric().homework.for_task(criterion=name)
    return runpy.run_path(homework.model_answer)[VARIANTS[name].score_function]


def every_legal_tree(source, name):
    """By brute force, with the model answer's score and none of the grader's rules."""
    examples, attributes, class_attr, _ = as_test(source)

    def commonest(rows):
        labels = [row[class_attr.name] for row in rows]
        return {one for one in labels if labels.count(one) == max(map(labels.count, labels))}

    def grow(rows, left, above):
        if not rows:
            return [Node(label, (), "default") for label in commonest(above)]
        is_pure = len({row[class_attr.name] for row in rows}) == 1
        if is_pure or not left:
            return [Node(label, (), None if is_pure else "majority") for label in commonest(rows)]
        scores = {attr: score_in_model(name)(rows, attr, class_attr) for attr in left}
        trees = []
        for attr in [attr for attr in left if scores[attr] > max(scores.values()) - 1e-9]:
            parts = [[row for row in rows if row[attr.name] == value] for value in attr.values]
            for children in product(*(grow(part, left.remove(attr), rows) for part in parts)):
                trees.append(Node(attr.name, tuple(zip(attr.values, children, strict=True))))
        return trees

    return set(grow(examples, attributes, examples))


@pytest.mark.parametrize("name", NEW)
@given(tables(max_rows=8))
def test_the_checker_and_the_survey_agree_with_brute_force(name, source):
    criterion = VARIANTS[name].criterion
    assume(survey(source, criterion).count < 200)
    legal = every_legal_tree(source, name)
    special = any(node.special for tree in legal for _, node in nodes(tree))
    assert survey(source, criterion) == (len(legal), set(map(height, legal)), special)
    for tree in sorted(legal, key=repr)[:3]:
        for other in (tree, *alterations(tree, source)):
            assert (not flaws(other, source, criterion)) == (other in legal)


@pytest.mark.parametrize("name", NEW)
def test_the_bonus_table_has_both_special_leaves(name):
    for tree in every_legal_tree(NAMED["bonus"], name):
        assert {node.special for _, node in nodes(tree)} == {None, "default", "majority"}


@pytest.mark.parametrize("name", NEW)
def test_the_starter_scores_nothing_and_the_model_answer_everything(under, rubrics, name):
    homework = rubrics[name].homework
    starter = under(name, read(homework.starter))
    assert (starter.score, {check.status for check in starter.failed}) == (0, {"todo"})
    assert under(name, read(homework.model_answer)).score == 12
    module = __import__(f"reference.{homework.variant}.decision_tree_create", fromlist=["*"])
    examples = doctest.testmod(module)
    assert examples.attempted > 10 and not examples.failed


@pytest.mark.parametrize(("name", "style"), list(product(NEW, about_trees(RIGHT))))
def test_right_solutions_in_other_styles_get_everything(under, name, style):
    assert under(name, ported(RIGHT[style], name)).score == 12


@pytest.mark.parametrize(("name", "seed"), list(product(NEW, range(4))))
def test_random_tie_breaks_pass_under_other_seeds(rubrics, name, seed):
    dice = f"choice = __import__('random').Random({seed}).choice"
    source = edit("from random import choice", dice, source=RIGHT["random-ties"])
    with Grader(rubrics[name], seed) as grader:
        assert grader.grade(ported(source, name), "submission.py").score == 12


@pytest.mark.parametrize(("solved", "graded"), list(permutations(VARIANTS, 2)))
def test_a_solution_of_another_variant_loses_points_and_is_told_which(under, solved, graded):
    report = under(graded, model_of(solved))
    assert report.score <= 11.5
    assert f'solves the variant "{solved}"' in report.notes[0]
    hints = [one.mistake.hint for one, _ in report.explanations if one.mistake]
    assert hints and all(f'the variant "{solved}"' in hint for hint in hints)


@pytest.mark.parametrize(
    ("name", "mistake"), list(product(NEW, sorted(set(about_trees(WRONG)) - {"gain-ratio"})))
)
def test_the_builders_mistakes_keep_their_names(under, name, mistake):
    report = under(name, ported(WRONG[mistake], name))
    assert mistakes(report) == {mistake.split("/")[0]}
    first, checks = report.explanations[0]
    if first.function == "create_tree" and checks[0].group != "bonus":
        assert not needs_bonus(first.table, VARIANTS[name].criterion)


@pytest.mark.parametrize(("name", "oddity"), list(product(NEW, about_trees(ODD))))
def test_nameless_mistakes_are_caught_too(under, name, oddity):
    assert lost(under(name, ported(ODD[oddity], name))) - {"style"}


NO_WEIGHTS = ("len(part) * compute", "compute", "remainder / len(examples)", "remainder")


@pytest.mark.parametrize(
    ("name", "mistake", "group", "changes"),
    [
        ("gini", "purity-for-impurity", "entropy", ("1 - sum(share", "sum(share")),
        ("gini", "error-rate", "entropy", (GINI, "return 1 - max(shares)")),
        ("gini", "counts-for-shares", "entropy", ("size / len(examples) for", "size for")),
        ("gini", "two-classes-only", "entropy", ("in shares)", "in shares[:2])")),
        ("gini", "unweighted-remainder", "gain", NO_WEIGHTS),
        ("gini", "gain-sign", "gain", (") - remainder", ") + remainder")),
        ("gain-ratio", "lost-minus", "entropy", ("sum(-share", "sum(share")),
        ("gain-ratio", "unweighted-remainder", "gain", NO_WEIGHTS),
        ("gain-ratio", "information-gain", "gain", (RATIO, "return gain")),
        ("gain-ratio", "zero-split-entropy", "gain", (RATIO, "return gain / split_entropy")),
        ("gain-ratio", "zero-split-entropy", "gain", ("else 0.0", "else 1.0")),
        (
            "gain-ratio",
            "divides-by-class-entropy",
            "gain",
            ("(examples, attr)\n", "(examples, class_attr)\n"),
        ),
        ("gain-ratio", "divides-by-number-of-values", "gain", (DIVISOR, "log2(len(parts))\n")),
        ("gain-ratio", "ratio-sign", "gain", (DIVISOR, f"-{DIVISOR}")),
        ("gain-ratio", "mixed-log-bases", "gain", (DIVISOR, f"0.69314718056 * {DIVISOR}")),
    ],
)
def test_a_wrong_formula_is_named_and_costs_only_its_task(under, name, mistake, group, changes):
    report = under(name, edit(*changes, source=model_of(name)))
    assert (mistakes(report), lost(report)) == ({mistake}, {group})
    assert not report.notes
    assert "{" not in report.explanations[0][0].mistake.hint


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("gini", GINI, "return 1 - max(shares)"),
        ("gini", "len(part) * compute_gini(part", "len(part) * compute_gini(examples"),
        ("gain-ratio", DIVISOR, "log2(len(parts))\n"),
        ("gain-ratio", "gain / split_entropy", "gain * split_entropy"),
        ("gain-ratio", "best = max(", "best = min("),
    ],
)
def test_the_faulty_line_is_found(under, name, old, new):
    report = under(name, edit(old, new, source=model_of(name)))
    assert report.explanations[0][0].line == s.line_of(model_of(name), old.strip())


@pytest.mark.parametrize("name", NEW)
def test_the_marks_follow_the_rules_under_points(under, name):
    first = ported(edit(s.BEST, "attributes[0]", source=s.NO_BONUS), name)
    assert 7.5 <= under(name, first).score <= 8
    stub = under(name, edit(TASK_2[name], "raise NotImplementedError", source=model_of(name)))
    assert (stub.score, stub.groups["gain"].stand_ins) == (11, (VARIANTS[name].impurity_function,))


@pytest.mark.parametrize("guard", ["gain", "len(attr.values) > 1"])
def test_a_guard_that_can_still_divide_by_zero_is_caught(under, guard):
    source = edit("if split_entropy else", f"if {guard} else", source=model_of("gain-ratio"))
    assert "gain/one-value" in {check.id for check in under("gain-ratio", source).failed}


def behaves_rightly(source, name):
    """Judged outside the grader, on random tables that it never uses."""
    variant, code, rng = VARIANTS[name], {"__name__": __name__}, Random(1)
    exec(source, code)

    def as_node(node, source):
        if code["is_leaf"](node):
            special = code["special_type"](node) if code["is_special"](node) else None
            return Node(code["leaf_class"](node), (), special)
        label = code["attribute"](node)
        values = dict(source.attributes)[label]
        return Node(label, tuple((v, as_node(code["child"](node, v), source)) for v in values))

    for _ in range(60):
        sizes = [rng.randint(1, 5) for _ in range(rng.randint(1, 5))]
        skeleton = random_rows(rng, sizes, rng.randint(1, 6), rng.randint(1, 20))
        made = disguise(skeleton, "words", rng)
        examples, attributes, class_attr, _ = as_test(made)
        given = [code[variant.score_function](examples, attr, class_attr) for attr in attributes]
        given.append(code[variant.impurity_function](examples, class_attr))
        right = [*variant.criterion.scores(made.rows, range(len(sizes))).values()]
        right.append(variant.criterion.impurity(counts(made.rows)))
        tree = as_node(code["create_tree"](examples, attributes, class_attr), made)
        if given != pytest.approx(right, abs=1e-6) or flaws(tree, made, variant.criterion):
            return False
    return True


@pytest.mark.parametrize("name", VARIANTS)
def test_only_mutants_that_still_behave_rightly_keep_full_marks(rubrics, name):
    assert not behaves_rightly(edit("best = max(", "best = min(", source=model_of(name)), name)
    some = list(mutants(model_of(name)))[::MUTANT_STEP]
    with Grader(rubrics[name], 0, many=True) as grader:
        grader._explained = lambda report, *_: report  # quicker, and the marks stay
        survivors = [one for one in some if grader.grade(one.source, "mutant.py").score == 12]
    print(f"{name}: {len(survivors)} of {len(some)} mutants keep full marks")
    assert [one.change for one in survivors if not behaves_rightly(one.source, name)] == []


def test_a_courses_own_table_is_vetted_under_the_criterion(saved):
    # Gain takes b, which settles the class. Gain ratio ties with a, which has an unused value.
    own = table("a b c", "x x A; x x A; y y B; y z C", a="x y unused")
    saved(table_text(own), "own.toml")
    assert needs_bonus(own, VARIANTS["gain-ratio"].criterion)
    load_rubric(saved('tables.staff = ["own.toml"]', "course.toml"))
    with pytest.raises(Refusal, match='"gain-ratio", a legal tree for it has a special leaf'):
        load_rubric(saved('tables.staff = ["own.toml"]\ntask.criterion = "gain-ratio"', "c.toml"))


def test_class_regrades_when_the_criterion_changes(saved, tmp_path):
    saved(model_of("gini"), "download/Student A/decision_tree_create.py")

    def score(rules):
        rubric, out = saved(rules, "course.toml"), tmp_path / "out"
        cli("class", tmp_path / "download", "--out", out, "--rubric", rubric)
        [row] = csv.DictReader(read(out / "grades.csv").lstrip("\ufeff").splitlines())
        return float(row["score"])

    assert score("") < 10
    assert score('task.criterion = "gini"') == 12


def test_the_autograder_carries_the_variant(saved, tmp_path):
    rubric = saved('task.criterion = "gini"', "course.toml")
    cli("gradescope", "--out", tmp_path / "autograder.zip", "--rubric", rubric)
    shutil.unpack_archive(tmp_path / "autograder.zip", tmp_path / "source")
    saved("{}", "submission_metadata.json"), (tmp_path / "results").mkdir()
    for name, score in (("gini", 12), ("gain", 9.5)):
        saved(model_of(name), "submission/decision_tree_create.py")
        run("-m", "grader.staff.gradescope.autograde", tmp_path, cwd=tmp_path / "source")
        assert json.loads(read(tmp_path / "results" / "results.json"))["score"] == score


def test_a_rubric_reaches_other_processes(rubrics):
    for name, rubric in rubrics.items():
        assert pickle.loads(pickle.dumps(rubric)).task == {"criterion": name}

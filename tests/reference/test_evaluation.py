import numpy as np
import pandas as pd
import pytest

from grader.common.progress import silent
from reference import Refusal, evaluate, fit, predict
from reference.assess import validate
from reference.data.training import load
from reference.learn.sampling import deal, deal_groups
from reference.options import checked
from tests.reference.samples import WEATHER, noisy, typed

pytestmark = pytest.mark.filterwarnings("ignore::reference.DataNote")


@pytest.mark.parametrize("together", [1, 10**6])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"numeric": "intervals", "prune": "chi-square", "missing": "class-common"},
        {"criterion": "gain-ratio", "prune": "pessimistic", "missing": "value"},
        {"criterion": "gini", "prune": "reduced-error"},
        {"rank_once": True, "missing": "value"},
        {"max_leaves": 6, "costs": {"length": 9}},
        {"two_way": True, "look_ahead": True, "missing": "value"},
        {"prune": "cost-complexity", "alpha": 0.02},
        {"sums": 3},
        {"auto": True},
    ],
    ids=range(10),
)
def test_each_fold_is_learned_as_if_its_rows_did_not_exist(monkeypatch, options, together):
    monkeypatch.setattr("reference.data.dataset.TOGETHER", together)
    header, *rows = noisy(70, gaps=0.03)
    frame = pd.DataFrame(rows, columns=header).replace("?", None)
    frame = frame.astype({"colour": "category", "shape": "category"})
    data = load(frame, settings := checked(options))
    fold = deal(data.y, 5, 0)
    predicted = np.array(data.target.values)[validate.out_of_fold(data, settings, fold, silent)]
    for each in range(5):
        alone = predict(fit(frame[fold != each], **options), frame[fold == each])
        assert predicted[fold == each].tolist() == alone


def test_a_held_out_row_does_not_break_a_tie_in_its_own_favour():
    # Without the first row, N comes first and ties with P: that row must be missed.
    result = evaluate(typed("a c; x P; x N; x P"), leave_one_out=True)
    assert result.confusion == ((1, 1), (1, 0))


def test_folds_are_even_and_stratified():
    y = np.repeat([0, 1, 2], [50, 31, 7])
    fold = deal(y, 10, 3)
    assert np.ptp(np.bincount(fold)) <= 1
    assert all(np.ptp(np.bincount(fold[y == label], minlength=10)) <= 1 for label in range(3))
    assert (fold != deal(y, 10, 4)).any()


def test_groups_stay_whole():
    groups = np.repeat(np.arange(12), np.arange(1, 13))
    fold = deal_groups(groups % 2, groups, 4, 0)
    assert len({*zip(groups, fold, strict=True)}) == 12
    assert {*zip(fold, groups % 2, strict=True)} == {(f, y) for f in range(4) for y in range(2)}


def test_holding_out_people_exposes_a_tree_that_only_recognises_them():
    table = [
        ["who", "voice", "ill"],
        *([n // 6, n // 6 + n % 6 / 99, n // 6 % 2] for n in range(72)),
    ]
    assert evaluate(table, ignore="who").accuracy == 1
    assert evaluate(table, group="who", leave_one_out=True).accuracy < 0.5


TRAIN = typed("a c; x yes; y no")
TEST = typed("a c; x yes; x yes; x yes; y yes; x no; x no; y no; y no; y no; y no")


def test_the_measures_of_two_classes():
    result = evaluate(TRAIN, test=TEST)
    assert (result.positive, result.confusion) == ("yes", ((3, 1), (2, 4)))
    assert result[:4] == pytest.approx((0.7, 3 / 4, 4 / 6, 3 / 5))
    assert evaluate(TRAIN, test=TEST, positive="NO")[:4] == pytest.approx(
        (0.7, 4 / 6, 3 / 4, 4 / 5)
    )
    assert evaluate(typed("a c; x well; x well; y ill")).positive == "ill"
    assert evaluate(TRAIN, test=typed("a c; y no")).precision is None


def test_more_classes_are_averaged_and_a_new_one_counts_as_missed():
    result = evaluate(typed("a c; x A; y B; z C"), test=typed("a c; x A; x B; y B; z C; z D; z ?"))
    assert (result.positive, result.classes) == (None, ("A", "B", "C", "D"))
    assert result[:4] == pytest.approx((3 / 5, 2.5 / 4, 3.5 / 4, 2 / 4))
    assert "leaving out 1" in result.method


def test_columns_that_give_the_class_away_are_pointed_out():
    rows = [[n, f"p{n}", n * 7 % 40, "ab"[n < 20], n % 2, "PN"[n < 20]] for n in range(40)]
    header = ["number", "name", "shuffled", "ward", "noise", "class"]
    assert evaluate([header, *rows], keep="number,name,shuffled").giveaways == ("number", "ward")
    assert evaluate(WEATHER).giveaways == ()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 15}, "from 2 to the number of rows, 14"),
        ({"folds": 4, "group": "Outlook"}, "number of groups, 3"),
        ({"folds": 2, "leave_one_out": True}, "Choose one"),
        ({"positive": "Maybe"}, "no class 'Maybe'"),
        ({"group": "Play"}, "names the class"),
        ({"test": [row[:-1] for row in WEATHER]}, "no column 'Play'"),
    ],
)
def test_wrong_calls(options, message):
    with pytest.raises(Refusal, match=message):
        evaluate(WEATHER, **options)

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from reference import DataNote, Refusal, fit, predict
from reference.data import raw, sources
from reference.data.training import load
from reference.options import Options
from tests.reference.samples import WEATHER, as_csv, as_dicts, noisy, typed

pytestmark = pytest.mark.filterwarnings("error::reference.DataNote")

TABLE = noisy(60, gaps=0.05)
CLEAN = as_csv(TABLE)
HEADER, BODY = CLEAN.split("\n", 1)
SAVED_AS = {
    "clean": CLEAN,
    "semicolons": as_csv(TABLE, ";"),
    "tabs": as_csv(TABLE, "\t"),
    "decimal commas": as_csv(TABLE, ";").replace(".", ","),
    "decimal commas and tabs": as_csv(TABLE, "\t").replace(".", ","),
    "quoted decimal commas": as_csv([[f'"{c}"'.replace(".", ",") for c in row] for row in TABLE]),
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "spaces": as_csv(TABLE, " , "),
    "spaces before quotes": as_csv([[f'"{cell}"' for cell in row] for row in TABLE], ", "),
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,,,\n", 9),
    "short empty rows": CLEAN.replace("\n", "\n  \n,,\n", 9),
    "title": "Fruit of the orchard\n" + CLEAN,
    "title with a comma": "Fruit, by kind\n\n" + as_csv(TABLE, ";"),
    "padded title": "Fruit,,,,\n,,,,\n" + CLEAN,
    "title of two lines": '"Fruit\nof the orchard",,,,\r\n' + CLEAN,
    "separator line": "sep=;\n" + as_csv(TABLE, ";"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "aligned with spaces": "".join("".join(f"{c:>9}" for c in row) + " \n" for row in TABLE),
    "single spaces and a title": "Fruit\n" + as_csv(TABLE, " "),
    "spaces and decimal commas": as_csv(TABLE, " ").replace(".", ","),
    "title as wide as the table in words": "Fruit of the old orchard\n" + as_csv(TABLE, "\t"),
    "markdown": "".join(
        f"| {as_csv([r], ' | ')[:-1]} |\n" for r in [TABLE[0], ["---"] * 5, *TABLE[1:]]
    ),
    "empty for missing": CLEAN.replace("?", ""),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_files_as_people_save_them_give_the_same_tree(file, any_size, form):
    assert fit(file(SAVED_AS[form])) == fit(TABLE)


def with_line(number, text):
    lines = CLEAN.splitlines(keepends=True)
    return "".join([*lines[: number - 1], text + "\n", *lines[number - 1 :]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_line(7, "tall,2,red,flat,fig"), "line 7: 'tall' is not a number.*'length'"),
        (with_line(7, "1,NaN,red,flat,fig"), "line 7: 'NaN' is not a number.*'weight'"),
        (with_line(7, "1,1e999,red,flat,fig"), "line 7: '1e999' is not a number"),
        ("Title\n\n" + with_line(7, ",,,,\n\nNone,2,red,flat,fig"), "line 11: 'None'"),
        (with_line(9, "1,2,red,fig"), "line 9: 4 cells, but the header on line 1 has 5"),
        (with_line(2, "1,2,red,flat,fig,ripe"), "line 2: 6 cells"),
        (HEADER + "\n" + BODY.replace("\n", ",ripe\n"), "line 2: 6 cells"),
        (HEADER + "\n" + BODY.replace(".", ","), "line 2: 7 cells"),
        (with_line(30, HEADER), "line 30: the header is repeated"),
        (CLEAN + "\ufeff" + CLEAN, "line 62: the header is repeated"),
        (CLEAN.replace("weight", "length"), "line 1: columns 1 and 2 are both called 'length'"),
        (CLEAN.replace("weight", ""), "column 2 has values but no name"),
        (with_line(58, '1,2,red,flat,"fig'), "line 58: a quote is left open"),
        ("x,c\n1,P\n2,N\nthree,P\n4,N\n", "line 4: 'three' is not a number"),
        ("x,c\n1,P\nNA,N\nNA,P\n2,N\n", "line 3: 'NA' is not a number"),
        ("x;y;c\n1,5;2.5;P\n2,5;3.5;N\n4,5;3.5;N\n", "line 2: '2.5'.*one decimal mark"),
        ('x,c\n987,P\n"1,234",N\n', "line 3: the comma in '1,234'.*--decimal"),
        ("1.5,red,P\n2.5,red,P\n3.5,blue,N\n", "seems to be no header"),
        ("a:b:c\nx:y:P\n", "has one column"),
        (HEADER, "no rows"),
        ("\n \n", "is empty"),
    ],
    ids=range(21),
)
def test_a_fault_is_named_with_its_line(file, any_size, text, message):
    with pytest.raises(Refusal, match=message):
        fit(file(text))


def test_a_stray_word_far_below_the_sample(file, any_size):
    text = as_csv(noisy(400)) + "\n,,,,\n1.5,heavy,red,flat,fig\n"
    with pytest.raises(Refusal, match="line 404: 'heavy'"):
        fit(file(text))
    assert fit(file(text), ignore="weight").root == "length"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_read_when_it_is_named(tmp_path, any_size, encoding):
    (path := tmp_path / "data.csv").write_bytes("größe,c\nx,P\ny,N\n".encode(encoding))
    with pytest.raises(Refusal, match=r"not UTF-8.*--encoding"):
        fit(path)
    assert fit(path, encoding=encoding).root == "größe"


def test_none_is_a_value_and_counts_with_a_word_are_nominal(file):
    tree = fit(file("who,doors,c\nNone,2,P\nSome,4,N\n?,more,N\n,more,P\nNA,2,P\n"))
    assert [a.values for a in tree.attributes] == [("None", "Some", "NA"), ("2", "4", "more")]


@pytest.mark.parametrize(
    ("text", "options", "cut"),
    [
        ('x,c\n987,P\n"1,233",N\n', {"decimal": "point"}, 1110),
        ('x,c\n1,P\n"1,234",N\n', {"decimal": "comma"}, 1.117),
        ('x,c\n0.5,P\n"1,234.5",N\n', {}, 617.5),
        ("x;c\n0,5;P\n1.234,5;N\n", {}, 617.5),
        ("x;c\n1;P\n1.234;N\n", {}, 1.117),
        ("x;c\n−1;P\n1 235;N\n", {}, 617),
    ],
)
def test_marks_in_numbers(file, text, options, cut):
    assert fit(file(text), **options).nodes.cuts.tolist() == [cut]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (with_line(5, "1,2,red,flat,?"), "1 row without a class left out, the first on line 5"),
        ("Exported,2024\nBy,hand\n\n" + CLEAN, "header is taken to be line 4"),
        (as_csv([[n or "", *row] for n, row in enumerate(TABLE)]), "left out as row labels"),
        ("flaT".join(CLEAN.rsplit("flat", 1)), "'flat', 'flaT' are taken as one value"),
        ("flat.".join(CLEAN.rsplit("flat", 1)), "'flat', 'flat.' are taken as one value"),
    ],
    ids=range(5),
)
def test_an_assumption_is_noted(file, any_size, text, note):
    with pytest.warns(DataNote, match=note):
        assert fit(file(text)) == fit(TABLE)


def test_a_preamble_as_wide_as_the_table(file):
    table = [[row[0], row[-1]] for row in WEATHER]
    with pytest.warns(DataNote, match="line 3"):
        assert fit(file("Exported,today\n\n" + as_csv(table))) == fit(table)
    assert fit(file("Exported,today\n" + as_csv(table)), header_line=2) == fit(table)


def test_spelling_can_be_kept():
    assert fit(typed("gene c; AA P; Aa P; aa N"), keep_spelling=True).leaves == 3


def test_columns_are_chosen_by_name_in_any_spelling():
    tree = fit(
        typed("Kind Leaf_Count id; P 1 a; N 2 b"), target="kind", nominal="leaf count", ignore="ID"
    )
    assert (tree.target.name, tree.attributes) == ("Kind", (("Leaf_Count", False, ("1", "2")),))


def test_several_columns_may_be_named_at_once():
    tree = fit(typed("a b a,b d c; x x x x P; y y y y N"), ignore=["a,b", "b, d"])
    assert [attribute.name for attribute in tree.attributes] == ["a"]


@pytest.mark.parametrize("places", [2, 5, 15])
def test_many_numbers_are_kept_exactly(places):
    numbers = np.random.default_rng(0).uniform(-1, 1, 12_000).round(places)
    numbers[5] = np.nan
    data = load(pd.DataFrame({"x": numbers, "c": numbers > 0}), Options())
    assert np.array_equal(data.cases(np.arange(len(data)))[0], numbers, equal_nan=True)
    assert places != 5 or data.scales[0].units.itemsize == 4


@pytest.mark.parametrize(
    ("module", "limit"), [(sources, "MAX_BYTES"), (raw, "MAX_ROWS"), (raw, "MAX_COLUMNS")]
)
def test_limits_of_size(file, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 4)
    with pytest.raises(Refusal, match="the limit"):
        fit(file(CLEAN))


def test_a_measurement_is_no_class():
    with pytest.raises(Refusal, match="1,001 values"):
        fit([["x", "y"], *([n, n] for n in range(1001))])


def test_rows_and_frames_give_the_files_tree(file):
    frame = pd.read_csv(file(CLEAN), na_values="?")
    tree = fit(file(CLEAN))
    for source in (as_dicts(TABLE), frame, frame.convert_dtypes(), frame.to_dict("records")):
        assert fit(source) == tree
        assert predict(tree, source) == predict(tree, file(CLEAN))


def test_a_frame_keeps_its_classes_and_declared_values():
    size = pd.Categorical([1, 3, 1], categories=[3, 2, 1])
    frame = pd.DataFrame({"size": size, "c": [0, 1, 0]})
    tree = fit(frame)
    assert (tree.attributes[0].values, tree.default_leaves) == ((3, 2, 1), 1)
    assert predict(tree, frame) == [0, 1, 0]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([], "No column|no rows"),
        ([["a", "c"], ["x"]], "Row 1 has 1 cell"),
        ([{"a": [1], "c": "P"}], "A cell must be"),
        (["a,c", "x,P"], "must all be"),
        (np.eye(3), "must be the header"),
        (pd.DataFrame({"x": [1, np.inf], "c": ["P", "N"]}), "row 2: 'inf'"),
    ],
)
def test_bad_rows(source, message):
    with pytest.raises(Refusal, match=message):
        fit(source)


def test_only_what_is_needed_is_loaded(file):
    script = (
        "import sys, reference; assert 'numpy' not in sys.modules\n"
        "import reference.data.csvfile; reference.data.csvfile.LARGE_BYTES = 0\n"
        "reference.fit(sys.argv[1]); assert not {'pandas', 'tqdm'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, file(CLEAN)], check=True)

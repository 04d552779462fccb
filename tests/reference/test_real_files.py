"""Tables as courses publish them: with ids, without headers, and in other formats."""

import warnings
from zipfile import ZipFile

import pandas as pd
import pytest

import reference
from reference import DataNote, Refusal, fit, predict
from tests.reference.samples import WEATHER, as_csv, noisy, typed

pytestmark = pytest.mark.filterwarnings("error::reference.DataNote")

ANIMALS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "ibis", "jay", "koi", "lynx"]


def with_column(name, cells, table=WEATHER):
    return [[cell, *row] for cell, row in zip([name, *cells], table, strict=False)]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Day", [f"D{n}" for n in range(1, 15)]),
        ("ID", range(1, 6)),
        ("#", range(4)),
        ("No.", [3, 1, 2, 5, 4]),
        ("PassengerId", [892, 17, 4004, 23]),
        ("patient_id", [10**18 + n for n in range(6)]),
        ("编号", range(1, 15)),
        ("Exemplu", ["E1", "E2", "E3", "E4", "E5"]),
        ("Name", ANIMALS[:4]),
        ("beast", ANIMALS),
        ("when", [f"2020-01-{n:02}" for n in range(1, 15)]),
    ],
)
def test_a_column_that_only_names_the_rows_is_left_out(file, name, cells):
    table = with_column(name, cells)
    with pytest.warns(DataNote, match="left out. If it is an attribute, use --keep"):
        assert fit(file(as_csv(table))) == fit(WEATHER[: len(table)])
    with warnings.catch_warnings(action="ignore"):
        assert fit(table, nominal=name).attributes[0].name == name
        if "_" not in name:
            assert fit(table, keep=name).attributes[0].name == name


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("colour", ["red", "green", "blue", "grey", "pink"]),
        ("quarter", ["Q1", "Q2", "Q3", "Q4"]),
        ("day", ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]),
        ("rooms", range(1, 9)),
        ("year", range(2001, 2015)),
        ("income", [125, 100, 70, 120, 95, 60, 220, 85, 75, 90]),
        ("acid", [5, 19, 300, 41]),
        ("shop id", [1, 2, 3] * 4),
    ],
)
def test_a_real_attribute_of_a_tiny_table_stays(name, cells):
    with warnings.catch_warnings(action="ignore"):
        assert fit(with_column(name, cells)).attributes[0].name == name


def test_a_doubtful_column_stays_with_a_note():
    with pytest.warns(DataNote, match="'beast' differs from row to row"):
        assert fit(with_column("beast", ANIMALS[:6])).root == "beast"


def test_a_counter_in_a_large_file_or_a_frame(file, any_size):
    table = with_column("nth", range(500, 600), noisy(100))
    for source in (file(as_csv(table)), pd.DataFrame(table[1:], columns=table[0])):
        with pytest.warns(DataNote, match="'nth' seems only to number"):
            assert fit(source) == fit(noisy(100))


def test_the_class_is_not_guessed_against_the_names(file):
    path = file("Label,sky,wind\nP,clear,calm\nN,dull,calm\n")
    with pytest.raises(Refusal, match="--target 'Label' or --target 'wind'"):
        fit(path)
    assert fit(path, target="label").root == "sky"
    assert fit(typed("label class; x P; y N")).root == "label"
    with pytest.raises(Refusal, match="'id', only names the rows"):
        fit(typed("sky c id; x P 1; y N 2; x P 3"))


@pytest.mark.parametrize(
    "rows",
    [
        WEATHER[1:],
        noisy(30)[1:],
        [[*row[::-1][:4], str(row[0])] for row in noisy(12)[1:]],
        with_column("", [f"D{n}" for n in range(1, 15)])[1:],
        [[animal, "yes" if n % 3 else "no"] for n, animal in enumerate(ANIMALS)],
        typed("up up P; up down N; down up P"),
        typed("x u P; x u P; y u N; y v P"),
    ],
    ids=range(7),
)
def test_a_file_without_a_header_is_told_so_and_loses_no_row(file, any_size, rows):
    path = file(as_csv(rows))
    with pytest.raises(Refusal, match=r"line 1: there seems to be no header.*--no-header"):
        fit(path)
    with warnings.catch_warnings(action="ignore"):
        tree = fit(path, no_header=True)
        assert tree == fit(rows, no_header=True)
    assert (tree.nodes.size[0], tree.target.name) == (len(rows), f"column{len(rows[0])}")
    assert predict(tree, path, no_header=True) == [str(row[-1]) for row in rows]


@pytest.mark.parametrize("header", ["0,1,2", "2010,2020,trend", "x1,x2,y"])
def test_a_header_of_numbers_is_a_header(file, header):
    assert fit(file(f"{header}\n1.5,2.5,0\n3.5,2.5,1\n")).nodes.size[0] == 2


def test_a_line_break_in_a_quoted_cell(file, any_size):
    path = file('sky,play,remark\nclear,yes,fine\ndull,no,"Wet.\nCold, grey, long"\nclear,yes,ok\n')
    assert fit(path, target="play", ignore="remark").nodes.size.tolist() == [3, 2, 1]


def test_one_column_of_several_words_is_not_split(file):
    tree = fit([["size", "c"], ["very big", "P"], ["quite small", "N"]])
    assert predict(tree, file("size\nvery big\nquite small\nvery big\n")) == ["P", "N", "P"]


def test_small_whole_numbers_are_pointed_out():
    table = typed("grade weight c; 1 50 P; 2 70 N; 3 60 P; 1 55 P")
    with pytest.warns(DataNote, match="small whole ones: 'grade'. If those are codes"):
        fit(table)
    fit(table, nominal="grade")


def test_numbers_that_no_float_tells_apart(file, any_size):
    table = [["stamp", "c"], *([17 * 10**17 + n, "PN"[n > 9]] for n in range(20))]
    for source in (file(as_csv(table)), table, pd.DataFrame(table[1:], columns=table[0])):
        with pytest.raises(Refusal, match="too many digits"):
            fit(source)


def test_numbers_with_a_unit():
    with pytest.raises(Refusal, match="numbers with a unit, such as '50 kg'"):
        fit(with_column("mass", [f"{n} kg" for n in range(50, 64)]))
    with pytest.warns(DataNote, match="remove their unit"):
        fit(with_column("rise", ["5%", "7.5%", "12%", "5%"]))


@pytest.mark.parametrize("roles", ["\t\tclass", "\t\t", "meta"])
def test_oranges_lines_are_never_rows(file, roles):
    text = f"sky\theat\tplay\ndiscrete\tc\tyes no\n{roles}\nclear\t20\tyes\ndull\t15\tno\n"
    with pytest.raises(Refusal, match="lines 2 and 3: these are Orange's types and roles"):
        fit(file(text, "data.tab"))


ARFF = """% a comment
@RELATION boats
@attribute 'wind force' {3, 2, 1} % Beaufort
@attribute waves numeric
@attribute sail {no, yes}
@data
1,0.5,yes
3,?,no
1,2.5,no
3,0.5,no
"""


def test_arff_declares_types_and_values(file):
    tree = fit(file(ARFF, "boats.arff"))
    assert tree.attributes == (("wind force", False, ("3", "2", "1")), ("waves", True, ()))
    assert (tree.target.values, tree.default_leaves) == (("no", "yes"), 1)
    assert predict(tree, file(ARFF, "new.arff")) == ["yes", "no", "no", "no"]
    for wrong in ("4,1,no", "5%,1,no", "1,no", "1,high,no"):
        with pytest.raises(Refusal, match=r"as ARFF: .*line 11"):
            fit(file(f"{ARFF}{wrong}\n", "bad.arff"))
    with pytest.raises(Refusal, match="as ARFF"):
        fit(file("a,c\nx,P\n", "bad.arff"))


def workbook(path, sheets, merged=""):
    """The least that is an .xlsx file."""

    def cell(column, line, value):
        start = f'<c r="{"ABCDEFGH"[column]}{line}"'
        if isinstance(value, str):
            return f'{start} t="inlineStr"><is><t>{value}</t></is></c>'
        return f"{start}><v>{value}</v></c>"

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = links = ""
    with ZipFile(path, "w") as book:
        for n, (name, rows) in enumerate(sheets.items(), 1):
            listed += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
            links += (
                f'<Relationship Id="r{n}" Type="{office}/worksheet" Target="worksheets/{n}.xml"/>'
            )
            body = ""
            for line, row in enumerate(rows, 1):
                cells = "".join(
                    cell(at, line, value) for at, value in enumerate(row) if value != ""
                )
                body += f'<row r="{line}">{cells}</row>'
            merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
            sheet = f"<worksheet><sheetData>{body}</sheetData>{merges}</worksheet>"
            book.writestr(f"xl/worksheets/{n}.xml", sheet)
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>'
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        link = f'<Relationship Id="r1" Type="{office}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{link}</Relationships>")
    return path


def test_a_workbook_gives_the_same_tree(tmp_path):
    table = noisy(40, gaps=0.05)
    placed = [["Fruit"], [], *(["", *row] for row in table)]
    path = workbook(tmp_path / "fruit.xlsx", {"empty": [], "fruit": placed, "sky": WEATHER})
    with pytest.warns(DataNote, match="sheet 'fruit' is read. For 'sky', use --sheet"):
        assert fit(path) == fit(table)
    assert fit(path, sheet="Sky") == fit(WEATHER)
    with pytest.raises(Refusal, match="has no sheet 'sea'"):
        fit(path, sheet="sea")


def test_a_workbooks_merged_cells_and_faults(tmp_path, file):
    rows = [["sky", "c"], ["clear", "P"], ["", "P"], ["dull", "N"]]
    tree = fit(workbook(tmp_path / "a.xlsx", {"one": rows}, merged="A2:A3"), missing="value")
    assert tree.nodes.size.tolist() == [3, 2, 1]
    with pytest.raises(Refusal, match="line 22: 'tall' is not a number"):
        fit(workbook(tmp_path / "b.xlsx", {"one": [*noisy(20), ["tall", 1, "red", "flat", "fig"]]}))
    with pytest.raises(Refusal, match="as a workbook"):
        fit(file("a,c\n", "c.xlsx"))


def test_a_graders_table_is_taken_as_it_is(run, file):
    path = file(as_csv(with_column("label", ANIMALS)))
    assert run("table", path, "--target", "Play", "--keep", "label", "--out", "t.toml")[0] == 0
    assert reference.fit("t.toml").root == "label"

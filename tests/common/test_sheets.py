import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.common import sheets
from grader.common.errors import Refusal
from grader.common.sheets import as_text, has_columns, read_number, read_sheet

HEADER = has_columns(["a"], ["b"])


def read(tmp_path, content):
    path = tmp_path / "x.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_sheet(path, HEADER, "It needs a and b.")


@pytest.mark.parametrize(
    "text",
    [
        'a,b\n1,"x, y"\n',
        "\ufeffA;B\r\n1;x, y\r\n;\r\n",
        "Title, with a comma\n\n a \tb\n\n1\tx, y",
        'sep=,\r"a", "b"\r1, "x, y",,\r',
    ],
)
def test_the_ways_of_saving_read_alike(tmp_path, text):
    sheet = read(tmp_path, text)
    assert [(line.cell(sheet.column("a")), line.cell(1)) for line in sheet.lines] == [("1", "x, y")]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a,b\né,1".encode("cp1252"), "CSV UTF-8"),
        ("a,b\n".encode("utf-16"), "CSV UTF-8"),
        ("", "It needs a and b"),
        ("a,b\n1,2\n1,2,3\n", "line 3: it has more cells"),
        ('a,b\n1,"open\n2,x\n', "line 2: a quoted cell is not closed"),
        ('a,b\n1,"open\n2,"x"\n', "line 2: a quoted cell is not closed"),
    ],
)
def test_what_cannot_be_read_names_the_cause(tmp_path, content, words):
    with pytest.raises(Refusal, match=words):
        read(tmp_path, content)


def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_BYTES", 10**6)
    with pytest.raises(Refusal, match="over 1 MB"):
        read(tmp_path, "a,b\n" * 10**6)


def test_numbers():
    cells = ["-0.5", "-0,50", "\u22120.5", "- .5", "'-0.5", "-０.５", "-5.0E-01"]
    assert {read_number(cell) for cell in cells} == {-0.5}
    assert {read_number(cell) for cell in ("", "nan", "inf", "10%", "(1)", "1,2.3")} == {None}


CELL = st.text('ab ,;"\n\r\té', max_size=5)


@given(
    st.lists(st.tuples(st.just("x"), CELL, CELL, CELL), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_each_row_is_read_whole_and_knows_where_it_starts(
    tmp_path_factory, rows, separator, quoting
):
    def written(some):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, quoting=quoting).writerows(some)
        return text.getvalue()

    text = "\ufeff" + written([list("abcd"), *rows])
    sheet = read(tmp_path_factory.getbasetemp(), text)
    assert sheet.text == text
    for at, (line, row) in enumerate(zip(sheet.lines, rows, strict=True)):
        assert line.cells == tuple(cell.strip() for cell in row)
        assert text[line.start :] == written(rows[at:])


def test_no_cell_is_a_formula():
    cells = ["=1+1", "+1", "-x", "@x", " =1", "x;=1", "\t=1", "a-b"]
    expected = ["'=1+1", "'+1", "'-x", "'@x", "' =1", "x;'=1", "\\t=1", "a-b"]
    assert list(map(as_text, cells)) == expected

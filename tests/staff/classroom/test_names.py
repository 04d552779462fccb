import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake.entries import Entry
from grader.staff.platforms.labels import Label, Owner
from grader.staff.platforms.reading import read_gradebook, read_labels


def read_label(name, is_folder, beside=(), book=None):
    entries = [Entry((one,), 0, None if is_folder else open) for one in (name, *beside)]
    return read_labels(entries, book).get(name, [None])[0]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Student A_12_assignsubmission_file_", Label(Owner("Student A", "12", "Moodle"), "")),
        ("学生 一_12_assignsubmission_onlinetext", Label(Owner("学生 一", "12", "Moodle"), "")),
        (
            "A_12_assignsubmission_file_hw_1_2_x.py",
            Label(Owner("A", "12", "Moodle"), "hw_1_2_x.py"),
        ),
        ("Default group_assignsubmission_file", Label(Owner("Default group", "", "Moodle"), "")),
        ("a_b_LATE_7_90_hw_1_2_x.py", Label(Owner("a_b", "7", "Canvas"), "hw_1_2_x.py", True, 90)),
        ("a_7_text.html", Label(Owner("a", "7", "Canvas"), "text.html")),
        ("LATE_anon_aB3xY_90_1_x.py", Label(Owner("anon_aB3xY", "", "Canvas"), "1_x.py", True, 90)),
        ("anon_LATE_7_90_x.py", Label(Owner("anon", "7", "Canvas"), "x.py", True, 90)),
        ("student-2.py", Label(Owner("student-2"), "student-2.py")),
        ("a.b.ZIP", Label(Owner("a.b"), "a.b.ZIP")),
        ("a_decision_tree_create.py", Label(Owner("a"), "a_decision_tree_create.py")),
        ("a_README.md", Label(Owner("a"), "a_README.md")),
        ("a_2027_03_14_hw.py", Label(Owner("a_2027_03_14_hw"), "a_2027_03_14_hw.py")),
        (
            "a_7_90_hw_2027_03_14.py",
            Label(Owner("a", "7", "Canvas"), "hw_2027_03_14.py", False, 90),
        ),
        ("a_7_90_2027_03_14.py", Label(Owner("a", "7", "Canvas"), "2027_03_14.py", False, 90)),
        ("hw_2027_03_14.py", Label(Owner("hw_2027_03_14"), "hw_2027_03_14.py")),
        ("team_2_13_902_hw.py", Label(Owner("team_2", "13", "Canvas"), "hw.py", False, 902)),
        ("team_2_LATE_13_9_1_x.py", Label(Owner("team_2", "13", "Canvas"), "1_x.py", True, 9)),
        ("team_2_13_text.html", Label(Owner("team_2", "13", "Canvas"), "text.html")),
        ("a.tar.gz", Label(Owner("a"), "a.tar.gz")),
        ("README.md", None),
        ("grades.csv", None),
    ],
)
def test_known_names(name, expected):
    assert read_label(name, is_folder=False) == expected


WORD = st.text(st.characters(categories=["Ll", "Lo"]), min_size=1, max_size=8)
FILE = st.text(st.characters(categories=["L", "N"], include_characters="_.- 12"), min_size=1)
ID = st.integers(1, 10**9)


@pytest.mark.parametrize(
    ("name", "user"),
    [("team_2_13_902_hw.py", "13"), ("team_2_77_902_hw.py", "77"), ("astudent_2_13_902_x.py", "2")],
)
def test_the_gradebook_settles_a_canvas_name_with_two_readings(saved, name, user):
    export = 'Student,ID,Section,T (1)\n"A, Student",2,,\n"B, Student",13,,\n'
    assert read_label(name, False, book=read_gradebook(saved(export, "e.csv"))).owner.id == user


@pytest.mark.parametrize(("name", "user"), [("t_2_13_902_1.py", "13"), ("a_7_901_2027_hw.py", "7")])
def test_so_do_the_ids_of_the_other_files(name, user):
    assert read_label(name, False, beside=["b_8_900_hw.py"]).owner.id == user


@given(st.lists(WORD, min_size=1, max_size=3), ID, FILE)
def test_moodle_names_read_back(words, id, file):
    name = " ".join(words)
    label = read_label(f"{name}_{id}_assignsubmission_file_{file}", is_folder=False)
    assert label == Label(Owner(name, str(id), "Moodle"), file)


@given(st.lists(WORD, min_size=1, max_size=3), st.booleans(), ID, ID, FILE)
def test_canvas_names_read_back(words, late, id, upload, file):
    name = "_".join(words)
    label = read_label(f"{name}{'_LATE' * late}_{id}_{upload}_{file}", False, [f"b_1_{upload}_x"])
    assert label == Label(Owner(name, str(id), "Canvas"), file, late, upload)


@given(st.text(min_size=1))
def test_every_folder_is_somebodys(name):
    assert read_label(name, is_folder=True) is not None

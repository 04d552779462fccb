import os

import pytest

from grader.common.errors import Refusal
from grader.intake.unpacking import unpack
from grader.staff.classroom.download.splitting import open_download
from tests.intake.packing import tarred
from tests.staff.classroom.making import NAME, folder, gradescope_metadata, moodle, write, zipped


def read(path):
    """Each student's Python, or the reason for refusing it."""

    def contents(submission):
        try:
            return {file.path: file.data.decode() for file in unpack(submission.entries)}
        except Refusal as refusal:
            return str(refusal)

    with open_download(path) as download:
        return {one.owner.name + one.owner.id: contents(one) for one in download.submissions}


@pytest.fixture(params=["zip", "folder"])
def download(request, tmp_path):
    if request.param == "zip":
        return lambda files: write(tmp_path / "class.zip", zipped(files))
    return lambda files: folder(tmp_path / "class", files)


LAYOUTS = {
    "moodle": {moodle("a", 1): "A", moodle("b", 2): "B"},
    "flat": {f"a_1_assignsubmission_file_{NAME}": "A", f"b_2_assignsubmission_file_{NAME}": "B"},
    "canvas": {f"a_1_50_{NAME}": "A", f"b_LATE_2_51_{NAME}": "B"},
    "gradescope": {
        f"submission_71/{NAME}": "A",
        f"submission_72/{NAME}": "B",
        "submission_metadata.yml": gradescope_metadata({71: [("a", 1)], 72: [("b", 2)]}),
    },
    "repositories": {f"a1/{NAME}": "A", f"b2/{NAME}": "B", "a1/.git/x.py": "", "README.md": ""},
}
WRAPPERS = {
    "bare": lambda files: files,
    "folders": lambda files: {f"course/hw 1/{name}": text for name, text in files.items()},
    "zip": lambda files: {"submissions.zip": zipped(files), "worksheet.csv": ""},
    "mac": lambda files: {**files, ".DS_Store": "", **{f"__MACOSX/._{n}": "" for n in files}},
}


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_wrapper(download, layout, wrapper):
    found = read(download(WRAPPERS[wrapper](LAYOUTS[layout])))
    assert found == {"a1": {NAME: "A"}, "b2": {NAME: "B"}}


@pytest.mark.parametrize(
    "files",
    [
        {f"a/{NAME}": "", "a/README.md": "", "a/tests/test.py": ""},
        {f"a/src/{NAME}": "", "a/README.md": ""},
        {f"a/src/{NAME}": "", "a/docs/notes.pdf": ""},
        {"a/hw.py": "", "a/README.pdf": ""},
        {"a.zip": zipped({NAME: "", "helper.py": ""})},
        {f"a/v1/{NAME}": "", f"a/{NAME}": ""},
    ],
)
def test_a_class_of_one_is_not_taken_for_a_wrapper(download, files):
    assert list(read(download(files))) == ["a"]


def test_sections_are_joined(download):
    files = {f"{s}/{moodle(n, i)}": n for s, n, i in ["xa1", "xb2", "yc3", "yd4"]}
    assert list(read(download(files))) == ["a1", "b2", "c3", "d4"]


def test_a_student_cannot_hand_in_under_anothers_name(download):
    files = {moodle("a", 1): "A", moodle("b", 2, moodle("a", 1)): "B"}
    assert read(download(files))["a1"] == {NAME: "A"}


def test_loose_files_and_nested_zips(download):
    inner = zipped({"hw.zip": zipped({f"x\\{NAME}": "B", "__MACOSX/._x.py": ""})})
    found = read(download({"a.py": "A", "a_README.md": "", "b.zip": inner, "c.pdf": "C"}))
    assert found == {
        "a": {"a.py": "A", "a_README.md": ""},
        "b": {f"b.zip/hw.zip/x/{NAME}": "B"},
        "c": {"c.pdf": ""},
    }


def test_a_student_with_only_litter_is_still_there(download):
    assert read(download({"a/.git/HEAD": "", f"b/{NAME}": "B"}))["a"] == {}


def test_two_canvas_files_were_handed_in_together(download):
    files = {"a_1_99_hw-1.py": "one", "a_1_100_hw-2.py": "two"}
    assert read(download(files)) == {"a1": {"hw-1.py": "one", "hw-2.py": "two"}}


def test_blackboard_gives_each_students_last_attempt(download):
    files = {}
    for user, day, text in [("s_a", 13, "old"), ("s_a", 14, "A"), ("b", 14, "B")]:
        start = f"Homework_1_{user}_attempt_2027-03-{day}-10-00-00"
        files |= {f"{start}.txt": "Name: Student", f"{start}_hw_1_2_x.py": text}
    assert read(download(files)) == {"s_a": {"hw_1_2_x.py": "A"}, "b": {"hw_1_2_x.py": "B"}}


def test_blackboards_receipt_tells_the_user_name_from_the_assignment(download):
    files = {}
    for user in ("s_1", "s_2"):
        start = f"gradebook_2027_115_hw/hw_{user}_attempt_2027-03-14-10-00-00"
        files |= {f"{start}.txt": f"Name: Student ({user})\r\nAssignment: hw", f"{start}_x.py": "A"}
    assert list(read(download(files))) == ["s_1", "s_2"]


def test_a_download_may_be_a_tar_file(tmp_path):
    found = read(write(tmp_path / "class.tgz", tarred(LAYOUTS["moodle"])))
    assert found == {"a1": {NAME: "A"}, "b2": {NAME: "B"}}


def test_names_from_a_mac_are_read_as_utf8_and_composed(tmp_path):
    name = "Stude\u0301nt 学生"
    data = zipped({f"{'#' * len(name.encode())}/{NAME}": "A"})
    data = data.replace(b"#" * len(name.encode()), name.encode())
    assert list(read(write(tmp_path / "class.zip", data))) == ["Studént 学生"]


def test_a_bad_archive_costs_only_its_owner(tmp_path):
    files = {
        moodle("a", 1, "hw.zip"): zipped({"../x.py": ""}),
        moodle("b", 2, "hw.zip"): zipped({NAME: "A"}),
    }
    found = read(write(tmp_path / "class.zip", zipped(files)))
    assert "escapes" in found["a1"]
    assert list(found["b2"].values())[-1] == "A"


def test_an_escape_in_the_download_is_charged_to_a_student_where_possible(tmp_path):
    files = {moodle("a", 1, "../../x.py"): "", moodle("b", 2): "B"}
    found = read(write(tmp_path / "class.zip", zipped(files)))
    assert found == {"a1": "../../x.py escapes its folder.", "b2": {NAME: "B"}}
    for name in ("../x.py", "/x.py", "C:\\x.py", ".."):
        with pytest.raises(Refusal, match="escapes its folder"):
            read(write(tmp_path / "class.zip", zipped({name: "", moodle("b", 2): "B"})))


@pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")
def test_links_and_pipes_in_a_folder_are_never_opened(tmp_path):
    root = folder(tmp_path / "class", {f"a/{NAME}": "A", "b/README": "", "c/README": ""})
    (root / "a" / "docs").symlink_to(tmp_path)
    (root / "b" / NAME).symlink_to(root / "a" / NAME)
    os.mkfifo(root / "c" / NAME)
    (root / "d").symlink_to(root / "a")
    found = read(root)
    assert found["a"] == {NAME: "A", "docs": ""}
    assert all("is a link or a device" in found[name] for name in "bcd")


@pytest.mark.parametrize(
    ("content", "words"), [(b"x = 1", "not a zip"), (zipped({}), "no submissions")]
)
def test_what_is_no_download_is_refused(tmp_path, content, words):
    with pytest.raises(Refusal, match=words):
        read(write(tmp_path / "class.zip", content))


def test_a_download_past_the_limit_is_refused(download, monkeypatch):
    monkeypatch.setattr("grader.staff.classroom.download.splitting.MAX_ENTRIES", 2)
    with pytest.raises(Refusal, match="over 2 files"):
        read(download({"a.py": "", "b.py": "", "c.py": ""}))

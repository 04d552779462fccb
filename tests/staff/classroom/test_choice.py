import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.staff.classroom.choice import Choice, File, NoChoice, choose
from tests.staff.classroom.making import NAME

A, B, STARTER = b"def create_tree(): 1\n", b"def create_tree(): 2\n", b"def create_tree(): ...\n"


def pick(files, **options):
    return choose([File(*item) for item in files.items()], STARTER, **options)


@pytest.mark.parametrize(
    ("files", "path", "topics"),
    [
        ({NAME: A, "README.md": b""}, NAME, []),
        ({f"hw/src/{NAME}": A, "hw/read me.pdf": b"", "test.py": b"x"}, f"hw/src/{NAME}", []),
        ({NAME: A}, NAME, ["no README"]),
        ({NAME: b"while True: pass", "README": b""}, NAME, []),
        ({"Decision_Tree_Create (2).PY.txt": A, "README": b""}, None, []),
        ({"decision_tree_create-1.py": A, "README": b""}, None, []),
        (
            {"hw.py": A, "try.py": b"create_tree()", "README": b""},
            "hw.py",
            ["file has another name"],
        ),
        ({"hw.py": b"\xef\xbb\xbf" + A}, "hw.py", ["no README", "file has another name"]),
        ({f"copy/{NAME}": A.replace(b"\n", b"\r\n"), NAME: A, "README": b""}, NAME, []),
        ({NAME: A, "old.py": B, "README": b""}, NAME, ["other versions not graded"]),
        ({NAME: STARTER, f"mine/{NAME}": A, "README": b""}, f"mine/{NAME}", []),
        ({NAME: STARTER, "hw.py": A, "README": b""}, "hw.py", ["file has another name"]),
        ({NAME: STARTER, "README": b""}, NAME, ["the starter, unchanged"]),
        ({"student.py": b"1 / 0", "student.md": b""}, "student.py", []),
    ],
)
def test_the_submission_is_found_and_what_is_odd_is_noted(files, path, topics):
    choice = pick(files, owner="student")
    assert choice.file.path == (path or next(iter(files)))
    assert [remark.topic for remark in choice.remarks] == topics


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({f"v1/{NAME}": A, f"v2/{NAME}": B}, "several files", f"v1/{NAME}, v2/{NAME}"),
        ({NAME: A, "decision_tree_create (1).py": B}, "several files", "(1).py"),
        ({"a.py": A, "b.py": B}, "several files", "a.py, b.py"),
        ({}, "no usable file", "No file"),
        ({"report.pdf": b"", "setup.py": b"x = 1"}, "no usable file", "report.pdf"),
        ({"hw.rar": b""}, "no usable file", "Only zip"),
        ({NAME: b" \n"}, "no usable file", "Empty"),
        ({NAME: A.decode().encode("utf-16")}, "no usable file", "UTF-16"),
        ({NAME: A * 10**5}, "no usable file", "over 1 MB"),
    ],
)
def test_there_is_never_a_guess(files, status, words):
    choice = pick(files)
    assert choice.status == status
    assert words in choice.reason


def test_the_ta_can_choose():
    files = {NAME: A, f"hw.zip/v2/{NAME}": B}
    assert pick(files, wanted=f"v2/{NAME}").source == B.decode()
    assert pick(files, wanted=NAME).source == A.decode()
    assert "v3.py" in pick(files, wanted="v3.py").reason


PATHS = st.sampled_from([NAME, f"a/{NAME}", "b.py", "README"]) | st.text(max_size=8)
FILES = st.lists(st.builds(File, PATHS, st.sampled_from([A, B, STARTER]) | st.binary()), max_size=5)


@given(FILES, st.randoms())
def test_the_choice_is_one_of_the_files_whatever_their_order(files, random):
    choice = choose(files, STARTER)
    assert isinstance(choice, NoChoice) or (isinstance(choice, Choice) and choice.file in files)
    assert choose(random.sample(files, len(files)), STARTER) == choice

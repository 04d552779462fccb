import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.engine.rubric import load_rubric
from grader.intake.choice import Expected, NoChoice, choose, expected_for
from grader.intake.notebooks import notebook_source
from grader.intake.unpacking import File
from grader.staff.handout.contents import contents
from tests.intake.packing import NAME, notebook

A, B = b"def create_tree(): 1\n", b"def create_tree(): 2\n"
STARTER = b"BONUS = False\ndef create_tree(): ...\n"
FLAG_ONLY = STARTER.replace(b"False", b"True") + b"print('hello')  # Student A\n"
TEMPLATE = b"# Title\n\nDescribe your tree here.\n"
EXPECTED = Expected(NAME, ("create_tree",), STARTER.decode(), TEMPLATE.decode())


def pick(files, expected=EXPECTED, **options):
    return choose(
        [File(path, data, len(data)) for path, data in files.items()], expected, **options
    )


@pytest.mark.parametrize(
    ("files", "path", "topics"),
    [
        ({NAME: A, "README.md": b"x"}, NAME, []),
        ({f"hw/src/{NAME}": A, "hw/read me.pdf": b"x", "test.py": b"x"}, f"hw/src/{NAME}", []),
        ({NAME: A}, NAME, ["no README"]),
        ({NAME: b"while True: pass", "README": b"x"}, NAME, []),
        ({"Decision_Tree_Create (2).PY.txt": A, "README": b"x"}, None, []),
        ({"decision_tree_create-1.py": A, "README": b"x"}, None, []),
        (
            {"hw.py": A, "try.py": b"create_tree()", "README": b"x"},
            "hw.py",
            ["file has another name"],
        ),
        ({"hw.py": b"\xef\xbb\xbf" + A}, "hw.py", ["no README", "file has another name"]),
        ({f"copy/{NAME}": A.replace(b"\n", b"\r\n"), NAME: A, "README": b"x"}, NAME, []),
        ({NAME: A, "old.py": B, "README": b"x"}, NAME, ["other versions not graded"]),
        ({NAME: STARTER, f"mine/{NAME}": A, "README": b"x"}, f"mine/{NAME}", []),
        ({NAME: STARTER, "hw.py": A, "README": b"x"}, "hw.py", ["file has another name"]),
        ({NAME: STARTER, "README": b"x"}, NAME, ["the starter, unchanged"]),
        ({NAME: FLAG_ONLY, "tema1.py": A, "README": b"x"}, "tema1.py", ["file has another name"]),
        ({NAME: FLAG_ONLY, "notes.py": b"x = 1", "README": b"x"}, NAME, []),
        (
            {"hw.ipynb": notebook(A.decode()), NAME: STARTER, "README": b"x"},
            None,
            ["file has another name"],
        ),
        (
            {"a.py": A, "a.ipynb": notebook("# Mine", A.decode()), "README": b"x"},
            None,
            ["file has another name"],
        ),
        (
            {NAME: A, "final.rar": b"x", "README": b"x"},
            NAME,
            ["could not be opened, so not graded"],
        ),
        (
            {NAME: A, "final.ipynb": b"{", "README": b"x"},
            NAME,
            ["could not be opened, so not graded"],
        ),
        ({"student.py": b"1 / 0", "student.md": b"x"}, "student.py", []),
    ],
)
def test_the_submission_is_found_and_what_is_odd_is_noted(files, path, topics):
    choice = pick(files, owner="student")
    assert choice.path == (path or next(iter(files)))
    assert [note.topic for note in choice.notes] == topics


@pytest.mark.parametrize(
    ("files", "status", "words"),
    [
        ({f"v1/{NAME}": A, f"v2/{NAME}": B}, "several files", f"v1/{NAME}, v2/{NAME}"),
        ({NAME: A, "decision_tree_create (1).py": B}, "several files", "(1).py"),
        ({"a.py": A, "b.py": B}, "several files", "a.py, b.py"),
        ({f"{n}.ipynb": b"{}" for n in range(51)}, "several files", "over 50 notebooks"),
        ({f"{n}.py": A * 40_000 for n in range(3)}, "several files", "Too much code"),
        ({}, "no usable file", "No file"),
        ({"report.pdf": b"", "setup.py": b"x = 1"}, "no usable file", "report.pdf"),
        ({"hw.rar": b""}, "no usable file", "Only zip"),
        ({"hw.rar": b"", NAME: FLAG_ONLY}, "no usable file", "not hw.rar"),
        ({"hw.ipynb": b"[]", NAME: STARTER}, "no usable file", "not a whole notebook"),
        ({NAME: b" \n"}, "no usable file", "Empty"),
        ({NAME: A.decode().encode("utf-16")}, "no usable file", "Save it as UTF-8"),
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


@pytest.mark.parametrize(
    ("name", "data", "counts"),
    [
        ("README.md", TEMPLATE + b"Tuples.", True),
        ("README.md", b"Tuples.\n" + TEMPLATE, True),
        ("readme.TXT", "Noduri și frunze".encode("utf-16"), True),
        ("README.pdf", b"%PDF", True),
        ("documentatie.pdf", b"%PDF", True),
        ("README.md", b"\xef\xbb\xbf" + TEMPLATE.replace(b"\n", b" \r\n"), False),
        ("README.md", b"# Title\n", False),
        ("README.md", b"", False),
        ("README", b" \n", False),
        ("README.pdf", b"", False),
    ],
)
def test_a_readme_counts_when_it_has_the_students_own_words(name, data, counts):
    assert (pick({NAME: A, name: data}).readme is not None) == counts


def test_the_hand_outs_own_readme_is_not_the_students():
    rubric = load_rubric()
    expected, readme = expected_for(rubric.homework), contents(rubric)["README.md"]
    assert pick({NAME: A, "README.md": readme}, expected).readme is None
    assert pick({NAME: A, "README.md": b"Nested tuples.\n" + readme}, expected).readme


def test_only_what_jupyter_alone_understands_is_left_out_of_a_notebook():
    cells = [
        "!pip install toolz\n%load_ext autoreload\nfiles = !ls",
        "%%bash\necho it's",
        "%%writefile hw.py\na = (7\n%4)\nif a:\n    %time print(a)\nlen?",
        "%%time\nb = (a\n!= 3)",
    ]
    names = {}
    exec(notebook_source(notebook(*cells), "hw.ipynb"), names)
    assert (names["a"], names["b"]) == (3, False)


PATHS = st.sampled_from([NAME, f"a/{NAME}", "b.py", "b.ipynb", "README"]) | st.text(max_size=8)
DATA = st.sampled_from([A, B, STARTER, FLAG_ONLY]) | st.binary()


@given(st.lists(st.builds(File, PATHS, DATA, st.just(1)), max_size=5), st.randoms())
def test_the_choice_is_one_of_the_files_whatever_their_order(files, random):
    choice = choose(files, EXPECTED)
    assert isinstance(choice, NoChoice) or choice.path in [file.path for file in files]
    assert choose(random.sample(files, len(files)), EXPECTED) == choice

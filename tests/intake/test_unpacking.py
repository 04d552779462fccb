import gzip
import subprocess
import sys
import tarfile
import zipfile
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.common.errors import Refusal
from grader.intake import unpacking
from grader.intake.entries import Entry, list_path
from grader.intake.unpacking import unpack
from tests.intake.packing import NAME, folder, link, seven_zipped, tarred, zipped

PACKERS = {
    "hw.zip": zipped,
    "hw.tar": lambda files: tarred(files, ""),
    "hw.tar.gz": tarred,
    "hw.TGZ": tarred,
    "hw.tar.bz2": lambda files: tarred(files, "bz2"),
    "hw.tar.xz": lambda files: tarred(files, "xz"),
    "hw.7z": seven_zipped,
    "renamed.zip": tarred,
}
KINDS = ["hw.zip", "hw.tar.gz", "hw.7z"]


def entry_for(data, name="hw.zip"):
    return Entry((name,), len(data), lambda: BytesIO(data))


def contents(files, name):
    found = unpack([entry_for(PACKERS[name](files), name)])
    return {file.path.removeprefix(f"{name}/"): file.data for file in found}


@pytest.mark.parametrize("name", PACKERS)
def test_every_kind_of_archive_gives_the_same_files(name):
    files = {
        "./a.py": "A",
        "é/b.py": "B",
        "empty.py": "",
        "x.csv": "1",
        "in.zip": zipped({NAME: "C"}),
    }
    assert contents(files, name) == {
        "a.py": b"A",
        "é/b.py": b"B",
        "empty.py": b"",
        "x.csv": b"",
        f"in.zip/{NAME}": b"C",
    }


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("MAX_UNPACKED", "unpacks to over"),
        ("MAX_FILES", "over 2 files"),
        ("MAX_UNPACKED_WITH_LITTER", "MB in all"),
        ("MAX_FILES_WITH_LITTER", "files in all"),
    ],
)
def test_every_kind_of_archive_has_the_same_limits(monkeypatch, name, limit, words):
    monkeypatch.setattr(unpacking, limit, 2)
    with pytest.raises(Refusal, match=words):
        contents({"a": "A", "b": "B", "c": "C"}, name)


@pytest.mark.parametrize("name", [*KINDS, "a folder"])
@pytest.mark.parametrize(
    ("home", "marker"),
    [("hw/my env/", "pyvenv.cfg"), ("hw/", "pyvenv.cfg"), ("hw/a/b/", "conda-meta/history")],
)
def test_an_environment_counts_against_no_limit(tmp_path, monkeypatch, name, home, marker):
    monkeypatch.setattr(unpacking, "MAX_FILES", 6)
    monkeypatch.setattr(unpacking, "MAX_UNPACKED", 20)
    files = {f"{home}{part}/{n}.py": "x" * 30 for n in range(9) for part in ("bin", "Lib")}
    files |= {home + marker: "", f"hw/src/{NAME}": "A"}
    if name == "a folder":
        found = {file.path: file.data for file in unpack(list_path(folder(tmp_path, files)))}
    else:
        found = contents(files, name)
    assert found == {f"hw/src/{NAME}": b"A"}


@pytest.mark.parametrize(
    "sign", ["pyvenv.cfg", "lib/python3.8/site-packages/x.py", "Lib/site-packages/x"]
)
def test_a_link_inside_an_environment_is_no_obstacle(sign):
    files = {f"env/{sign}": "", link("env/bin/python"): "/usr/bin/python", f"env/{NAME}": "A"}
    assert contents(files, "hw.zip") == {f"env/{NAME}": b"A"}


def nested(depth):
    return zipped({"x.zip": nested(depth - 1)} if depth > 1 else {NAME: "A"})


def tar_header(kind, size=0):
    info = tarfile.TarInfo(NAME)
    info.type, info.size, info.linkname = kind, size, "other"
    return gzip.compress(info.tobuf() + bytes(1024))


@pytest.mark.parametrize(
    ("archive", "words"),
    [
        (lambda: zipped({"../x.py": ""}), "escapes"),
        (lambda: zipped({"a\\..\\..\\x.py": ""}), "escapes"),
        (lambda: zipped({"/tmp/x.py": ""}), "escapes"),
        (lambda: zipped({"C:/x.py": ""}), "escapes"),
        (lambda: zipped({".git/../../x": ""}), "escapes"),
        (lambda: zipped({NAME: "A", link("x"): "../other"}), "is a link"),
        (lambda: zipped({"x": bytes(unpacking.MAX_UNPACKED + 1)}), "over 100 MB"),
        (lambda: zipped(dict.fromkeys(map(str, range(20_001)), ""), 0), "over 20,000 files"),
        (lambda: zipped({f"{n}.zip": zipped({}) for n in range(100)}), "over 100 archives"),
        (lambda: nested(5), "nested over 4"),
        (lambda: zipped({NAME: "A"})[:40], "cannot be read"),
        (lambda: zipped({NAME: "A"}, zipfile.ZIP_BZIP2), "Deflate"),
        (lambda: tarred({"../x.py": ""}), "escapes"),
        (lambda: tarred({NAME: "A"})[:40], "cannot be read"),
        (lambda: tar_header(tarfile.SYMTYPE), "is a link"),
        (lambda: tar_header(tarfile.LNKTYPE), "is a link"),
        (lambda: tar_header(tarfile.GNUTYPE_LONGNAME, 10**9), "cannot be read"),
        (lambda: seven_zipped({NAME: "A"})[:40], "cannot be read"),
        (lambda: seven_zipped({NAME: "A"}, password="x"), "password"),
    ],
)
def test_a_bad_archive_is_refused_with_the_cause(archive, words):
    with pytest.raises(Refusal, match=words):
        unpack([entry_for(archive())])


def test_four_levels_of_archives_are_opened():
    assert [file.data for file in unpack([entry_for(nested(4))])] == [b"A"]


def test_a_large_data_file_in_a_folder_is_no_obstacle(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED", 10)
    found = unpack(list_path(folder(tmp_path, {NAME: "A", "data.bin": "x" * 11})))
    assert [file.data for file in found] == [b"", b"A"]


def test_the_7z_library_is_loaded_only_for_a_7z_file():
    code = "import sys, grader.intake.choice; sys.exit('py7zr' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


PART = st.sampled_from(["..", ".", "", "a", "C:", "x.py", "x.zip", "._x"]) | st.text(max_size=4)
PATH = st.builds(str.join, st.sampled_from("/\\"), st.lists(PART, min_size=1, max_size=4))


@pytest.mark.filterwarnings("ignore:Duplicate name")
@given(st.dictionaries(PATH.filter(lambda path: path.split("\0")[0]), st.just("A"), max_size=4))
def test_no_path_that_is_accepted_leaves_its_archive(files):
    try:
        found = unpack([entry_for(zipped(files))])
    except Refusal as refusal:
        assert "escapes" in str(refusal) or "x.zip cannot be read" in str(refusal)
    else:
        for file in found:
            assert file.path.isprintable()
            assert not {"", ".."} & set(file.path.split("/"))


GOOD = zipped({NAME: "A" * 50, "in.zip": zipped({"x.py": "B"})})


@given(st.dictionaries(st.integers(0, len(GOOD) - 1), st.integers(0, 255), max_size=6))
def test_a_damaged_zip_is_refused_or_gives_true_contents(changes):
    data = bytes(changes.get(at, byte) for at, byte in enumerate(GOOD))
    try:
        found = unpack([entry_for(data)])
    except Refusal as refusal:
        assert "hw.zip" in str(refusal) or "over" in str(refusal)
    else:
        assert {file.data for file in found} <= {b"", b"A" * 50, b"B"}

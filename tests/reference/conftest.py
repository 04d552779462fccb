import os
from pathlib import Path

import pytest

from reference.cli.main import main
from reference.data import csvfile, large


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in a scratch folder. Gives its exit code, its output and its messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([*map(str, arguments)])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def file(tmp_path):
    def file(text, name="data.csv"):
        (path := tmp_path / name).write_bytes(text.encode())
        return path

    return file


@pytest.fixture
def outside():
    """The folder of outside data sets that docs/library.md describes."""
    if not (folder := os.environ.get("ID3_DATA")):
        pytest.skip("set ID3_DATA to the folder of outside data sets")
    return Path(folder).resolve()


@pytest.fixture(params=["small", "large"])
def any_size(request, monkeypatch):
    """Large files are read in blocks, and their numbers parsed another way."""
    if request.param == "large":
        monkeypatch.setattr(csvfile, "LARGE_BYTES", 0)
        monkeypatch.setattr(large, "BLOCK", 400)

import pytest

from grader.staff.classroom.command import main


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(out, capsys):
    """Runs the command into `out`, and gives its exit code and what it printed."""

    def run(download, *options):
        code = main([str(one) for one in (download, "--out", out, "--unconfined", *options)])
        return code, "".join(capsys.readouterr())

    return run

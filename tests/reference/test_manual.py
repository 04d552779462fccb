"""docs/library.md is run from top to bottom, and must print what it shows."""

import doctest
import re
import shlex
from pathlib import Path

from reference import api

MANUAL = (Path(__file__).parents[2] / "docs" / "library.md").read_text("utf-8")


def test_the_manuals_examples(run, file):
    for name, text in re.findall(r"`(\S+)`\n```csv\n(.*?)```", MANUAL, re.S):
        file(text, name)
    examples = re.findall(r"^\$ python -m reference (.*)\n((?:(?!\$ |```).*\n)*)", MANUAL, re.M)
    assert len(examples) == MANUAL.count("\n$ ") > 0
    for command, shown in examples:
        status, out, _ = run(*shlex.split(command))
        assert status == 0, command
        assert out == shown or not shown, command
    session = doctest.DocTestParser().get_doctest(MANUAL, {}, "library.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(session)
    assert (failed, tried) == (0, MANUAL.count("\n>>> "))


def test_the_docstrings_example():
    assert doctest.testmod(api)[:2] == (0, 2)

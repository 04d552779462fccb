"""The manual's commands run, on the manual's own example files."""

import re
import shlex

import pytest

from grader.report import text
from tests.helpers import run
from tests.pictures import take_pictures
from tests.samples import MODEL, ROOT, WRONG

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


# class.md and library.md have tests of their own, beside the code that they describe.
@pytest.mark.parametrize("name", ["student", "ta", "safety"])
def test_the_commands_run(name, saved, tmp_path):
    page = ROOT / "docs" / f"{name}.md"
    for example in blocks(page, "toml") + blocks(page, "python"):
        saved(example, example.split()[1])  # its first line is a comment with its name
    saved(MODEL), saved(MODEL, "decision_tree_create.py")
    commands = [line for block in blocks(page, "sh") for line in block.splitlines()]
    assert commands
    for command in commands:
        done = run(*shlex.split(command.partition(" > ")[0])[1:], cwd=tmp_path)
        assert done.returncode == 0, (command, done.stdout, done.stderr)


def test_the_score_that_explains_the_marks_is_real(grade):
    [shown] = blocks(ROOT / "docs" / "marking.md", "text")
    assert shown in text.render(grade(WRONG["natural-log"]))


def test_the_readmes_pictures_can_be_remade(page, tmp_path):
    take_pictures(page, tmp_path / "sample", tmp_path)
    assert "Look at line" in page.inner_text("body")
    shown = re.findall(r"docs/pictures/([\w.]+)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert sorted(shown) == sorted(path.name for path in tmp_path.glob("*.png"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = (page.parent / path if path else page).read_text("utf-8", errors="replace")
        headings = [
            re.sub(r"[^\w -]", "", h).lower().replace(" ", "-")
            for h in re.findall(r"(?m)^#+ (.*)", target)
        ]
        assert not anchor or anchor in headings, (path, anchor)

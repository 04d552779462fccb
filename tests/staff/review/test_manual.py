import re
import shlex
import zipfile
from socketserver import BaseServer

from grader.__main__ import main
from tests.samples import ROOT
from tests.staff.classroom.making import column, read_csv, write


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


def run(command):
    assert command.startswith("python -m grader ")
    words = shlex.split(command)[3:]
    return main([*words, "--unconfined"] if words[0] == "class" else words)


def test_the_walkthrough_and_the_pages_that_it_leads_to(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda address: None)
    monkeypatch.setattr(BaseServer, "serve_forever", lambda *_, **__: None)  # as after Ctrl+C

    *first, last = blocks("walkthrough.md", "sh")
    assert [run(command) for command in first] == [0, 0, 1, 0]
    printed = capsys.readouterr().out
    assert printed.count("Open http://127.0.0.1:") == 2
    assert "very like another file (2): Student B; Student E" in printed
    assert blocks("walkthrough.md", "toml") == [(tmp_path / "sample-class/course.toml").read_text()]
    assert b"| `readability` | 1.5 |" in zipfile.ZipFile("homework.zip").read("ASSIGNMENT.md")
    found = column(tmp_path / "results", "main_mistake", "days_late")
    assert found["Student C"] == ("natural-log", "2")
    assert [found[f"Student {who}"][0] for who in "ABD"] == ["", "lowest-gain", "side-effect"]

    write(tmp_path / "results/marks/second-ta.csv", blocks("walkthrough.md", "csv")[0])
    assert run(last) == 0
    uploaded = {row["Full name"]: row["Grade"] for row in read_csv("results/gradebook.csv")}
    assert (uploaded.pop("Student H"), uploaded["Student F"]) == ("", "92")
    assert all(uploaded.values())

    for name in ("submissions.zip", "2026.zip"):
        write(tmp_path / name, (tmp_path / "sample-class/submissions.zip").read_bytes())
    write(tmp_path / "course.toml", blocks("review.md", "toml")[0])
    write(tmp_path / "results/marks/second-ta.csv", blocks("review.md", "csv")[0])
    commands = "".join(blocks("review.md", "sh") + blocks("copies.md", "sh")).splitlines()
    assert [run(command) for command in commands] == [1, 0, 0, 1]
    assert column(tmp_path / "results", "readme", "status")["Student B"] == ("0.5", "graded")
    assert "in 2026.zip" in read_csv("results/similar.csv")[0]["closest"]

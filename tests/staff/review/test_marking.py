import re
import shutil
import subprocess
import sys

import psutil
import pytest

from tests.samples import ROOT
from tests.staff.classroom.making import grades, page_text, read_csv

expect = pytest.importorskip("playwright.sync_api").expect

SLOW_SERVER = """() => {
  const quick = window.fetch;
  const pause = () => new Promise((go) => setTimeout(go, 1200));
  window.fetch = (...request) => quick(...request).then((answer) => pause().then(() => answer));
}"""


@pytest.fixture
def review(page):
    """Starts `review` and opens its address. Gives the process."""
    started = []

    def review(out, *options):
        words = [sys.executable, "-m", "grader", "review", str(out), "--no-browser", *options]
        started.append(subprocess.Popen(words, cwd=ROOT, stdout=subprocess.PIPE, text=True))
        page.goto(started[-1].stdout.readline().split()[1])
        return started[-1]

    yield review
    for process in started:
        process.kill()
        process.communicate()


def keys(page, *entries):
    """Each entry is a key's name in brackets, or text to type."""
    for entry in entries:
        if entry.startswith("["):
            page.keyboard.press(entry[1:-1])
        else:
            page.keyboard.type(entry)


def arrive_at(page, letter, field="readme"):
    page.wait_for_url(re.compile(f"/staff/Student-{letter}-"))
    expect(page.locator(f"[name={field}]")).to_be_focused()


def test_two_tas_mark_by_keyboard_one_is_killed_and_the_gradebook_is_right(
    results, tmp_path, page, review
):
    copy = shutil.copytree(results, tmp_path / "copy")
    code = {who[-1]: float(row["score"] or 0) for who, row in grades(results).items()}

    first = review(results, "--as", "one", "--share", "1/2")
    sockets = psutil.Process(first.pid).net_connections()
    assert {one.laddr.ip for one in sockets} == {"127.0.0.1"}
    keys(page, "n")
    arrive_at(page, "A")
    keys(page, "1", "[Tab]", "1,5", "[Tab]", "A clear README.", "[Enter]")
    arrive_at(page, "C")
    keys(page, "0.5")
    expect(page.locator("#saved")).to_have_text("Saved in one.csv")
    first.kill()
    first.wait()
    keys(page, "[Tab]", "1", "[Enter]")
    expect(page.locator("#saved")).to_contain_text("Not saved")
    page.on("dialog", lambda dialog: dialog.accept())

    review(results, "--as", "one", "--share", "1/2")
    summary = page.url
    keys(page, "n")
    arrive_at(page, "C", "readability")
    expect(page.locator("[name=readme]")).to_have_value("0.5")
    keys(page, "1", "[Tab]", "clear", "[ArrowDown]", "[Enter]", "[Enter]")
    arrive_at(page, "E")
    page.evaluate(SLOW_SERVER)  # the next Enter then comes while this one is still being refused
    keys(page, "7", "[Enter]")
    expect(page.locator("#saved")).to_contain_text("from 0 to 1")
    keys(page, "[Backspace]", "0", "[Tab]", "0", "[Tab]", "[Tab]", "-2", "[Tab]", "Why", "[Enter]")
    arrive_at(page, "G")
    keys(page, "1", "[Tab]", "1", "[Enter]")
    expect(page.locator(".marking")).to_contain_text("Nothing is left")

    review(copy, "--as", "two", "--share", "2/2")
    keys(page, "n")
    for letter in "BDF":
        arrive_at(page, letter)
        keys(page, "1", "[Tab]", "0.5", "[Enter]")
    expect(page.locator(".marking")).to_contain_text("Nothing is left")
    shutil.copy(copy / "marks/two.csv", results / "marks")

    page.goto(summary)
    keys(page, "w")
    expect(page.locator("body")).to_contain_text("Upload grading worksheet")
    by_hand = {"A": 2.5, "B": 1.5, "C": 1.5, "D": 1.5, "E": -2, "F": 1.5, "G": 2}
    expected = [f"{min(100, round(8 * (code[who] + by_hand[who]), 2)):g}" for who in by_hand]
    assert [row["Grade"] for row in read_csv(results / "gradebook.csv")] == [*expected, ""]
    assert "From the staff: A clear README." in page_text(results, "Student C")
    assert "From the staff: Why -2" in page_text(results, "Student E")

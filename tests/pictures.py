"""Remake the README's pictures from the sample class: `python run.py tests.pictures`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests import browser
from tests.helpers import cli
from tests.samples import ROOT

STUDENT = "Student B"  # has a faulty line, and a classmate who copied it
FILE = "decision_tree_create.py"


def take_pictures(page, course, out):
    """Grade the sample class in the folder `course`, and write both pictures into `out`."""
    command = [sys.executable, "-m", "grader", "sample", "--out", course, "--no-browser"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as review:
        try:
            address = next(line for line in review.stdout if line.startswith("Open http"))
            page.set_viewport_size({"width": 1280, "height": 800})
            page.goto(address.split()[1])
            page.get_by_role("link", name=STUDENT).first.click()
            page.wait_for_load_state()
            page.keyboard.press("Escape")
            page.keyboard.press("l")  # to the faulty line
            page.screenshot(path=out / "review.png", animations="disabled")
        finally:
            review.kill()

    [folder] = (course / "results" / "files").glob(STUDENT.replace(" ", "?") + "*")
    page.set_viewport_size({"width": 900, "height": 900})
    page.set_content(cli(FILE, "--format", "html", cwd=folder).stdout)
    page.screenshot(path=out / "feedback.png")


if __name__ == "__main__":
    if not browser.find_chromium():
        sys.exit(browser.MISSING)
    with tempfile.TemporaryDirectory() as home, browser.new_page() as page:
        take_pictures(page, Path(home, "sample"), ROOT / "docs" / "pictures")

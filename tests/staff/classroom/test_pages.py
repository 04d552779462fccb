from tests.samples import MODEL, WRONG
from tests.staff.classroom.making import grades, moodle, write, zipped

MARKUP = "<img src=x onerror=alert(1)>\x1b[31m #?%"


def test_the_summary_leads_to_feedback_that_keeps_the_seed_secret(tmp_path, run, out, page):
    files = {
        moodle(MARKUP, 1): WRONG["natural-log"],
        moodle("Student B", 2): WRONG["natural-log"],
        moodle("Student C", 3): WRONG["lowest-gain"],
        moodle("Student D", 4): MODEL,
        moodle("Student E", 5, "<b>.pdf"): "",
    }
    changes = write(tmp_path / "a.csv", "id,points,reason\n1,-1,<i>Style</i>")
    download = write(tmp_path / "class.zip", zipped(files))
    _, printed = run(download, "--seed", 918273645, "--adjustments", changes)
    assert "\x1b" not in printed
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((out / "summary.html").as_uri())
    assert page.locator("summary").all_inner_texts()[:4] == [
        "no usable file: 1 student",
        "no README: 4 students",
        "very like another file: 4 students",
        "natural-log: 2 students",
    ]
    assert sum(map(int, page.locator(".spread td:nth-child(2)").all_inner_texts())) == 4
    assert "<b>.pdf" in page.inner_text("body")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.locator("details", has_text="natural-log").get_by_role("link").first.click()
    assert page.inner_text("h1").startswith("<img src=x")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_role("link", name="What the student sees").click()
    assert page.inner_text("h1").startswith("<img src=x")
    text = page.inner_text("body")
    score = next(row["score"] for row in grades(out).values() if row["id"] == "1")
    assert all(
        words in text for words in (f"Final score: {score}/10", "<i>Style</i>", "natural-log")
    )
    assert "% alike" not in text and "model answer" not in text
    for one in (out / "feedback").iterdir():
        assert b"918273645" not in one.read_bytes()

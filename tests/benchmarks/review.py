"""`review` at 2,000 students beside 20, through its web application. docs/review.md has figures."""

import contextlib
import io
import tempfile
import time
import tomllib
from pathlib import Path
from statistics import median

from grader.engine.rubric import load_rubric
from grader.staff.classroom import command
from grader.staff.review.app import make_app
from grader.staff.review.live import LiveClass
from grader.staff.review.share import Share
from grader.staff.sample.course import HERE, RUBRIC

SMALL = 20
REPEATS = 21


def half_marked_class(home, size):
    """The sample's files, over and over. Gives the class folder."""
    students = tomllib.loads((HERE / "students.toml").read_text(encoding="utf-8"))["students"]
    sources = [student["code"] for student in students if "code" in student]
    file_name = load_rubric(HERE / RUBRIC).homework.file
    rows = ["student,readme,readability,comment"]
    for number in range(size):
        path = home / "download" / f"s{number:04}" / file_name
        path.parent.mkdir(parents=True)
        path.write_text(sources[number % len(sources)], encoding="utf-8")
        if number % 2:
            rows.append(f"s{number:04},1,1,Comment number {number % 20}")
    out = home / "results"
    (out / "marks").mkdir(parents=True)
    (out / "marks/ta.csv").write_text("\n".join(rows), encoding="utf-8")
    words = [home / "download", "--out", out, "--rubric", HERE / RUBRIC, "--unconfined"]
    with contextlib.redirect_stdout(io.StringIO()):
        command.main(list(map(str, words)))
    return out


def requests_for(out):
    """Each kind of request, as a function of the number of the repeat."""
    live = LiveClass(out, Share())
    client = make_app(live, "ta", "token").test_client()
    page = f"/token/{live.grades[1].staff_page}"
    return {
        "page": lambda _: client.get(page),
        "save": lambda repeat: client.post(page, data={"readme": str(repeat % 2)}),
        "summary": lambda _: client.get("/token/summary.html"),
    }


def milliseconds(request, repeat):
    start = time.process_time()
    assert request(repeat).status_code == 200
    return 1000 * (time.process_time() - start)


def measure(data, quick):
    """CPU time, the two classes in turn. A fixed limit stands in the peer's column."""
    size = 300 if quick else 2000
    with tempfile.TemporaryDirectory() as home:
        large, small = (
            requests_for(half_marked_class(Path(home, str(n)), n)) for n in (size, SMALL)
        )
        times = {}
        for kind in large:
            pairs = [
                (milliseconds(large[kind], repeat), milliseconds(small[kind], repeat))
                for repeat in range(REPEATS)
            ]
            times[kind] = [median(column) for column in zip(*pairs, strict=True)]
    yield f"A review page at {size} students, ms, beside {SMALL}", *times["page"], 1.1
    yield f"Saving a mark at {size} students, ms, beside the limit", times["save"][0], 100, 1
    yield f"The summary at {size} students, ms, beside the limit", times["summary"][0], 1000, 1

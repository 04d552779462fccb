"""The report as one self-contained page."""

from __future__ import annotations

from html import escape

from grader.findings import NOT_GRADED, Check, Group, Lesson, Report
from grader.kit.tables import Table
from grader.report import wording
from grader.report.page import page, safe, table
from grader.report.picture import svg

STYLE = """
.groups { display: grid; grid-template-columns: repeat(auto-fill, minmax(13rem, 1fr));
          gap: .4rem }
.groups div { display: flex; justify-content: space-between; gap: .5rem; padding: .3rem .6rem;
              background: var(--tint); border-radius: 6px }
.example { display: flex; flex-wrap: wrap; column-gap: 2rem; align-items: start }
.example .scroll { max-width: 100% }
.reaches { background: #d0453a28 }
.hint { border-left: 4px solid var(--good); padding: .5rem .75rem; background: var(--tint) }
"""


def render(report: Report, preface: str = "") -> str:
    """`preface` is markup for the top of the page, which the caller has made safe."""
    groups = "".join(
        f'<div>{name} <b class="{_tone(g)}">{safe(wording.points(g))}</b></div>'
        for name, g in report.groups.items()
        if g.remark != NOT_GRADED
    )
    lessons = (
        _lesson(report, lesson, checks, "After that" if number else "Fix this first")
        for number, (lesson, checks) in enumerate(report.lessons)
    )
    listed = table(("Check", "Status", "Why"), ((c.id, c.status, c.message) for c in report.checks))
    level = "h2" if preface else "h1"
    body = (
        f"{preface}<{level}>{wording.score(report)}</{level}>"
        f'<p>{safe(report.file)}</p><div class="groups">{groups}</div>'
        f"<p>{wording.closing(report)}</p>{''.join(lessons)}"
        + "".join(f"<p><b>Note:</b> {safe(note)}</p>" for note in report.notes)
        + f"<details><summary>All {len(report.checks)} checks</summary>{listed}</details>"
    )
    return page(f"Feedback on {report.file}", body, STYLE)


def _tone(group: Group) -> str:
    return "" if group.remark else "good" if group.points == group.max_points else "bad"


def _lesson(report: Report, lesson: Lesson, checks: list[Check], lead: str) -> str:
    parts = [f"<h2>{lead}</h2><p><b>{safe(lesson.headline)}</b></p>"]
    working = list(lesson.working)
    if lesson.quotes:
        quoted = "\n".join(f"{number:>4} | {safe(line)}" for number, line in lesson.quotes)
        parts.append(f"<pre>{quoted}</pre>")
    if lesson.table:
        tree = f'<div class="scroll">{svg(lesson.tree, lesson.mark)}</div>' if lesson.tree else ""
        rows = _rows(lesson.table, lesson.reaching if lesson.mark else ())
        parts.append(f'<div class="example">{rows}{tree}</div>')
        working = wording.unseen(lesson.table) + working
    parts += (f"<p>{safe(paragraph)}</p>" for paragraph in working)
    if lesson.mistake:
        name, hint = map(safe, lesson.mistake)
        parts.append(f'<p class="hint"><b>The mistake ({name}):</b> {hint}</p>')
    if lesson.replay:
        code = f"<p>{wording.PASTE}</p><pre>{escape(lesson.replay)}</pre>"
        parts.append(f"<details><summary>Try it yourself</summary>{code}</details>")
    return "".join(parts) + f"<p>{safe(wording.reach(report, lesson, checks))}</p>"


def _rows(example: Table, reaching: tuple[int, ...]) -> str:
    head = "".join(f"<th>{safe(name)}</th>" for name in example.names)
    body = "".join(
        ('<tr class="reaches">' if line.reaches else "<tr>")
        + "".join(f"<td>{safe(cell)}</td>" for cell in line.cells)
        + (f"<td>&times;{line.copies}</td></tr>" if line.copies > 1 else "</tr>")
        for line in wording.rows(example, reaching)
    )
    return f'<div class="scroll"><table><tr>{head}</tr>{body}</table></div>'

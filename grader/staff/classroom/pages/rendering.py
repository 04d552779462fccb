"""A student's feedback as a page, and as plain text for a platform that cannot take a page."""

from __future__ import annotations

from grader.common.pages import render_page
from grader.common.text import printable
from grader.engine.results import Report
from grader.report import html, text, wording
from grader.staff.classroom.pages.feedback import Feedback

PAGE = "grader/staff/classroom/pages/templates/feedback.html"


def as_page(feedback: Feedback, report: Report | None) -> str:
    """One self-contained page."""
    if report is None:
        return render_page(PAGE, feedback=feedback, report=None)
    return html.render(report, PAGE, feedback=feedback)


def as_plain_text(feedback: Feedback, report: Report | None) -> str:
    """The same facts, in 80 columns."""
    blocks = [[printable(feedback.name), feedback.headline]]
    blocks += [text.wrap(advice, "", "") for advice in feedback.advice]
    steps = []
    for step in feedback.steps:
        steps += text.wrap(step.label, f"{step.points:>7}  ", " " * 9)
    blocks.append(steps)
    blocks += [text.wrap(comment, "From the staff: ") for comment in feedback.comments]
    blocks += [text.wrap(note, "Note: ") for note in feedback.notes]
    blocks.append([printable(line) for line in feedback.difference])
    if report:
        blocks += _report_blocks(report)
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _report_blocks(report: Report) -> list[list[str]]:
    """The report without its own score, which would read as a second grade."""
    blocks = [[f"{name:<16}{wording.points(group)}" for name, group in report.groups.items()]]
    for position, (explanation, _) in enumerate(report.explanations):
        blocks += text.explain("After that: " if position else "Fix this first: ", explanation)
    if not report.explanations:
        blocks.append([wording.closing(report)])
    return blocks + [text.wrap(note, "Note: ") for note in report.notes]

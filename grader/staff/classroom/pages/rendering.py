"""A student's feedback as a page, and as plain text for a platform that cannot take a page."""

from __future__ import annotations

from collections import deque

from markupsafe import Markup

from grader.common.pages import render_page
from grader.common.text import printable
from grader.engine.results import Report
from grader.report import html, text, wording
from grader.staff.classroom.pages.feedback import Feedback

TEMPLATES = "grader/staff/classroom/pages/templates"


class PageWriter:
    """Many students have one report, such as all who are right. It is rendered once for them."""

    def __init__(self) -> None:
        self._recent: deque[tuple[Report, Markup]] = deque(maxlen=16)

    def page(self, feedback: Feedback, report: Report | None) -> bytes:
        """One self-contained page."""
        section = self._section(report) if report else ""
        page = render_page(f"{TEMPLATES}/feedback.html", feedback=feedback, report_section=section)
        return page.encode(errors="backslashreplace")

    def _section(self, report: Report) -> Markup:
        for earlier, section in self._recent:
            if earlier == report:
                return section
        section = Markup(html.render(report, f"{TEMPLATES}/report_section.html"))
        self._recent.append((report, section))
        return section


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

"""The report as one self-contained page."""

from __future__ import annotations

from grader.common.pages import TEMPLATES, render_page
from grader.common.picture import svg
from grader.engine.results import Report
from grader.report import wording

# What templates/parts.html calls, whichever page imports it.
TEMPLATES.globals.update(wording=wording, svg=svg)


def render(
    report: Report, template: str = "grader/report/templates/report.html", **values: object
) -> str:
    """The page. Another `template` can show the report's parts among `values` of its own."""
    return render_page(template, report=report, **values)

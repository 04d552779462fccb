"""The report as one self-contained page."""

from __future__ import annotations

from grader.common.drawing import draw
from grader.common.pages import TEMPLATES, render_page
from grader.common.picture import svgs_for_any_screen
from grader.engine.results import Report
from grader.report import commands, wording

FOLDER = "grader/report/templates"

# What templates/parts.html calls, whichever page imports it.
TEMPLATES.globals.update(
    wording=wording, commands=commands, draw=draw, svgs_for_any_screen=svgs_for_any_screen
)


def render(report: Report, template: str = f"{FOLDER}/report.html", **values: object) -> str:
    """The page. Another `template` can show the report's parts among `values` of its own.

    The student's page takes the `source` to list, and the `options` to repeat in its commands.
    """
    return render_page(template, report=report, **{"source": "", "options": None, **values})


def refused(reason: str) -> str:
    """The page that says why there is no report."""
    return render_page(f"{FOLDER}/refused.html", reason=reason)

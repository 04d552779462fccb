"""Filling in Jinja templates. Whatever goes into a page stays text."""

from __future__ import annotations

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.common.text import printable

ROOT = Path(__file__).parent.parent.parent


def _as_text(value: object) -> object:
    """Every value of a template passes here, before it is escaped."""
    return printable(value) if type(value) is str else value


def _lines(text: str) -> Markup:
    """The filter for text that keeps its line breaks, such as code."""
    return Markup("\n").join(printable(line.expandtabs(4)) for line in text.split("\n"))


TEMPLATES = Environment(
    loader=FileSystemLoader(ROOT),
    autoescape=True,
    finalize=_as_text,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters["lines"] = _lines


def render_page(template: str, **values: object) -> str:
    """`template` is a path such as "grader/common/page.html", which every page extends."""
    return TEMPLATES.get_template(template).render(values)

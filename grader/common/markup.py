"""The frame of every page that the project writes: self-contained, and readable on a phone."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from grader.common.text import printable

STYLE = """
:root { color-scheme: light dark; --good: #2f8f4a; --bad: #d0453a; --rule: #8885; --tint: #8881 }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 52rem; margin: auto; padding: 1rem;
       overflow-wrap: break-word }
h1 { font-size: 1.6rem } h2 { font-size: 1.25rem; margin-top: 2rem } h3 { font-size: 1rem }
table { border-collapse: collapse }
th, td { padding: .25rem .6rem; text-align: left; border-bottom: 1px solid var(--rule) }
pre { background: var(--tint); padding: .75rem; border-radius: 6px; font-size: .85rem }
pre, .scroll { overflow-x: auto }
.scroll { margin: 1rem 0 }
summary { cursor: pointer }
.good { color: var(--good) } .bad { color: var(--bad) }
"""
# A second guard behind escaping: the page loads nothing, and runs a script only if it has one.
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def safe(value: object) -> str:
    """Any value as one line of HTML text."""
    return escape(printable(str(value)))


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table of plain values, which scrolls sideways when the screen is narrow."""
    head = "".join(f"<th>{safe(cell)}</th>" for cell in header)
    body = "".join("<tr>" + "".join(f"<td>{safe(c)}</td>" for c in row) + "</tr>" for row in rows)
    return f'<div class="scroll"><table><tr>{head}</tr>{body}</table></div>'


def page(title: str, body: str, style: str = "", script: str = "") -> str:
    """A whole page. The title is plain text; the rest is markup that the caller has made safe."""
    policy = POLICY + ("; script-src 'unsafe-inline'" if script else "")
    code = f"<script>{script}</script>" if script else ""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f"<title>{safe(title)}</title><style>{STYLE}{style}</style></head>\n"
        f"<body>{body}{code}</body></html>\n"
    )

"""A student's code as numbered lines, with colours and with what the report says of each line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from markupsafe import Markup, escape
from pygments.lexers.python import PythonLexer
from pygments.token import Token

from grader.common.text import clip, printable
from grader.engine.results import STYLE, Report

MAX_LINES = 3000
MAX_LINE_LENGTH = 500
MAX_COLOURED = 40_000  # characters; the lexer is slow on some long texts
COLOURS = {
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.Literal.String: "string",
    Token.Literal.Number: "number",
    Token.Comment: "comment",
    Token.Name.Function: "defined",
    Token.Name.Class: "defined",
    Token.Name.Builtin: "builtin",
}


class Remark(NamedTuple):
    """What is shown under one line."""

    kind: Literal["fault", "effect", "flag"]
    text: str
    edit: str = ""  # the line as it was when the failure was cured


class CodeLine(NamedTuple):
    """One line to show."""

    number: int
    html: Markup
    remarks: Sequence[Remark] = ()
    matches: bool = False  # the file beside it has the like


def remarks_on(report: Report) -> dict[int, list[Remark]]:
    """The faulty lines, the side effects and the flags, by line number."""
    remarks = defaultdict(list)
    for explanation, checks in report.explanations:
        if checks[0].group == STYLE:
            for number, _ in explanation.quotes:
                remarks[number].append(Remark("effect", "A side effect."))
        elif explanation.line:
            name = f" ({explanation.mistake.id})" if explanation.mistake else ""
            remark = Remark("fault", explanation.headline + name, explanation.edit.strip())
            remarks[explanation.line].append(remark)
    for flag in report.flagged:
        if flag.line:
            remarks[flag.line].append(Remark("flag", f"{flag.id}: {flag.reason}"))
    return dict(remarks)


def coloured_lines(source: str) -> list[str]:
    """Each line of the source as HTML."""
    lines = _visible_lines(source)
    text = "\n".join(lines)
    return _coloured(text) if len(text) <= MAX_COLOURED else [escape(line) for line in lines]


def listing(coloured: Sequence[str], remarks: Mapping[int, Sequence[Remark]]) -> list[CodeLine]:
    """The result of `coloured_lines`, with the remarks."""
    lines = enumerate(coloured, start=1)
    return [CodeLine(number, Markup(html), remarks.get(number, ())) for number, html in lines]


def compared_listing(source: str, matching: Collection[int]) -> list[CodeLine]:
    """The source without colours, so that the matching lines catch the eye."""
    lines = enumerate(_visible_lines(source), start=1)
    return [CodeLine(number, escape(line), matches=number in matching) for number, line in lines]


def _visible_lines(source: str) -> list[str]:
    """With control characters spelled out, so that none can reorder or hide code."""
    lines = source.rstrip().split("\n")
    if len(lines) > MAX_LINES:
        lines[MAX_LINES:] = [f"# ... and {len(lines) - MAX_LINES} more lines"]
    return [printable(clip(line.rstrip(), MAX_LINE_LENGTH).expandtabs(4)) for line in lines]


def _coloured(text: str) -> list[str]:
    tokens = PythonLexer().get_tokens_unprocessed(text)
    html = []
    for colour, run in groupby(tokens, key=lambda token: _colour_of(token[1])):
        shown = str(escape("".join([piece for _, _, piece in run])))
        if colour:
            start = f'<span class="{colour}">'
            shown = start + shown.replace("\n", f"</span>\n{start}") + "</span>"
        html.append(shown)
    return "".join(html).split("\n")


@cache
def _colour_of(token: tuple[str, ...]) -> str:
    for family, colour in COLOURS.items():
        if token[: len(family)] == family:
            return colour
    return ""

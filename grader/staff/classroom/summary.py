"""The TA's page: what needs a look, the spread of scores and the commonest mistakes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import ceil, fsum
from urllib.parse import quote

from grader.common.markup import page, safe
from grader.common.sheets import show_number
from grader.common.text import plural
from grader.staff.classroom.rows import Row

STYLE = """
.spread { width: 100% } .spread td, .spread th { border: 0; padding: .1rem .6rem }
.spread td:not(:last-child) { white-space: nowrap; text-align: right }
.spread td:last-child { width: 100% }
.bar { height: 1rem; background: #4a7fc1; border-radius: 2px }
details { margin: .4rem 0 } details > :not(summary) { margin: .3rem 0 .6rem 1rem }
"""
SHORT = 8  # a longer list starts folded


def headline(rows: Sequence[Row]) -> str:
    scores = sorted(row.score for row in rows if row.score is not None)
    text = f"{plural(len(rows), 'student')}, {len(scores)} with a score"
    if not scores:
        return f"{text}."
    median = (scores[len(scores) // 2] + scores[~(len(scores) // 2)]) / 2
    return f"{text}: mean {show_number(fsum(scores) / len(scores))}, median {show_number(median)}."


def by_topic(rows: Iterable[Row]) -> dict[str, list[tuple[Row, str]]]:
    """Who needs a look and why, with the reasons for a missing or doubtful score first."""
    topics: dict[str, list[tuple[Row, str]]] = defaultdict(list)
    for row in rows:
        for topic, detail in row.remarks:
            topics[topic].append((row, detail))

    def urgency(topic: str) -> tuple[bool, int, str]:
        return topics[topic][0][0].status != topic, len(topics[topic]), topic

    return {topic: topics[topic] for topic in sorted(topics, key=urgency)}


def summary(rows: Sequence[Row], notices: Sequence[str], seed: int, most: float) -> str:
    looks = [
        _fold(topic, len(found), "<ul>" + "".join(map(_item, found)) + "</ul>")
        for topic, found in by_topic(rows).items()
    ]
    looks += [f"<p>{safe(notice)}</p>" for notice in notices]
    body = (
        f"<h1>Class summary</h1><p>{safe(headline(rows))}</p>"
        f"<p>For the staff only: it names students, and the seed, {seed}.</p>"
        f"<h2>Needs a look</h2>{''.join(looks) or '<p>Nothing.</p>'}"
        f"<h2>Scores</h2>{_spread(rows, most)}"
        f"<h2>Commonest mistakes</h2>{_mistakes(rows) or '<p>None.</p>'}"
        f"<h2>Every student</h2>{_everyone(rows)}"
    )
    return page("Class summary", body, STYLE)


def _link(row: Row) -> str:
    return f'<a href="{quote(row.page)}"><bdi>{safe(row.student.name)}</bdi></a>'


def _item(found: tuple[Row, str]) -> str:
    row, detail = found
    return f"<li>{_link(row)}{f': {safe(detail)}' if detail else ''}</li>"


def _fold(title: str, count: int, inside: str) -> str:
    label = f"<strong>{safe(title)}</strong>: {plural(count, 'student')}"
    return f"<details{' open' * (count <= SHORT)}><summary>{label}</summary>{inside}</details>"


def _spread(rows: Sequence[Row], most: float) -> str:
    scores = [row.score for row in rows if row.score is not None]
    top = max([most, *scores])
    step = max(1, ceil(top / 14))
    counts = Counter(int(score // step) for score in scores)
    tallest = max(counts.values(), default=1)

    def bar(at: int) -> str:
        low = at * step
        label = f"{low}" if low >= top else f"{low} to &lt;{low + step}"
        mark = f'<div class="bar" style="width: {100 * counts[at] / tallest:.1f}%"></div>'
        return f"<tr><td>{label}</td><td>{counts[at]}</td><td>{mark}</td></tr>"

    bars = "".join(map(bar, range(int(top // step), -1, -1)))
    return f'<table class="spread"><tr><th>Score</th><th>Students</th><th></th></tr>{bars}</table>'


def _mistakes(rows: Sequence[Row]) -> str:
    made: dict[str, list[Row]] = defaultdict(list)
    hints: dict[str, str] = {}
    for row in rows:
        for name, hint in (row.result.mistakes if row.result else {}).items():
            made[name].append(row)
            hints.setdefault(name, hint and f"<p>{safe(hint)}</p>")
    return "".join(
        _fold(name, len(who), f"{hints[name]}<p>{'; '.join(map(_link, who))}</p>")
        for name, who in sorted(made.items(), key=lambda item: (-len(item[1]), item[0]))
    )


def _everyone(rows: Sequence[Row]) -> str:
    def line(row: Row) -> str:
        score = "" if row.score is None else show_number(row.score)
        cells = (score, row.status, row.result.main_mistake if row.result else "")
        return f"<tr><td>{_link(row)}</td>{''.join(f'<td>{safe(c)}</td>' for c in cells)}</tr>"

    head = "<tr><th>Student</th><th>Score</th><th>Status</th><th>Main mistake</th></tr>"
    return f'<div class="scroll"><table>{head}{"".join(map(line, rows))}</table></div>'

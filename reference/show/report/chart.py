"""A measure across numbers of folds, as a small line chart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil, floor

LEFT, TOP, WIDTH, HEIGHT = 44, 30, 256, 130


def scale(values: Sequence[float]) -> tuple[float, float]:
    """An axis in whole tenths, shared by the charts so that they can be compared."""
    high = max(1, ceil(max(values, default=1) * 10))
    return min(floor(min(values, default=0) * 10), high - 1) / 10, high / 10


def chart(
    title: str,
    folds: Sequence[int],
    series: Mapping[str, Sequence[float | None]],
    axis: tuple[float, float],
) -> str:
    """One line for each series, as SVG."""
    low, high = axis
    xs = [LEFT + WIDTH * (place + 0.5) / len(folds) for place in range(len(folds))]
    bottom = TOP + HEIGHT

    def height(value: float) -> float:
        return round(bottom - HEIGHT * (value - low) / (high - low), 1)

    marks = [f'<text x="{LEFT}" y="16" font-weight="bold">{escape(title)}</text>']
    for value in (low, (low + high) / 2, high):
        y = height(value)
        marks.append(f'<path class="grid" d="M{LEFT} {y}h{WIDTH}"/>')
        marks.append(f'<text x="{LEFT - 6}" y="{y + 4}" text-anchor="end">{value:.2f}</text>')
    labels = [*((x, bottom + 18, k) for x, k in zip(xs, folds, strict=True))]
    for x, y, label in [*labels, (LEFT + WIDTH / 2, bottom + 36, "folds")]:
        marks.append(f'<text x="{x:.1f}" y="{y}" text-anchor="middle">{label}</text>')
    for number, (name, values) in enumerate(series.items()):
        points = [
            (round(x, 1), height(v), v) for x, v in zip(xs, values, strict=True) if v is not None
        ]
        line = " ".join(f"{x},{y}" for x, y, _ in points)
        dots = "".join(
            f'<circle cx="{x}" cy="{y}" r="{5 - 2 * number}">'
            f"<title>{escape(name)}: {value:.3f}</title></circle>"
            for x, y, value in points
        )
        marks.append(f'<g class="series{number}"><polyline points="{line}"/>{dots}</g>')
    return (
        f'<svg viewBox="0 0 {LEFT + WIDTH + 10} {bottom + 44}" role="img" '
        f'aria-label="{escape(title)} by number of folds">{"".join(marks)}</svg>'
    )

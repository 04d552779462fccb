"""Which row of a file is its header, when nothing is known about the columns' names."""

from __future__ import annotations

from grader.common.sheets import Line, usual_width

MAX_PREAMBLE = 20  # rows


def find_header(sample: list[Line], header_line: int | None) -> Line | None:
    """The first row from `header_line` on; without that, the first that looks like the table's."""
    lines = [line for line in sample if line.number >= (header_line or 1)]
    if not lines:
        return None
    if header_line:
        return lines[0]
    used = _columns_used(lines)
    wide = [line for line in lines if 2 * line.filled > used]
    first = wide[0] if wide else lines[0]
    return _below_preamble(lines, lines.index(first), used) or first


def _columns_used(lines: list[Line]) -> int:
    width = usual_width(lines)
    rows = [line.cells for line in lines if len(line.cells) == width]
    return sum(any(column) for column in zip(*rows, strict=True))


def _below_preamble(lines: list[Line], first: int, used: int) -> Line | None:
    """Lines such as `Exported,2024` look like rows of a narrow table. An empty line ends them."""
    for at in range(first + 1, min(len(lines), MAX_PREAMBLE)):
        above, line = lines[at - 1], lines[at]
        if line.number > above.number + above.breaks + 1:
            short = all(each.filled <= 2 for each in lines[:at])
            return line if short and _holds_names(line, lines, used) else None
    return None


def _holds_names(line: Line, lines: list[Line], used: int) -> bool:
    """Whether it fills the width with words that occur nowhere else, unlike the rows below it."""
    names = set(line.cells) - {""}
    if len(names) < used or not all(any(map(str.isalpha, name)) for name in names):
        return False
    if any(names.intersection(other.cells) for other in lines if other is not line):
        return False
    classes = [other.cells[-1] for other in lines if other.number > line.number]
    return len(classes) > 2 * len(set(classes))

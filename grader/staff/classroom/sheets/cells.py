"""Reading back a cell that was written so that no spreadsheet runs it."""

from grader.common.sheets import as_text


def without_guard(cell: str) -> str:
    """The text that `as_text` was given. Any other apostrophe stays."""
    plain = cell.removeprefix("'").replace(";'", ";")
    return plain if as_text(plain) == cell else cell

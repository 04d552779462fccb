"""Laws that a solution must obey, tried with Hypothesis. The names here are for TAs' own laws."""

from grader.staff.properties.strategies import core_tables, tables
from grader.staff.properties.submission import Broken, Submission, Unwritten, open_submission

__all__ = ["Broken", "Submission", "Unwritten", "core_tables", "open_submission", "tables"]

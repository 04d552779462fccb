"""Grades, derived from stored reports, the rubric and the TA's sheets."""

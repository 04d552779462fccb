"""Moodle: the names in its download, its grading worksheet, and what goes back to it."""

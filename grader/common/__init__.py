"""Plumbing that the grader and the library share: errors, text, files, pages and sheets."""

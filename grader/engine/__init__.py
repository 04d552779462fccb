"""Grading one file of any homework: first the marks, then the explanations."""

"""Judging: one file per group of points, then the teaching of what went wrong."""

"""Picking each student's file and grading it. Nothing else in `class` runs student code."""

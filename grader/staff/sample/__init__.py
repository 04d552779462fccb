"""`python -m grader sample`: a made-up class, graded and opened for review."""

"""`python -m grader gradescope`: an autograder, and what runs inside it."""

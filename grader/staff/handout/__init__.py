"""`python -m grader handout`: what a student receives."""

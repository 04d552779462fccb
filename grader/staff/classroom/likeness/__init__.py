"""Which files of a class are alike. `grader.staff.copies` does the comparing."""

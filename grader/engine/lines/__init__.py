"""Finding the faulty line, by searching small edits of the student's file for one that cures it."""

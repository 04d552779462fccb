"""What only the staff have: class grading, property checks, the hand-out, Gradescope."""

"""From failed checks to explanations: the cause, a small example, the line and the name."""

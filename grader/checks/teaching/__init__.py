"""From failed checks to lessons: find each cause, name it if we can, and shrink its example."""

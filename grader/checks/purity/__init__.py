"""Finding side effects in the syntax of a submission."""

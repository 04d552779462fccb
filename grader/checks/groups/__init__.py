"""One file for each group of points. Each has a `check`, which gives its verdicts."""

"""One file for each group of points. Each has `check(bench)`, which gives its verdicts."""

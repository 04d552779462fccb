"""The second homework: missing values, measures, numeric cuts, pruning and cross-validation."""

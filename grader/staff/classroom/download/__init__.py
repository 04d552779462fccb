"""A download, split into one submission for each student."""

"""A learned tree, and what is read off it: predictions, rules and its file."""

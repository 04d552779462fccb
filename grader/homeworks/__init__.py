"""One folder for each homework. Its `record.py` tells the rest of the grader all about it."""

# Each homework's folder, and the file that its students edit.
FILES = {"id3": "decision_tree_create.py", "pruning": "decision_tree_prune.py"}

"""The learner: it grows a level at a time, for many nodes and many folds at once."""

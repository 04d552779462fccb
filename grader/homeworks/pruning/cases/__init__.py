"""The questions of each check.

The seed chooses only the names in a family, and keeps their alphabetical order. So it cannot
change which mistakes are caught. The one exception is each task's family called `random`.
"""

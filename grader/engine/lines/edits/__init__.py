"""The edits that are tried, by what they change. `gathering.py` collects them for one run."""

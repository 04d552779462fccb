"""The names in the class folder."""

import hashlib
import os
import re
import sys

STATE = "state.sqlite"
GRADES = "grades.csv"
CHANGES = "changes.csv"
GRADEBOOK = "gradebook.csv"
SUMMARY = "summary.html"
FEEDBACK = "feedback"
FEEDBACK_ZIP = "feedback.zip"
ALL_FEEDBACK_ZIP = "feedback-all.zip"
COPIES = "copies"  # of the TA's sheets
RECOVERY = f"{COPIES}/command.txt"

# All that a run writes, once the seed and the options are stored.
WRITTEN = (GRADES, CHANGES, GRADEBOOK, SUMMARY, FEEDBACK, FEEDBACK_ZIP, ALL_FEEDBACK_ZIP, COPIES)


def page_suffix(key: str) -> str:
    """The end of the name of a student's page, which keeps namesakes apart."""
    return f"{hashlib.sha256(key.encode()).hexdigest()[:8]}.html"


def page_path(name: str, key: str) -> str:
    """A student's page, under a name that every file system takes."""
    writable = os.fsdecode(name.encode(sys.getfilesystemencoding(), "ignore"))
    words = "-".join(re.findall(r"[^\W_]+", writable))[:50] or "student"
    return f"{FEEDBACK}/{words}-{page_suffix(key)}"

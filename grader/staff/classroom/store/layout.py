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
SIMILAR = "similar.csv"
STAFF_PAGES = "staff"
FILES = "files"  # the students' own
COPIES = "copies"  # of the TA's sheets
RECOVERY = f"{COPIES}/command.txt"
MARKS = "marks"  # people write here, and `class` only reads

# All that a run writes, once the seed and the options are stored.
WRITTEN = (
    *(GRADES, CHANGES, GRADEBOOK, SIMILAR, SUMMARY, FEEDBACK, FEEDBACK_ZIP, ALL_FEEDBACK_ZIP),
    *(STAFF_PAGES, FILES, COPIES),
)


def page_suffix(key: str) -> str:
    """The end of the name of a student's page, which keeps namesakes apart."""
    return f"{_tag(key)}.html"


def _tag(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:8]


def file_name(name: str, key: str) -> str:
    """A name for a student's pages and folder that every file system takes."""
    writable = os.fsdecode(name.encode(sys.getfilesystemencoding(), "ignore"))
    words = "-".join(re.findall(r"[^\W_]+", writable))[:50] or "student"
    return f"{words}-{_tag(key)}"


def page_path(name: str, key: str) -> str:
    """The page that a student gets."""
    return f"{FEEDBACK}/{file_name(name, key)}.html"


def staff_page_path(name: str, key: str) -> str:
    """The staff's page about a student."""
    return f"{STAFF_PAGES}/{file_name(name, key)}.html"

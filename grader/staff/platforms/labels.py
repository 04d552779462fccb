"""What the name of a file or folder at the top of a download says."""

from __future__ import annotations

from datetime import datetime
from typing import Literal, NamedTuple

Platform = Literal["Moodle", "Canvas", "Blackboard", "Gradescope"]


class Owner(NamedTuple):
    """The student or team that handed something in, as the download names them."""

    name: str
    id: str = ""  # the platform's, such as Moodle's participant id or Canvas's user id
    platform: Platform | None = None


class Label(NamedTuple):
    """One name, taken apart."""

    owner: Owner
    file: str  # the name without the platform's prefix; empty for a student's folder
    late: bool = False  # the platform says so
    attachment: int = 0  # Canvas's number for the file
    submitted: datetime | None = None  # it may lack a time zone
    email: str = ""
    team: str = ""  # shared by all who handed this in together

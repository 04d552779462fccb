"""A page's own script, with the digest by which its policy allows that one and no other."""

from __future__ import annotations

from base64 import b64encode
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from markupsafe import Markup

from grader.common.pages import ROOT


class Script(NamedTuple):
    """The text of a <script> element, and its source for `script-src`."""

    text: Markup
    source: Markup


@cache
def script_of(*paths: str) -> Script:
    """These files of ours, joined."""
    text = "".join((ROOT / path).read_text(encoding="utf-8") for path in paths)
    digest = b64encode(sha256(text.encode()).digest()).decode()
    return Script(Markup(text), Markup(f"'sha256-{digest}'"))

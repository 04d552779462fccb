"""Gradescope's "Export Submissions": numbered folders, and one file that says whose they are."""

from __future__ import annotations

import re
from datetime import datetime
from typing import Any

from grader.common.errors import Refusal
from grader.intake.entries import Entry, reading
from grader.staff.platforms.labels import Label, Owner

METADATA = "submission_metadata.yml"
MAX_BYTES = 200_000_000  # it holds every autograder result too


def read_labels(metadata: Entry) -> dict[str, list[Label]]:
    """For each folder, one label for each student who handed it in."""
    import yaml  # a rerun's time is mostly imports, and only this download needs it

    if metadata.open is None or metadata.size > MAX_BYTES:
        raise Refusal(f"{METADATA} is not a file of at most {MAX_BYTES // 10**6} MB.")
    # A base loader builds only text, lists and maps, whatever Ruby's tags ask for.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    with reading(METADATA), metadata.open() as stream:
        folders = yaml.load(stream, loader)
        return {folder: _labels(folder, facts) for folder, facts in folders.items()}


def _labels(folder: str, facts: dict[str, Any]) -> list[Label]:
    submitters = facts.get(":submitters") or []
    # Ruby puts a space before the offset.
    created = re.sub(r" (?=Z|[+-])", "", facts.get(":created_at", ""))
    submitted = datetime.fromisoformat(created) if created else None
    team = folder if len(submitters) > 1 else ""
    labels = []
    for person in submitters:
        email = person.get(":email", "")
        owner = Owner(person.get(":name") or email or folder, person.get(":sid", ""), "Gradescope")
        labels.append(Label(owner, "", submitted=submitted, email=email, team=team))
    return labels

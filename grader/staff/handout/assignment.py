"""The assignment: the homework's own text, or the course's, which must state the course's rules."""

from __future__ import annotations

import re
import traceback
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from jinja2 import TemplateError, TemplateNotFound, TemplateSyntaxError

from grader.common.errors import Refusal
from grader.engine.homework import every_variant
from grader.engine.late import END_OF_DAY, Late
from grader.engine.rubric import Rubric
from grader.engine.settings import MAX_BYTES, why_unreadable
from grader.staff.handout.texts import TEMPLATES, environment, fill_in, source_of, values

DEFAULT_TEXT = "assignment.md"
INCLUDE = re.compile(r'\{% include "(?P<name>[^"]+)" %\}\n')
WRITE_IT_OUT = "`python -m grader handout --write-assignment FILE` writes a text that has it all."


class Rule(NamedTuple):
    """Something that the rubric sets, and so a text must state."""

    name: str
    placeholder: str  # that states it
    changed: dict[str, object]  # a value of the template's, with just this one thing changed


def assignment(rubric: Rubric) -> str:
    """The assignment with this course's points, tables and dates."""
    if rubric.assignment is None:
        return fill_in(DEFAULT_TEXT, rubric)
    try:
        return _own_text(Path(rubric.assignment), rubric)
    except TemplateSyntaxError as error:
        raise Refusal(
            f"{error.filename or rubric.assignment}, line {error.lineno}: {error.message}. Put "
            "text that has {{, {% or {# of its own between {% raw %} and {% endraw %}."
        ) from None
    except (TemplateError, ArithmeticError, TypeError, ValueError, RecursionError) as error:
        raise Refusal(f"{rubric.assignment}{_line_of(error)}: {_reason(error)}.") from None


def default_template(rubric: Rubric) -> str:
    """The homework's own text as one template, so that a course can reword every sentence."""
    guide = (TEMPLATES / "own_words.md").read_text(encoding="utf-8")
    text = source_of(DEFAULT_TEXT, rubric)
    return guide + INCLUDE.sub(lambda include: source_of(include["name"], rubric), text)


def _own_text(path: Path, rubric: Rubric) -> str:
    template = environment(rubric, path.parent).from_string(_read(path))
    text = template.render(values(rubric))
    # A text states a rule if it changes with it. That holds in any language, and it fails for a
    # number that was typed in, which would be wrong after the rubric's next change.
    missing = [
        f"{rule.name}, as {rule.placeholder}"
        for rule in _rules(rubric)
        if template.render(values(rubric) | rule.changed) == text
    ]
    missing += [f"the function {name}" for name in _functions_left_out(text, rubric)]
    if missing:
        raise Refusal(
            f"{path} leaves out what the rubric sets. State {'; '.join(missing)}. {WRITE_IT_OUT}"
        )
    return text


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError("it is over 1 MB")
        return path.read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise Refusal(
            f"{path}: cannot read the rubric's assignment: {why_unreadable(error)}. {WRITE_IT_OUT}"
        ) from None


def _rules(rubric: Rubric) -> Iterator[Rule]:
    for section, groups in (("points", rubric.points), ("manual", rubric.manual)):
        for group, worth in groups.items():
            if worth:
                placeholder = f'{{{{ {section}["{group}"] | number }}}}'
                yield Rule(
                    f"{section}.{group}", placeholder, {section: {**groups, group: worth + 1}}
                )
    yield from _late_rules(rubric.late)


def _late_rules(dates: Late) -> Iterator[Rule]:
    late = dates._asdict()

    def rule(name: str, key: str, shown_by: str, step: object) -> Rule:
        changed = dates._replace(**{key: late[key] + step})
        return Rule(name, f"{{{{ late.{key} | {shown_by} }}}}", {"late": changed})

    for key in ("points_per_day", "percent_per_day", "grace_minutes"):
        if late[key]:
            yield rule(f"late.{key}", key, "number", 1)
    for key in ("due", "final"):
        if late[key]:
            # A week later falls on the same weekday, which alone does not state a date.
            yield rule(f"the day of late.{key}", key, "moment", timedelta(weeks=1))
            if late[key].time() != END_OF_DAY:
                hour = timedelta(hours=-1 if late[key].hour else 1)
                yield rule(f"the time of late.{key}", key, "moment", hour)


def _functions_left_out(text: str, rubric: Rubric) -> list[str]:
    """A text must name its variant's functions, unless it names no variant's and is the default."""
    own = set(rubric.homework.defines)
    variants = [set(one.defines) for one in every_variant(rubric.homework)]
    telling = set.union(*variants) - set.intersection(*variants)
    named = telling & set(re.findall(r"[A-Za-z0-9_]+", text))
    if not rubric.homework.variant and named <= own:
        return []
    return sorted((own & telling) - named)


def _line_of(error: Exception) -> str:
    """Jinja puts a template's own lines into the traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
    return f", line {lines[-1]}" if lines else ""


def _reason(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return f"a file that it includes cannot be read: {why_unreadable(error)}"
    if isinstance(error, TemplateNotFound):
        return f"the file {error.name} that it includes is not beside it"
    return f"a placeholder cannot be filled in: {error}"

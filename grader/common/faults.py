"""A call of a student's code that gave no usable answer: what happened, and on which line."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from grader.common.text import clip, printable

TOP_LEVEL = "your file"  # stands for the function when the fault is outside any

FaultKind = Literal[
    "todo",
    "missing",
    "syntax",
    "raised",
    "recursion",
    "memory",
    "exit",
    "input",
    "timeout",
    "asleep",
    "crashed",
    "garbled",
    "unrun",
    "value",
    "disagree",
]
UNWRITTEN: tuple[FaultKind, ...] = ("todo", "missing")
# After these the worker is gone, or was never asked.
HALTS: tuple[FaultKind, ...] = ("timeout", "asleep", "memory", "crashed", "garbled", "unrun")

KIND_OF_ERROR: dict[type[BaseException], FaultKind] = {
    NotImplementedError: "todo",
    RecursionError: "recursion",
    MemoryError: "memory",
    SystemExit: "exit",
    EOFError: "input",
}
SENTENCES: dict[FaultKind, str] = {
    "todo": "{function} is not written yet{at}",
    "missing": "{function} is not written yet: your file defines no such name",
    "syntax": "Python cannot read your file{at}: {detail}",
    "raised": "{function} raised {error}{at}{detail}",
    "recursion": "{function} recurses without end{at}",
    "memory": "{function} used more memory than the limit{at}",
    "exit": "{function} ended the program{at}",
    "input": "{function} waits for input{at}, and nobody types during grading",
    "timeout": "{function} did not finish within {detail} of CPU time{at}",
    "asleep": "{function} did not finish: it slept or waited for {detail}{at}",
    "crashed": "{function} crashed the Python interpreter{at}",
    "garbled": "{function} interfered with the grader's own input or output",
    "unrun": "{function} was not run, because {detail}",
    "value": "{function} {detail}",
    "disagree": "{detail}",
}
MAX_FRAMES = 20

Frame = tuple[str, int]  # a function of the student's, and the line that it is on


class Fault(NamedTuple):
    """Why a call gave no usable answer."""

    kind: FaultKind
    function: str  # the function that was called
    detail: str = ""
    error: str = ""  # the exception's type
    line: int = 0  # the innermost line of the student's file, or 0
    within: tuple[str, ...] = ()  # the student's functions on the stack, outermost first
    outer: int = 0  # the outermost line of the student's file
    subject: str = ""  # the undefined name, or the type of the result, key or object at fault


class CallFailed(Exception):
    """Carries a fault out of the code that called the student's function."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def capture(error: BaseException, function: str, file: str) -> Fault:
    """Describe an exception by the frames that belong to `file`."""
    frames, trace = [], error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == file:
            frames.append((trace.tb_frame.f_code.co_name, trace.tb_lineno or 0))
        trace = trace.tb_next
    kind = _kind_of(error)
    if kind == "recursion" and frames:
        # The innermost frame is only where the stack happened to run out.
        [(repeated, _)] = Counter(frames).most_common(1)
        frames = frames[: frames.index(repeated) + 1]
    try:
        detail = tidy(str(error))
    except Exception:
        detail = ""
    fault = Fault(kind, function, detail, type(error).__name__, subject=_subject_of(error))
    return locate(fault, frames)


def _kind_of(error: BaseException) -> FaultKind:
    for base, kind in KIND_OF_ERROR.items():
        if isinstance(error, base):
            return kind
    return "raised"


def _subject_of(error: BaseException) -> str:
    if isinstance(error, KeyError) and error.args:
        return type(error.args[0]).__name__
    if isinstance(error, NameError):
        return str(error.name or "")
    if isinstance(error, AttributeError):
        return type(error.obj).__name__
    return ""


def locate(fault: Fault, frames: Iterable[Frame]) -> Fault:
    """Add the place, from the student's frames, outermost first."""
    stack = list(frames)
    if not stack:
        return fault
    named = dict.fromkeys(name for name, _ in stack if not name.startswith("<"))
    return fault._replace(line=stack[-1][1], within=tuple(named)[:MAX_FRAMES], outer=stack[0][1])


def unusable(value: object, function: str, wanted: str) -> CallFailed:
    """The failure of a function whose result is not of the kind `wanted`."""
    detail = f"returned {tidy(repr(value))}, which is not {wanted}"
    return CallFailed(Fault("value", function, detail, subject=type(value).__name__))


def tidy(text: str) -> str:
    """Short, and without the memory addresses that would differ between runs."""
    return clip(re.sub(r" at 0x[0-9a-fA-F]+", "", text[:1000]), 160)


def sentence(fault: Fault) -> str:
    """The fault in plain words.

    >>> sentence(Fault("raised", "build", "'size'", "KeyError", 7, ("build", "grow")))
    "build raised KeyError (line 7, in grow): 'size'"
    """
    function = fault.function
    innermost = fault.within[-1] if fault.within else function
    if fault.kind == "todo" and function != TOP_LEVEL:
        function = innermost
    at = ""
    if fault.line:
        helper = f", in {innermost}" if innermost != function else ""
        at = f" (line {fault.line}{helper})"
    detail = fault.detail
    if fault.kind == "raised" and detail:
        detail = f": {detail}"
    pattern = SENTENCES[fault.kind]
    return printable(pattern.format(function=function, at=at, error=fault.error, detail=detail))

"""Errors in a student's code: what happened, on which of their lines, in a plain sentence."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from grader.common.text import clip, printable

IMPORT = "your file"  # stands for the function when the fault is at the top level

KINDS: dict[type[BaseException], str] = {
    NotImplementedError: "todo",
    RecursionError: "recursion",
    MemoryError: "memory",
    SystemExit: "exit",
    EOFError: "input",
}
SENTENCES = {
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
    "special-not-leaf": "is_special says true for a node, but is_leaf says false",
}


class Fault(NamedTuple):
    """Why a call gave no usable answer."""

    kind: str  # "todo", "raised", "timeout", ...
    function: str  # the function that was called
    detail: str = ""
    error: str = ""  # the exception's type
    line: int = 0  # the innermost line of the student's file, or 0
    within: tuple[str, ...] = ()  # the student's functions on the stack, outermost first
    outer: int = 0  # the outermost line of the student's file


def capture(error: BaseException, function: str, file: str) -> Fault:
    """Describe an exception by the frames that belong to `file`."""
    frames, trace = [], error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == file:
            frames.append((trace.tb_frame.f_code.co_name, trace.tb_lineno or 0))
        trace = trace.tb_next
    kind = next((kind for base, kind in KINDS.items() if isinstance(error, base)), "raised")
    if kind == "recursion" and frames:
        # The innermost frame is only where the stack happened to run out.
        frames = frames[: frames.index(Counter(frames).most_common(1)[0][0]) + 1]
    try:
        detail = tidy(str(error))
    except Exception:
        detail = ""
    return locate(Fault(kind, function, detail, type(error).__name__), frames)


def locate(fault: Fault, frames: Iterable[tuple[str, int]]) -> Fault:
    """Add the place, from the student's frames, outermost first."""
    stack = list(frames)
    within = tuple(dict.fromkeys(name for name, _ in stack if not name.startswith("<")))
    outer, line = (stack[0][1], stack[-1][1]) if stack else (0, 0)
    return fault._replace(line=line, within=within[:20], outer=outer)


def tidy(text: str) -> str:
    """Short, and without the memory addresses that would differ between runs."""
    return clip(re.sub(r" at 0x[0-9a-fA-F]+", "", text[:1000]), 160)


def sentence(fault: Fault) -> str:
    """
    >>> sentence(Fault("raised", "create_tree", "'size'", "KeyError", 7, ("create_tree", "grow")))
    "create_tree raised KeyError (line 7, in grow): 'size'"
    """
    inner = fault.within[-1] if fault.within else fault.function
    function = inner if fault.kind == "todo" and fault.function != IMPORT else fault.function
    helper = f", in {inner}" if inner != function else ""
    at = f" (line {fault.line}{helper})" if fault.line else ""
    detail = f": {fault.detail}" if fault.kind == "raised" and fault.detail else fault.detail
    pattern = SENTENCES[fault.kind]
    return printable(pattern.format(function=function, at=at, error=fault.error, detail=detail))

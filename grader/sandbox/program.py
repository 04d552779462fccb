"""Inside the worker: compiling and running the student's file."""

import __future__

import ast
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from grader.common.faults import TOP_LEVEL, CallFailed, Fault, capture, tidy
from grader.sandbox.sorts import SPY

MAX_FAULTS = 10
LOOP = r"(?m)^[ \t]*(while\b|for\b.*:)"

Names = dict[str, Any]


class Statement(NamedTuple):
    """One top-level statement, ready to run by itself."""

    syntax: ast.stmt
    code: CodeType


class Program:
    """A file that Python can read. A syntax error raises CallFailed."""

    def __init__(self, source: str, file: str, given: Names, counts_loops: bool = False) -> None:
        self.source, self.file, self.given = source, file, given
        self.counts_loops = counts_loops
        self._compile_edit = lru_cache(maxsize=1)(self._compile_at)
        self.mentions_random, self.has_spies = "random" in source, SPY in source
        try:
            self.code = compile(self._prepared(source), file, "exec", dont_inherit=True)
        except SyntaxError as error:
            fault = Fault("syntax", TOP_LEVEL, tidy(error.msg), line=error.lineno or 0)
            raise CallFailed(fault) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise CallFailed(
                Fault("syntax", TOP_LEVEL, tidy(str(error)) or "it nests too deeply")
            ) from None

    @cached_property
    def counted(self) -> "Program":
        """The same with its loops counted.

        An edit can make a loop endless. A count ends it sooner than the clock, and repeatably.
        """
        if self.counts_loops or not re.search(LOOP, self.source):
            return self
        return Program(self.source, self.file, self.given, counts_loops=True)

    def run(
        self, skipped: Collection[int], after_each: Callable[[Names], None] | None
    ) -> tuple[Names, list[Fault]]:
        """Run every top-level statement, whatever the earlier ones raised.

        Gives all that the file defines, and the faults. A statement that covers one of the
        `skipped` lines is left out.
        """
        if not skipped and not after_each:
            with suppress(BaseException):  # all at once is quicker, and most files need no more
                names = self._new_module()
                exec(self.code, names)
                return names, []
        names, faults = self._new_module(), []
        for syntax, code in self.statements:
            if any(_first_line(syntax) <= line <= (syntax.end_lineno or 0) for line in skipped):
                continue
            try:
                exec(code, names)
            except BaseException as error:
                faults.append(capture(error, TOP_LEVEL, self.file))
            if after_each:
                after_each(names)
        return names, faults[:MAX_FAULTS]

    def run_edit(self, names: Names, line: int, text: str, dependents: Collection[int]) -> None:
        """Run new text for the statement at this line, and those that depend on it, in order."""
        edited = self._compile_edit(line, text)
        self._run_again(names, [one for one in dependents if one < line])
        exec(edited, names)
        self._run_again(names, [one for one in dependents if one > line])

    def _compile_at(self, line: int, text: str) -> CodeType:
        return self._compile(self._prepared("\n" * (line - 1) + text))

    def _prepared(self, text: str) -> str | ast.Module:
        return _with_counted_loops(text) if self.counts_loops and re.search(LOOP, text) else text

    def _run_again(self, names: Names, lines: Collection[int]) -> None:
        for syntax, code in self.statements if lines else ():
            if _first_line(syntax) in lines:
                try:
                    exec(code, names)
                except Exception:  # or later statements would change the value that it had before
                    for target in getattr(syntax, "targets", ()):
                        names.pop(getattr(target, "id", ""), None)

    @cached_property
    def statements(self) -> list[Statement]:
        """The top-level statements, in order."""
        body = ast.parse(self._prepared(self.source), self.file).body
        parts = [part for statement in body for part in _one_name_each(statement)]
        return [Statement(part, self._compile(ast.Module([part], []))) for part in parts]

    def _compile(self, part: str | ast.Module) -> CodeType:
        """Under the file's own `from __future__ import annotations`."""
        flags = self.code.co_flags & __future__.annotations.compiler_flag
        code: CodeType = compile(part, self.file, "exec", flags, dont_inherit=True)
        return code

    def _new_module(self) -> Names:
        sys.setrecursionlimit(1000)
        name = self.file.removesuffix(".py")
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(self.given, __file__=self.file)
        return vars(module)


def _with_counted_loops(text: str) -> ast.Module:
    module = ast.parse(text)
    blocks: list[Any] = [module]
    for block in blocks:  # only statements, since walking the expressions takes ten times as long
        for field in ("body", "orelse", "finalbody", "handlers", "cases"):
            blocks += getattr(block, field, ())
        if isinstance(block, ast.For | ast.While):
            [count] = ast.parse("\n" * (block.lineno - 1) + f"{SPY}.count_round()").body
            block.body.insert(0, count)
    return module


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


def _one_name_each(statement: ast.stmt) -> Iterator[ast.stmt]:
    """Split an import of several names, so that one bad name does not lose the others."""
    if isinstance(statement, ast.Import):
        for name in statement.names:
            yield ast.copy_location(ast.Import([name]), statement)
    elif isinstance(statement, ast.ImportFrom):
        for name in statement.names:
            yield ast.copy_location(
                ast.ImportFrom(statement.module, [name], statement.level), statement
            )
    else:
        yield statement

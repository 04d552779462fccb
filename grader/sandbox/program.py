"""Inside the worker: compiling and running the student's file."""

from __future__ import annotations
import __future__

import ast
import sys
from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from grader.common.faults import TOP_LEVEL, CallFailed, Fault, capture, tidy

MAX_FAULTS = 10

Names = dict[str, Any]


class Statement(NamedTuple):
    """One top-level statement, ready to run by itself."""

    syntax: ast.stmt
    code: CodeType


class Program:
    """A file that Python can read. A syntax error raises CallFailed."""

    def __init__(self, source: str, file: str, given: Names) -> None:
        self.source, self.file, self.given = source, file, given
        try:
            self.code = compile(source, file, "exec", dont_inherit=True)
        except SyntaxError as error:
            fault = Fault("syntax", TOP_LEVEL, tidy(error.msg), line=error.lineno or 0)
            raise CallFailed(fault) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise CallFailed(
                Fault("syntax", TOP_LEVEL, tidy(str(error)) or "it nests too deeply")
            ) from None

    def run(self) -> Names:
        """All that the file defines, when it is run as Python would run it."""
        names = self._new_module()
        exec(self.code, names)
        return names

    def run_each(
        self, skipped: Collection[int], after_each: Callable[[Names], None]
    ) -> tuple[Names, list[Fault]]:
        """Run every top-level statement, whatever the earlier ones raised.

        A statement that covers one of the `skipped` lines is left out.
        """
        names = self._new_module()
        faults = []
        after_each(names)
        for syntax, code in self.statements:
            if any(syntax.lineno <= line <= (syntax.end_lineno or 0) for line in skipped):
                continue
            try:
                exec(code, names)
            except BaseException as error:
                faults.append(capture(error, TOP_LEVEL, self.file))
            after_each(names)
        return names, faults[:MAX_FAULTS]

    @cached_property
    def statements(self) -> list[Statement]:
        """The top-level statements, in order."""
        body = ast.parse(self.source, self.file).body
        return [self.compile(part) for statement in body for part in _one_name_each(statement)]

    def compile(self, syntax: ast.stmt) -> Statement:
        """One statement, under the file's own `from __future__ import annotations`."""
        flags = self.code.co_flags & __future__.annotations.compiler_flag
        module = ast.Module([syntax], [])
        return Statement(syntax, compile(module, self.file, "exec", flags, dont_inherit=True))

    def _new_module(self) -> Names:
        sys.setrecursionlimit(1000)
        name = self.file.removesuffix(".py")
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(self.given, __file__=self.file)
        return vars(module)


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

"""The grader. Its packages are in .venv, so a plain `python FILE` is told what to run instead."""

import os
import sys
from types import TracebackType

PACKAGES = ("jinja2", "psutil", "pyrsistent", "toolz")
_show_error = sys.excepthook


def _show_error_or_advice(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    if not (isinstance(error, ModuleNotFoundError) and error.name in PACKAGES):
        _show_error(kind, error, traceback)
        return
    import runpy

    script = os.path.join(os.path.dirname(os.path.dirname(__file__)), "run.py")
    command = runpy.run_path(script)["through_run_py"](script)
    print(f"This Python lacks {error.name}. To install it and go on, run:", file=sys.stderr)
    print(f"\n    {command}\n", file=sys.stderr)


sys.excepthook = _show_error_or_advice

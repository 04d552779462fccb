"""The grader. Its packages are in .venv, so a Python that lacks them is told what to run."""

import os
import sys


def _has_packages() -> bool:
    from importlib.util import find_spec  # which the worker need not wait for

    return bool(find_spec("pyrsistent") and find_spec("toolz"))


# The worker starts with -S, and is shown the packages only later.
if not sys.flags.no_site and not _has_packages():
    import runpy

    script = os.path.join(os.path.dirname(os.path.dirname(__file__)), "run.py")
    command = runpy.run_path(script)["through_run_py"](script)
    sys.exit(f"This Python lacks the homework's packages. To get them, run:\n\n    {command}")

"""The console scripts that `pip install .` adds. Each does just what `python -m` does."""

import os
import runpy

from starter.run import python_command


def grader() -> None:
    """`tree-grader` is `python -m grader`."""
    # For "Check again": this Python may not be the one that `python` starts.
    os.environ.setdefault("KIT_LAUNCHER", f"{python_command()} -m")
    runpy.run_module("grader", run_name="__main__", alter_sys=True)


def library() -> None:
    """`tree-learner` is `python -m reference`."""
    runpy.run_module("reference", run_name="__main__", alter_sys=True)

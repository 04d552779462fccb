"""Set up .venv if need be, and run a module in it: `python run.py grader FILE`."""

import sys
from pathlib import Path

from starter.run import main

if __name__ == "__main__":
    development = sys.argv[1:2] not in (["grader"], ["reference"])
    extras = "[dev,bench]" if sys.argv[1:2] == ["tests.benchmarks"] else "[dev]" * development
    needs = ["-e", f".{extras}"]
    sys.exit(main(Path(__file__).parent.resolve(), needs, "pyproject.toml"))

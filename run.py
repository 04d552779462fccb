"""Run a module in .venv, first installing what that command needs: `python run.py grader FILE`."""

import os
import sys

from starter.run import listed_in, main

ROOT = os.path.dirname(os.path.realpath(__file__))
STAFF_COMMANDS = ("class", "gradescope", "handout", "properties", "review", "sample")
DEVELOPERS_TOOLS = ("build", "mypy", "pytest", "ruff", "tests.pictures")


def requirements(module: str = "", command: str = "", *_: str) -> list[str]:
    """The packages that a command line needs."""
    grading = listed_in(os.path.join(ROOT, "grader", "requirements.txt"))
    staff = listed_in(os.path.join(ROOT, "grader", "staff", "requirements.txt"))
    library = listed_in(os.path.join(ROOT, "reference", "requirements.txt"))
    if module == "starter.generate" or (module == "grader" and command in STAFF_COMMANDS):
        return grading + staff
    if module in ("grader", "pip", "doctest", "pdb") or module.startswith("starter"):
        return grading
    if module == "reference":
        return grading + library
    everything = grading + staff + library
    if module in DEVELOPERS_TOOLS:
        return everything + extra("dev")
    if module == "tests.benchmarks":
        return everything + extra("dev") + extra("bench")
    return everything


def extra(name: str) -> list[str]:
    """The packages of an extra in pyproject.toml."""
    import tomllib  # too slow to load for each grading

    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        return list(tomllib.load(file)["project"]["optional-dependencies"][name])


if __name__ == "__main__":
    sys.exit(main(ROOT, requirements(*sys.argv[1:])))

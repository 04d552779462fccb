"""Write each homework's starter, README and default assignment: `python -m starter.generate`.

The starter is made from the model answer. A function whose docstring begins with "Task" or "Bonus"
becomes a stub. Other functions and all classes are the model answer's own, and are left out. The
homework's staff/starter.toml lists any other changes. Each variant gets a model answer and a
starter too, in subfolders of its name.
"""

from __future__ import annotations

import ast
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from grader.engine.homework import Homework, every_variant, load_homework
from grader.engine.rubric import load_rubric
from grader.homeworks import FILES
from grader.staff.bundle import front_page, staff_folder
from grader.staff.handout.assignment import assignment
from grader.staff.handout.texts import fill_in

GENERATED = (
    "# Written by `python -m starter.generate`, from the model answer in the folder above.\n"
)


class Recipe(NamedTuple):
    """A homework's staff/starter.toml."""

    assignment: str
    values: dict[str, str]
    imports: dict[str, str]
    bodies: dict[str, str]


class Change(NamedTuple):
    """The text that replaces a statement, from one of its lines to its end."""

    first_line: int
    text: str


def generate(model: str, homework: Homework | None = None) -> str:
    """The starter for a model answer. Without a homework, that of the default rubric is meant."""
    recipe = _recipe(homework or load_rubric().homework)
    lines = model.split("\n")
    for statement in reversed(ast.parse(model).body):  # so that line numbers stay right
        change = _change(statement, recipe)
        if change:
            lines[change.first_line - 1 : statement.end_lineno] = change.text.splitlines()
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines))


def vary(model: str, variant: Homework) -> str:
    """A variant's model answer, from the default one and the homework's staff/variants.toml."""
    text = (staff_folder(variant) / "variants.toml").read_text(encoding="utf-8")
    changes = tomllib.loads(text)[variant.variant]
    functions = {one.name: one for one in ast.parse(model).body if isinstance(one, ast.FunctionDef)}
    replacements = {
        ast.get_source_segment(model, functions[name]) or "": new.rstrip()
        for name, new in changes["functions"].items()
    }
    for old, new in (replacements | changes["words"]).items():
        if old not in model:
            raise ValueError(f"variants.toml replaces {old!r}, which the model answer lacks")
        model = model.replace(old, new)
    return model


def generated_files(homework: Homework) -> dict[Path, str]:
    """The text that each generated file of a homework should have."""
    starter = Path(homework.starter)
    model = Path(homework.model_answer).read_text(encoding="utf-8")
    rubric = load_rubric(file=homework.file)
    files = {
        front_page(homework): fill_in("front_page.md", rubric),
        starter: generate(model, homework),
        starter.with_name(_recipe(homework).assignment): assignment(rubric),
    }
    for variant in every_variant(homework)[1:]:
        varied = vary(model, variant)
        files[Path(variant.model_answer)] = GENERATED + varied
        files[Path(variant.starter)] = generate(varied, variant)
    return files


def _recipe(homework: Homework) -> Recipe:
    text = (staff_folder(homework) / "starter.toml").read_text(encoding="utf-8")
    return Recipe(**tomllib.loads(text))


def _change(statement: ast.stmt, recipe: Recipe) -> Change | None:
    match statement:
        case ast.FunctionDef() if _is_a_task(statement):
            docstring = statement.body[0]
            body = recipe.bodies.get(statement.name, "raise NotImplementedError")
            return Change((docstring.end_lineno or docstring.lineno) + 1, f"    {body}")
        case ast.FunctionDef() | ast.ClassDef():
            decorators = [decorator.lineno for decorator in statement.decorator_list]
            return Change(min([statement.lineno, *decorators]), "")
        case ast.ImportFrom(module=str(module)) if module in recipe.imports:
            return Change(statement.lineno, recipe.imports[module])
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            if name in recipe.values:
                return Change(statement.lineno, recipe.values[name])
    return None


def _is_a_task(function: ast.FunctionDef) -> bool:
    docstring = ast.get_docstring(function) or ""
    return docstring.startswith(("Task", "Bonus"))


def main() -> None:
    """Write the files of every homework."""
    for name in FILES:
        for path, text in generated_files(load_homework(name)).items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()

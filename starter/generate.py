"""Write the starter from the model answer: `python -m starter.generate`.

A function whose docstring begins with "Task" or "Bonus" becomes a stub. Other functions and all
classes are the model answer's own, and are left out.
"""

from __future__ import annotations

import ast
import re
from pathlib import Path

MODEL = Path(__file__).parent.parent / "reference" / "decision_tree_create.py"
STARTER = Path(__file__).with_name(MODEL.name)
VALUES = {"I_DID_THE_BONUS": "I_DID_THE_BONUS = False", "TREE_1": "TREE_1: Any = NotImplemented"}
IMPORTS = {"math": "", "toolz": "", "typing": "from typing import Any"}
BODIES = {"is_special": "return False"}


def generate(model: str) -> str:
    lines = model.split("\n")
    for statement in reversed(ast.parse(model).body):
        if change := _change(statement):
            first, text = change
            lines[first - 1 : statement.end_lineno] = [text] if text else []
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines))


def _change(statement: ast.stmt) -> tuple[int, str] | None:
    """The line from which to replace the statement, and with what."""
    match statement:
        case ast.FunctionDef(name=name, body=[docstring, *_]) if (
            ast.get_docstring(statement) or ""
        ).startswith(("Task", "Bonus")):
            body = BODIES.get(name, "raise NotImplementedError")
            return (docstring.end_lineno or 0) + 1, f"    {body}"
        case ast.FunctionDef() | ast.ClassDef():
            return statement.lineno, ""
        case ast.ImportFrom(module=str(module)) if module in IMPORTS:
            return statement.lineno, IMPORTS[module]
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return (statement.lineno, VALUES[name]) if name in VALUES else None
    return None


if __name__ == "__main__":
    STARTER.write_text(generate(MODEL.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")

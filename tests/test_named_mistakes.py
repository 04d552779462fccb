"""A mistake's name is a claim about a student's code, so none goes out untested."""

import ast

from tests.samples import ROOT


def names_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Call(ast.Name("Mistake"), [ast.Constant(name), *_]):
                yield name


def test_every_named_mistake_is_expected_by_some_test():
    names = {name for path in (ROOT / "grader").rglob("*.py") for name in names_in(path)}
    tests = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("*.py"))
    assert len(names) > 100
    assert not {name for name in names if f'"{name}"' not in tests}

"""What a student might do to hide a copy. It shares no code with the detector."""

import ast
import random
from itertools import pairwise

MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
MIRRORED |= {ast.Eq: ast.Eq, ast.NotEq: ast.NotEq}
OPPOSITE = {ast.Lt: ast.GtE, ast.Gt: ast.LtE, ast.Eq: ast.NotEq, ast.In: ast.NotIn}
OPPOSITE |= {second: first for first, second in OPPOSITE.items()}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
DEAD_CODE = [
    "{new} = 0",
    "{new} = [{old}, {old}]",
    "{new} = len(str({old})) + 1",
    "{new} = []\nfor {new}_i in range(3):\n    {new}.append({new}_i * 2)",
    "if False:\n    print({old})",
    "{new} = False\nif {new}:\n    print('here', {old})",
    "if 1 > 2:\n    return None",
    "if {old} is Ellipsis:\n    raise ValueError('bad input')",
]
UNUSED_FUNCTION = "def {new}(items):\n    return sorted(str(x) for x in items if x)[:{number}]"


def statements(text):
    return ast.parse(text).body


def expression(text):
    return ast.parse(text, mode="eval").body


def names_in(*nodes):
    return [one for node in nodes for one in ast.walk(node) if isinstance(one, ast.Name)]


def replace(root, old, new):
    class Replacer(ast.NodeTransformer):
        def visit(self, node):
            return new if node is old else self.generic_visit(node)

    Replacer().visit(root)


def always_evaluated(node):
    """The parts of an expression that can be computed before it."""
    yield node
    if not isinstance(node, (*COMPREHENSIONS, ast.Lambda, ast.IfExp, ast.BoolOp)):
        for child in ast.iter_child_nodes(node):
            yield from always_evaluated(child)


class Disguiser:
    """Each public method changes the module in one way. Names in `keep` are the homework's."""

    def __init__(self, source, keep, seed):
        self.module = ast.parse(source)
        self.keep = keep
        self.chance = random.Random(seed)

    def _new_name(self):
        return f"v{self.chance.randrange(10**8)}"

    def _all(self, kind):
        return [node for node in ast.walk(self.module) if isinstance(node, kind)]

    def _blocks(self):
        """Each list of statements in a top-level function, with that function."""
        found = []
        for function in self.module.body:
            if isinstance(function, ast.FunctionDef):
                for node in ast.walk(function):
                    if isinstance(node, ast.FunctionDef | ast.If | ast.For | ast.While):
                        found.append((function, node.body))
        return found

    def rename(self):
        in_classes = {one for node in self._all(ast.ClassDef) for one in node.body}
        fields = {name.id for name in names_in(*in_classes) if isinstance(name.ctx, ast.Store)}
        fields |= {one.name for one in in_classes if isinstance(one, ast.FunctionDef)}
        keywords = {keyword.arg for keyword in self._all(ast.keyword)}
        captures = {pattern.name for pattern in self._all(ast.MatchAs)}
        own = {name.id for name in self._all(ast.Name) if isinstance(name.ctx, ast.Store)}
        own |= {parameter.arg for parameter in self._all(ast.arg)}
        own |= {node.name for node in self._all(ast.FunctionDef | ast.ClassDef)}
        renamed = own - self.keep - fields - keywords - captures
        new = {name: self._new_name() for name in sorted(renamed)}
        for node in ast.walk(self.module):
            for key in ("id", "arg", "name"):
                if not isinstance(node, ast.alias) and getattr(node, key, None) in new:
                    setattr(node, key, new[getattr(node, key)])

    def reorder(self):
        functions = [one for one in self.module.body if isinstance(one, ast.FunctionDef)]
        rest = [one for one in self.module.body if one not in functions]
        self.chance.shuffle(functions)
        heading = [one for one in rest if isinstance(one, ast.Import | ast.ImportFrom)]
        heading += [one for one in rest if isinstance(one, ast.ClassDef)]
        self.module.body = heading + functions + [one for one in rest if one not in heading]
        for _, block in self._blocks():
            for index in range(len(block) - 1):
                first, second = block[index : index + 2]
                if isinstance(first, ast.Assign) and isinstance(second, ast.Assign):
                    written = [name.id for name in names_in(*first.targets, *second.targets)]
                    used = [name.id for name in names_in(first, second)]
                    if all(used.count(name) == 1 for name in written):
                        block[index : index + 2] = second, first

    def add_dead_code(self):
        """One piece in every block, and two functions that nothing calls."""
        for function, block in self._blocks():
            old = function.args.args[0].arg if function.args.args else "None"
            piece = self.chance.choice(DEAD_CODE).format(new=self._new_name(), old=old)
            place = self.chance.randrange(len(block))
            block[place:place] = statements(piece)
        for number in (3, 5):
            unused = UNUSED_FUNCTION.format(new=self._new_name(), number=number)
            self.module.body += statements(unused)

    def inline_variables(self):
        for function, block in self._blocks():
            for first, second in pairwise(block[:]):
                if not isinstance(first, ast.Assign) or not isinstance(first.targets[0], ast.Name):
                    continue
                uses = [name for name in names_in(function) if name.id == first.targets[0].id]
                here = [name for name in names_in(second) if name in uses]
                simple = isinstance(second, ast.Assign | ast.Return)
                if simple and len(uses) == 2 and here and isinstance(here[0].ctx, ast.Load):
                    replace(second, here[0], first.value)
                    block.remove(first)

    def extract_variables(self):
        for _, block in self._blocks():
            for statement in block[:]:
                if isinstance(statement, ast.Assign | ast.Return | ast.If):
                    root = statement.test if isinstance(statement, ast.If) else statement.value
                    kinds = ast.Call | ast.BinOp | ast.Compare | ast.Subscript
                    parts = always_evaluated(root or ast.Pass())
                    parts = [one for one in parts if isinstance(one, kinds)]
                    if parts and self.chance.random() < 0.6:
                        part, name = self.chance.choice(parts), self._new_name()
                        [assignment] = statements(f"{name} = {ast.unparse(part)}")
                        block.insert(block.index(statement), assignment)
                        replace(statement, part, expression(name))

    def flip(self):
        """Mirror comparisons, and swap the branches of each `if`."""
        for test in self._all(ast.Compare):
            if len(test.ops) == 1 and type(test.ops[0]) in MIRRORED:
                test.left, test.comparators = test.comparators[0], [test.left]
                test.ops = [MIRRORED[type(test.ops[0])]()]
        for _, block in self._blocks():
            for index, statement in enumerate(block):
                is_if = isinstance(statement, ast.If)
                if is_if and not statement.orelse and isinstance(statement.body[-1], ast.Return):
                    statement.orelse = block[index + 1 :]
                    del block[index + 1 :]
        for branch in self._all(ast.If | ast.IfExp):
            if branch.orelse:
                branch.body, branch.orelse = branch.orelse, branch.body
                test = branch.test
                single = isinstance(test, ast.Compare) and len(test.ops) == 1
                if single and type(test.ops[0]) in OPPOSITE:
                    test.ops = [OPPOSITE[type(test.ops[0])]()]
                else:
                    branch.test = ast.UnaryOp(ast.Not(), test)

    def rewrite_loops(self):
        """Half of the loops count an index, and half of the comprehensions use `map`."""
        for loop in self._all(ast.For):
            if self.chance.random() < 0.5:
                items, index = self._new_name(), self._new_name()
                target, source = ast.unparse(loop.target), ast.unparse(loop.iter)
                loop.body[:0] = statements(f"{target} = {items}[{index}]")
                loop.target = expression(index)
                loop.iter = expression(f"range(len({items} := list({source})))")
        for old in reversed(self._all(ast.ListComp | ast.GeneratorExp)):
            loop = old.generators[0]
            simple = len(old.generators) == 1 and isinstance(loop.target, ast.Name)
            if simple and self.chance.random() < 0.5:
                items = ast.unparse(loop.iter)
                for test in loop.ifs:
                    items = f"filter(lambda {loop.target.id}: {ast.unparse(test)}, {items})"
                new = f"list(map(lambda {loop.target.id}: {ast.unparse(old.elt)}, {items}))"
                replace(self.module, old, expression(new))

    def extract_helpers(self):
        """In half of the functions, one expression moves to a new helper."""
        for function in [one for one in self.module.body if isinstance(one, ast.FunctionDef)]:
            local = {name.id for name in names_in(function) if isinstance(name.ctx, ast.Store)}
            local |= {parameter.arg for parameter in function.args.args}
            local |= {one.name for one in function.body if isinstance(one, ast.FunctionDef)}
            places = [one for one in function.body if isinstance(one, ast.Assign | ast.Return)]
            places = [one for one in places if isinstance(one.value, ast.Call | ast.BinOp)]
            if places and self.chance.random() < 0.5:
                place = self.chance.choice(places)
                inner = names_in(place.value)
                bound = {name.id for name in inner if isinstance(name.ctx, ast.Store)}
                passed = sorted({name.id for name in inner} & local - bound)
                call = f"{self._new_name()}({', '.join(passed)})"
                [helper] = statements(f"def {call}: return {ast.unparse(place.value)}")
                self.module.body.insert(self.module.body.index(function), helper)
                place.value = expression(call)


# Each stage comes on top of those before it.
STAGES = {
    "renamed, reordered": [Disguiser.rename, Disguiser.reorder],
    "dead code": [Disguiser.add_dead_code],
    "variables inlined, extracted": [Disguiser.inline_variables, Disguiser.extract_variables],
    "comparisons, branches flipped": [Disguiser.flip],
    "helpers extracted": [Disguiser.extract_helpers],
    "loops rewritten": [Disguiser.rewrite_loops],
}


def disguise(source, keep, last_stage, seed):
    """The source after every stage up to the named one."""
    disguiser = Disguiser(source, keep, seed)
    for stage, steps in STAGES.items():
        for step in steps:
            step(disguiser)
        if stage == last_stage:
            break
    return ast.unparse(disguiser.module)

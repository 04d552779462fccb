"""Ways to hide a copy, written without sight of the detector or of its own tests' disguises.

Do not tune the detector to them: they are what keeps its figures honest.
"""

import ast
import copy
from itertools import pairwise

WORDS = "data item part value result temp rows node count total current best entry aux".split()  # noqa: SIM905
DEAD_STATEMENTS = (
    "{0} = 0",
    "{0} = []",
    "{0} = len([{1}])",
    "{0} = [{1} for _ in range(2)]",
    "if False:\n    print({1})",
    "{0} = 1\n{0} = {0} + 1",
    "{0} = False\nif {0}:\n    print('debug', {1})",
    "assert True",
    "for {0} in range(0):\n    pass",
)
DEAD_FUNCTIONS = (
    "def {0}(a, b):\n    return a if a > b else b",
    "def {0}(items):\n    return sum(x * x for x in items) / max(1, len(items))",
    "def {0}(tree, depth=0):\n    print('  ' * depth + str(tree))\n    return depth + 1",
    "def {0}(pairs):\n    return {{second: first for first, second in pairs}}",
)
MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
MIRRORED |= {ast.Eq: ast.Eq, ast.NotEq: ast.NotEq}
OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
NOT_ALWAYS_RUN = (*OWN_SCOPE, ast.IfExp, ast.BoolOp)


def new_name(chance):
    return f"{chance.choice(WORDS)}_{chance.choice(WORDS)}{chance.randrange(1000)}"


def functions_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def rename_and_reorder(tree, chance, kept):
    """All names that the file binds change, but the `kept` ones. Functions change places."""
    bound = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
    bound |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    keywords = {node.arg for node in ast.walk(tree) if isinstance(node, ast.keyword)}
    names = {name: new_name(chance) for name in sorted(bound - kept - attributes - keywords)}
    for node in ast.walk(tree):
        for field in ("id", "arg", "name"):
            if getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
    places = [place for place, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    shuffled = chance.sample([tree.body[place] for place in places], len(places))
    for place, function in zip(places, shuffled, strict=True):
        tree.body[place] = function
    for function in functions_in(tree):
        if ast.get_docstring(function) and len(function.body) > 1:
            del function.body[0]


def add_dead_code(tree, chance, kept):
    """One or two idle statements in each function, and two functions that nothing calls."""
    for function in functions_in(tree):
        argument = function.args.args[0].arg if function.args.args else "None"
        for template in chance.sample(DEAD_STATEMENTS, chance.randint(1, 2)):
            place = chance.randrange(len(function.body))
            dead = ast.parse(template.format(new_name(chance), argument)).body
            function.body[place:place] = dead
    for template in chance.sample(DEAD_FUNCTIONS, 2):
        tree.body += ast.parse(template.format(new_name(chance))).body


def _replace(statement, old, new):
    class Replace(ast.NodeTransformer):
        def visit(self, node):
            return copy.deepcopy(new) if node is old else self.generic_visit(node)

    Replace().visit(statement)


def _always_run(node):
    """The parts of an expression that are worked out whenever it is."""
    if not isinstance(node, NOT_ALWAYS_RUN):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _always_run(child)


def _blocks(function):
    for node in list(ast.walk(function)):
        for field in ("body", "orelse"):
            if isinstance(getattr(node, field, None), list):
                yield getattr(node, field)


def _inline(function, chance):
    """A variable that is set once, and read only by the next statement, gives way to its value."""
    for block in _blocks(function):
        for first, second in pairwise(block[:]):
            if not (isinstance(first, ast.Assign) and isinstance(first.targets[0], ast.Name)):
                continue
            name = first.targets[0].id
            everywhere = [node for node in ast.walk(function) if getattr(node, "id", "") == name]
            uses = [node for node in ast.walk(second) if node in everywhere]
            uses = [node for node in uses if isinstance(node.ctx, ast.Load)]
            is_simple = isinstance(second, ast.Assign | ast.Return)
            if is_simple and uses and len(everywhere) == len(uses) + 1 and chance.random() < 0.7:
                for use in uses:
                    _replace(second, use, first.value)
                block.remove(first)


def _extract(function, chance):
    """A call or a sum inside a statement gets a variable of its own."""
    for block in _blocks(function):
        for statement in block[:]:
            if not isinstance(statement, ast.Assign | ast.Return | ast.If):
                continue
            whole = statement.test if isinstance(statement, ast.If) else statement.value
            parts = list(_always_run(whole)) if whole else []
            parts = [one for one in parts if isinstance(one, ast.Call | ast.BinOp | ast.Compare)]
            if parts and chance.random() < 0.5:
                part, name = chance.choice(parts), new_name(chance)
                _replace(statement, part, ast.Name(name, ast.Load()))
                assignment = ast.Assign([ast.Name(name, ast.Store())], part, lineno=0)
                block.insert(block.index(statement), assignment)


def move_variables(tree, chance, kept):
    for function in functions_in(tree):
        _inline(function, chance)
        _extract(function, chance)


def flip(tree, chance, kept):
    """Comparisons are mirrored, and the two branches of a choice change places."""
    for node in list(ast.walk(tree)):
        if chance.random() < 0.3:
            continue
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in MIRRORED:
            node.left, node.comparators = node.comparators[0], [node.left]
            node.ops = [MIRRORED[type(node.ops[0])]()]
        elif isinstance(node, ast.If | ast.IfExp) and node.orelse:
            node.test = ast.UnaryOp(ast.Not(), node.test)
            node.body, node.orelse = node.orelse, node.body


STEPS = {
    "renamed, reordered": rename_and_reorder,
    "dead code": add_dead_code,
    "variables moved": move_variables,
    "flipped": flip,
}


def hidden(source, steps, chance, kept=frozenset()):
    """The source after the first so many `steps`. Its comments and layout go too."""
    tree = ast.parse(source)
    for step in list(STEPS.values())[:steps]:
        step(tree, chance, set(kept))
    text = ast.unparse(ast.fix_missing_locations(tree))
    ast.parse(text)  # a copy that is not Python would measure nothing
    return text

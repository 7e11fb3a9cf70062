"""Cutting a failing program down to one that can be read."""

import ast
import copy


def _bodies(tree):
    return [node.body for node in ast.walk(tree) if isinstance(node, (ast.Module, ast.With))]


def _drop_statement(tree, body, index):
    """Remove a statement. What read its result reads its first operand instead."""
    statement = body.pop(index)
    if not isinstance(statement, ast.Assign) or not isinstance(statement.targets[0], ast.Name):
        return
    target, names = statement.targets[0].id, _names(statement.value)
    if operands := [x.id for x in names if x.id[0] == target[0] and x.id[1:].isdigit()]:
        for name in _names(tree):
            name.id = operands[0] if name.id == target else name.id


def _names(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Name)]


def _lower(nodes, number):
    for node in nodes:
        node.value = number


def _edits(tree):
    """Each way to simplify `tree` in place, as a function and its arguments; the boldest first."""
    for body in _bodies(tree):
        for index in reversed(range(len(body) if len(body) > 1 else 0)):
            yield _drop_statement, tree, body, index
    numbers = {}
    for node in ast.walk(tree):
        items = getattr(node, "keywords", node.elts if isinstance(node, ast.List) else [])
        for index in range(len(items)):
            yield items.pop, index
        if isinstance(node, ast.Constant) and type(node.value) is int and node.value > 2:
            numbers.setdefault(node.value, []).append(node)
    for number, nodes in sorted(numbers.items(), reverse=True):
        yield _lower, nodes, number // 2 + 1  # Equal sizes tend to belong together.


def shrink(program, still_fails, tries=400):
    """A simpler program for which `still_fails` holds."""
    tree, position, progress = ast.parse(program), 0, False
    for _ in range(tries):
        candidate = copy.deepcopy(tree)
        edits = list(_edits(candidate))
        if position >= len(edits):
            if not progress or not edits:
                break
            position, progress = 0, False
        function, *arguments = edits[position]
        function(*arguments)
        if still_fails(ast.unparse(candidate)):
            tree, progress = candidate, True
        else:
            position += 1
    return ast.unparse(tree)


def report(judge, name, program, found, spoilt=False):
    """The text that describes the disagreement `found`, with the program shrunk."""
    last = found

    def still_fails(candidate):
        nonlocal last
        again = judge.examine(candidate, spoilt)
        # Another error than the first is more likely a mistake in the shrunk program.
        same = again and again[:2] == found[:2] and (found.symptom == "values" or again == found)
        last = again if same else last
        return same

    counts = judge.counts.copy()
    program = shrink(program, still_fails)
    judge.counts = counts
    return f"# {name}, {last}\n{program}\n"

"""Statements as a graph: who makes and reads each value, and what two statements have in common."""

from __future__ import annotations

import ast
import collections
import copy
import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence

from ..attributes import Attribute
from ..method import Statement, is_placeholder

#: The arguments of these are axes, which are a part of the structure and never a size.
_AXIS_METHODS = {"permute", "flatten", "unsqueeze", "squeeze", "swapaxes", "transpose", "unbind"}
_AXIS_KEYWORDS = {"dim", "axis"}

Number = int | float


@dataclasses.dataclass(eq=False)
class Function(Attribute):
    """A call such as `F.relu(x)`, as the layer that could stand for it. `call` has a `{}` for x."""

    call: str = ""


class _Rewrite(ast.NodeTransformer):
    def __init__(
        self,
        value: Callable[[str], ast.expr | None] | None,
        attribute: Callable[[str], ast.expr | None] | None,
        number: Callable[[Number, str], ast.expr | None] | None,
    ) -> None:
        self._value, self._attribute, self._number, self._role = value, attribute, number, "size"

    def _visit_as(self, role: str, node: ast.expr) -> ast.expr:
        outer, self._role = self._role, role
        result = self.visit(node)
        self._role = outer
        return result

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return (self._value and is_placeholder(node.id) and self._value(node.id)) or node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if getattr(node.value, "id", "") != "self" or node.attr == "training":
            return self.generic_visit(node)
        return (self._attribute and self._attribute(node.attr)) or node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, bool) or not isinstance(node.value, (int, float)):
            return node
        return (self._number and self._role and self._number(node.value, self._role)) or node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        node.func, method = self.visit(node.func), getattr(node.func, "attr", "")
        for index, argument in enumerate(node.args):
            is_axis = method in _AXIS_METHODS or (method == "unflatten" and index == 0)
            node.args[index] = self._visit_as("" if is_axis else "size", argument)
        for keyword in node.keywords:
            role = "" if keyword.arg in _AXIS_KEYWORDS else keyword.arg or ""
            keyword.value = self._visit_as(role, keyword.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        role = "offset" if isinstance(node.op, (ast.Add, ast.Sub)) else "scale"
        node.left, node.right = self._visit_as(role, node.left), self._visit_as(role, node.right)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        is_axis = getattr(node.value, "attr", "") == "shape"
        node.value = self.visit(node.value)
        node.slice = self._visit_as("" if is_axis else "index", node.slice)
        return node

    def visit_Slice(self, node: ast.Slice) -> ast.expr:
        # `:1` and `1:2` are one expression with other numbers.
        if self._role and node.lower is None and isinstance(node.upper, ast.Constant):
            node.lower = ast.Constant(0)
        self.generic_visit(node)
        if isinstance(node.lower, ast.Constant) and node.lower.value == 0:
            node.lower = None
        return node


def rewrite(
    tree: ast.expr,
    value: Callable[[str], ast.expr | None] | None = None,
    attribute: Callable[[str], ast.expr | None] | None = None,
    number: Callable[[Number, str], ast.expr | None] | None = None,
) -> ast.expr:
    """A copy of `tree` with its values, its attributes of `self` and its numbers replaced.

    The functions are called in a fixed order, and give None for what stays. `number` also gets a
    word for what the number is.
    """
    return _Rewrite(value, attribute, number).visit(copy.deepcopy(tree))


@dataclasses.dataclass(frozen=True)
class Outline:
    """A statement taken apart. Statements with one `text` differ in the other fields alone."""

    text: str
    values: list[str]
    attributes: list[str]
    numbers: list[Number]
    #: What each number is, such as "scale".
    roles: list[str]
    #: Whether the statement is one call of a layer, on values alone.
    calls_layer: bool


def _outline(statement: Statement) -> Outline:
    values, attributes, numbers, roles = list[str](), list[str](), list[Number](), list[str]()

    def value(name: str) -> ast.expr:
        values.append(name)
        return ast.Name("V")

    def attribute(name: str) -> ast.expr:
        attributes.append(name)
        return ast.Name("A")

    def number(size: Number, role: str) -> ast.expr:
        numbers.append(size)
        roles.append(role)
        return ast.Name("N")

    source = ast.unparse(rewrite(statement.value, value, attribute, number))
    calls_layer = bool(values) and source == f"A({', '.join('V' * len(values))})"
    calls_layer &= len(statement.targets) == 1 and len(set(values)) == len(values)
    return Outline(statement.unpacks + source, values, attributes, numbers, roles, calls_layer)


def progression(numbers: Sequence[Number], index: str) -> str | None:
    """An expression in `index`, counted from 0, that gives `numbers`; None if there is none."""
    start, step = numbers[0], numbers[1] - numbers[0]
    if any(number != start + step * i for i, number in enumerate(numbers)):
        return None
    if not step or not all(isinstance(number, int) for number in numbers):
        return None if step else repr(start)
    term = index if abs(step) == 1 else f"{abs(step)} * {index}"
    if step < 0 or not start:
        return f"{start} - {term}" if step < 0 else term
    return f"{term} + {start}" if step == 1 else f"{start} + {term}"


class Dataflow:
    """The statements of `forward` while they are regrouped. Statements are replaced, not changed.

    `elsewhere` holds the statements of the model's other methods.
    """

    def __init__(
        self,
        statements: list[Statement],
        attributes: dict[str, Attribute],
        elsewhere: Sequence[Statement],
    ) -> None:
        self.attributes, self._elsewhere = attributes, elsewhere
        self._outlines: dict[Statement, Outline] = {}
        self.update(statements)

    def update(self, statements: list[Statement]) -> None:
        """Go on with `statements` in place of the present ones."""
        self.statements = statements
        self.position = {statement: i for i, statement in enumerate(statements)}
        self.producer = {name: statement for statement in statements for name in statement.targets}
        self.readers: dict[str, list[Statement]] = collections.defaultdict(list)
        for statement in statements:
            for name in dict.fromkeys(self.operands(statement)):
                self.readers[name].append(statement)
        #: How often each attribute is named.
        self.uses = self.count_uses([*statements, *self._elsewhere])

    def replace(self, replacements: Mapping[Statement, Sequence[Statement]]) -> None:
        """Write other statements, or none, in place of some."""
        self.update([new for old in self.statements for new in replacements.get(old, [old])])

    def add(self, attribute: Attribute) -> str:
        """The expression for a new attribute, whose name lasts until all are named."""
        attribute.name = f"_{len(self.attributes)}"
        self.attributes[attribute.name] = attribute
        return f"self.{attribute.name}"

    def outline(self, statement: Statement) -> Outline:
        """`statement` taken apart, without the body that it has if it is a loop."""
        if statement not in self._outlines:
            self._outlines[statement] = _outline(statement)
        return self._outlines[statement]

    def operands(self, statement: Statement) -> list[str]:
        """The values that a statement reads, in the body of its loop too."""
        return [name for x in (statement, *statement.body) for name in self.outline(x).values]

    def members(self, statements: Iterable[Statement]) -> list[Attribute]:
        """The attributes that `statements` name, once for each use."""
        outlines = (self.outline(x) for outer in statements for x in (outer, *outer.body))
        names = (name for outline in outlines for name in outline.attributes)
        return [self.attributes[name] for name in names if name in self.attributes]

    def count_uses(self, statements: Iterable[Statement]) -> collections.Counter[Attribute]:
        """How often `statements` name each attribute."""
        return collections.Counter(self.members(statements))

    def layer(self, statement: Statement) -> Attribute | None:
        """The layer, if the statement is one call of a layer."""
        outline = self.outline(statement)
        return self.attributes.get(outline.attributes[0]) if outline.calls_layer else None

    def is_movable(self, statement: Statement) -> bool:
        """Whether it can run at another time, and in another module."""
        if statement.body or not statement.targets:
            return False
        node, names = statement.node, self.outline(statement).attributes
        # Samplers keep their order, so that the check can give both sides one stream. What is
        # written as a layer or as one of `F`, such as `F.leaky_relu`, draws nothing in that check.
        samples = node is not None and "generator" in node.call.supplied
        samples &= not self.outline(statement).text.lstrip("{}, ()").startswith(("A(", "F."))
        return not samples and all(name in self.attributes for name in names)

    def successor(self, statement: Statement) -> Statement | None:
        """The one statement that reads this one's result, if it reads that first."""
        readers = self.readers[statement.targets[0]] if len(statement.targets) == 1 else []
        if len(readers) != 1 or not self.is_movable(readers[0]):
            return None
        return readers[0] if self.outline(readers[0]).values[0] == statement.targets[0] else None

    def chains(self) -> list[list[Statement]]:
        """Each run of layers in which one feeds the next and nothing else."""
        chains, seen = [], set()
        for first in self.statements:
            chain, statement = [], first
            while statement not in seen and self.layer(statement) is not None:
                chain.append(statement)
                seen.add(statement)
                statement = self.successor(statement) or statement
            chains += [chain] * bool(chain)
        return chains

"""The statements of one method: dropping dead ones, nesting short ones, and naming values."""

from __future__ import annotations

import ast
import collections
import copy
import dataclasses
from collections.abc import Mapping, Sequence

from ..._graph.nodes import Entry, Node
from ..roles import op_name
from . import text
from .naming import Shortener, last_word, layer_name, noun_for

_NESTED_LENGTH, _NESTED_DEPTH = 72, 3
#: How many statements later a value may be used and still go by a one-letter name.
_BRIEF = 7
#: Up to this many outputs get a name each; more are read by their index.
MOST_UNPACKED = 4
_ACTIVATIONS = ("Activation", "LeakyReLU", "relu")


@dataclasses.dataclass
class Statement:
    """`targets = value`, or `return value` if there are none. Values are placeholders."""

    targets: list[str]
    value: ast.expr
    node: Node | None = None
    #: How a sequence is unpacked into the targets, such as "{}, ({}, {})"; empty if it is not.
    unpacks: str = ""
    depth: int = 1

    @property
    def reads(self) -> list[str]:
        """The names in `value`, once for each use."""
        return [x.id for x in ast.walk(self.value) if isinstance(x, ast.Name)]


class _Substitute(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, ast.expr]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._values.get(node.id, node)


def substitute(tree: ast.expr, values: Mapping[str, ast.expr]) -> ast.expr:
    """A copy of `tree` with names replaced by expressions."""
    return _Substitute(values).visit(copy.deepcopy(tree))


class Method:
    """A method being written. Until `render`, every value goes by a placeholder."""

    def __init__(self, name: str, parameters: Sequence[Node], shorten: Shortener) -> None:
        self.name, self.statements, self._shorten = name, list[Statement](), shorten
        self._labels: dict[str, str] = {}
        self.parameters = [self.placeholder(node.name) for node in parameters]
        #: The expression for each entry so far.
        self.values = {Entry(node): x for node, x in zip(parameters, self.parameters, strict=True)}

    def placeholder(self, label: str) -> str:
        """A new value, which is named after `label` if it needs a name."""
        name = f"_v{len(self._labels)}_"
        self._labels[name] = label
        return name

    def unpack(self, node: Node, expression: str, pattern: str, labels: Sequence[str] = ()) -> None:
        """Compute the outputs of `node`, which `expression` gives nested as in `pattern`."""
        labels = labels or [f"{layer_name(node)}_{x}" for x in node.call.output_names]
        names = [self.placeholder(label) for label in labels]
        self.values.update(zip(node.outputs, names, strict=True))
        self.statements.append(Statement(names, text.parse(expression), node, pattern))

    def assign(self, node: Node, expression: str, sequence: bool) -> None:
        """Compute the outputs of `node`. With `sequence` the expression gives several."""
        outputs = node.outputs
        if outputs and outputs[0] in self.values:
            return  # Its emitter has unpacked it.
        if not sequence and any(expression == self.values.get(entry) for entry in node.inputs):
            self.values[outputs[0]] = expression
        elif sequence and 1 < len(outputs) <= MOST_UNPACKED:
            self.unpack(node, expression, ", ".join(["{}"] * len(outputs)))
        else:
            name = self.placeholder(layer_name(node))
            self.values.update({x: f"{name}[{x.output}]" if sequence else name for x in outputs})
            self.statements.append(Statement([name], text.parse(expression), node))

    def convert_parameter(self, node: Node, dtype: str) -> None:
        """Cast a parameter before its first use."""
        name = self.placeholder(node.name)
        self.statements.append(
            Statement([name], text.parse(f"{self.values[Entry(node)]}.to({dtype})"))
        )
        self.values[Entry(node)] = name

    def finish(self, results: Sequence[Entry], as_list: bool) -> None:
        """Return `results`, and drop whatever they do not need."""
        listed = ", ".join(self.values[entry] for entry in results)
        kept = [Statement([], text.parse(f"[{listed}]" if as_list else listed))]
        live = set(kept[0].reads)
        for statement in reversed(self.statements):
            if live.intersection(statement.targets):
                live.update(statement.reads)
                kept.append(statement)
        self.statements = kept[::-1]

    @property
    def reads(self) -> collections.Counter[str]:
        """How often each name is used."""
        return collections.Counter(name for x in self.statements for name in x.reads)

    def _nested(self) -> list[Statement]:
        uses, merged = self.reads, list[Statement]()
        for statement in self.statements:
            current, first = statement, True
            # Only the nearest statement may hold a call, so that calls keep their order.
            while merged and (first or not _has_call(merged[-1].value)):
                if (joined := _joined(merged[-1], current, uses)) is None:
                    break
                merged.pop()
                current, first = joined, False
            merged.append(current)
        return merged

    def replace(self, expressions: Mapping[str, str]) -> None:
        """Write these expressions for their placeholders."""
        known = {name: text.parse(expression) for name, expression in expressions.items()}
        for statement in self.statements:
            statement.value = substitute(statement.value, known)

    def render(self, reserved: set[str], traced: bool = False) -> list[str]:
        """The lines of the method. If `traced`, each statement reports to `watch`."""
        statements = self.statements if traced else self._nested()
        names = text.Names({*reserved, *text.BUILTINS, "self", "watch"})
        parameters = [names.new(self._labels[x], "input") for x in self.parameters]
        local = dict(zip(self.parameters, parameters, strict=True))
        local |= self._local_names(statements, names)
        rows = text.signature(4, self.name, ["self", *parameters])
        for number, statement in enumerate(statements):
            value = substitute(
                statement.value, {x: ast.Name(local.get(x, x)) for x in statement.reads}
            )
            targets = [local[target] for target in statement.targets]
            prefix = f"{(statement.unpacks or '{}').format(*targets)} = " if targets else "return "
            rows += [f"        watch({number})"] * traced
            rows += text.lines(8, prefix, value)
            rows += [f"        watch({number}, {', '.join(targets)})"] * (traced and bool(targets))
        return rows

    def _local_names(self, statements: Sequence[Statement], names: text.Names) -> dict[str, str]:
        """Results take their layer's name. Other values share short names, one after another."""
        last_use = {name: i for i, statement in enumerate(statements) for name in statement.reads}
        final = statements[-1].value
        returned = {ast.unparse(x) for x in getattr(final, "elts", ())}
        #: For each noun, the names made from it, and the statement that last reads each.
        pools = {"x": {names.new(short, "value"): 0 for short in "xy"}}
        local = {}
        for number, statement in enumerate(statements):
            for target in statement.targets:
                label, end = self._labels[target], last_use.get(target)
                if end is None or target in returned:
                    local[target] = "_" if end is None else names.new(self._shorten(label), "value")
                    continue
                brief = end - number <= _BRIEF and min(pools["x"].values()) <= number
                if statement.unpacks:
                    noun = last_word(label)
                elif brief:
                    noun = "x"
                elif end - number > 2 and _is_added(target, statements[end]):
                    noun = "shortcut"
                else:
                    noun = noun_for(label, statement.node)
                pool = pools.setdefault(noun, {})
                free = next((name for name, until in pool.items() if until <= number), None)
                local[target] = free or names.new(noun, "value")
                pool[local[target]] = end
        return local


def _has_call(value: ast.expr) -> bool:
    return any(isinstance(x, ast.Call) for x in ast.walk(value))


def _joined(inner: Statement, outer: Statement, uses: Mapping[str, int]) -> Statement | None:
    """`outer` with `inner` written into it, if nothing else needs `inner` and that reads well."""
    name = inner.targets[0]
    if inner.unpacks or uses[name] != 1 or name not in outer.reads:
        return None
    value = substitute(outer.value, {name: inner.value})
    depth = outer.depth + inner.depth if outer.targets else 0
    joined = dataclasses.replace(outer, value=value, depth=depth)
    if isinstance(outer.value, ast.Name):
        return joined
    several = not outer.targets and isinstance(value, ast.Tuple)
    # An activation ends a line; the next layer begins another.
    activated = inner.node is not None and op_name(inner.node) in _ACTIVATIONS
    new_layer = activated and ast.unparse(outer.value).startswith("self.")
    room = _NESTED_LENGTH // (2 if outer.unpacks else 1)
    short = len(ast.unparse(value)) <= room and depth <= _NESTED_DEPTH
    return joined if short and not several and not new_layer else None


def _is_added(name: str, statement: Statement) -> bool:
    """Whether the value `name` is one side of a sum in `statement`."""
    sums = (x for x in ast.walk(statement.value) if isinstance(x, ast.BinOp))
    sides = (side for x in sums if isinstance(x.op, ast.Add) for side in (x.left, x.right))
    return any(isinstance(side, ast.Name) and side.id == name for side in sides)

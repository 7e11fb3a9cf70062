"""The statements of one method: dropping dead ones, nesting short ones, and naming values."""

from __future__ import annotations

import ast
import collections
import copy
import dataclasses
import re
from collections.abc import Mapping, Sequence

from ..._graph.nodes import Entry, Node
from . import text

_NESTED_LENGTH, _NESTED_DEPTH = 72, 3
#: How many statements later a value may be used and still go by a one-letter name.
_BRIEF = 7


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


def layer_name(node: Node) -> str:
    """A node's name without the suffix that Gluon adds."""
    return re.sub("_fwd$", "", node.name)


class Body:
    """A method being written. Until `render`, every value goes by a placeholder."""

    def __init__(self, name: str, parameters: Sequence[Node]) -> None:
        self.name, self.statements = name, list[Statement]()
        self._labels: dict[str, str] = {}
        self.parameters = [self.placeholder(node.name) for node in parameters]
        #: The expression for each entry so far.
        self.values = {Entry(node): x for node, x in zip(parameters, self.parameters, strict=True)}

    def placeholder(self, label: str) -> str:
        """A new value, which is named after `label` if it needs a name."""
        name = f"_v{len(self._labels)}_"
        self._labels[name] = label
        return name

    def unpack(self, node: Node, expression: str, pattern: str) -> None:
        """Compute the outputs of `node`, which `expression` gives nested as in `pattern`."""
        names = [self.placeholder(f"{layer_name(node)}_{x}") for x in node.call.output_names]
        self.values.update(zip(node.outputs, names, strict=True))
        self.statements.append(Statement(names, text.parse(expression), node, pattern))

    def assign(self, node: Node, expression: str, sequence: bool) -> None:
        """Compute the outputs of `node`. With `sequence` the expression gives several."""
        outputs = node.outputs
        if outputs and outputs[0] in self.values:
            return  # Its emitter has unpacked it.
        if not sequence and any(expression == self.values.get(entry) for entry in node.inputs):
            self.values[outputs[0]] = expression
        elif sequence and 1 < len(outputs) <= 4:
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
            last = merged[-1] if merged else None
            if last and not last.unpacks and uses[last.targets[0]] == 1:
                value = substitute(statement.value, {last.targets[0]: last.value})
                depth = statement.depth + last.depth if statement.targets else 0
                several = not statement.targets and isinstance(value, ast.Tuple)
                short = len(ast.unparse(value)) <= _NESTED_LENGTH and depth <= _NESTED_DEPTH
                whole = isinstance(statement.value, ast.Name)
                if last.targets[0] in statement.reads and (whole or (short and not several)):
                    merged[-1] = dataclasses.replace(statement, value=value, depth=depth)
                    continue
            merged.append(statement)
        return merged

    def render(
        self, reserved: set[str], weights: Mapping[str, str], traced: bool = False
    ) -> tuple[list[str], list[str]]:
        """The names of the parameters, and the lines of the body.

        `weights` maps placeholders to attributes. If `traced`, each statement reports to `watch`.
        """
        known = {name: text.parse(path) for name, path in weights.items()}
        self.statements = [
            dataclasses.replace(x, value=substitute(x.value, known)) for x in self.statements
        ]
        statements = self.statements if traced else self._nested()
        names = text.Names({*reserved, *text.BUILTINS, "self", "watch"})
        parameters = [names.new(self._labels[x], "input") for x in self.parameters]
        local = dict(zip(self.parameters, parameters, strict=True))
        local |= self._local_names(statements, names)
        rows = []
        for number, statement in enumerate(statements):
            value = substitute(
                statement.value, {x: ast.Name(local.get(x, x)) for x in statement.reads}
            )
            targets = [local[target] for target in statement.targets]
            prefix = f"{(statement.unpacks or '{}').format(*targets)} = " if targets else "return "
            rows += [f"        watch({number})"] * traced
            rows += text.lines(8, prefix, value)
            rows += [f"        watch({number}, {', '.join(targets)})"] * (traced and bool(targets))
        return parameters, rows

    def _local_names(self, statements: Sequence[Statement], names: text.Names) -> dict[str, str]:
        """Values that are soon used up share `x` and `y`; others take their layer's name."""
        last_use = {name: i for i, statement in enumerate(statements) for name in statement.reads}
        returned = (
            statements[-1].reads if isinstance(statements[-1].value, (ast.Tuple, ast.List)) else ()
        )
        busy_until = {names.new(short, "value"): 0 for short in "xy"}
        local = {}
        for number, statement in enumerate(statements):
            for target in statement.targets:
                free = [name for name, until in busy_until.items() if until <= number]
                if target not in last_use:
                    local[target] = "_"
                elif (
                    free
                    and last_use[target] - number <= _BRIEF
                    and not (statement.unpacks or target in returned)
                ):
                    local[target], busy_until[free[0]] = free[0], last_use[target]
                else:
                    local[target] = names.new(self._labels[target], "value")
        return local

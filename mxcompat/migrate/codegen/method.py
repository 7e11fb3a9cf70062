"""The statements of one method: dropping dead ones, nesting short ones, and naming values."""

from __future__ import annotations

import ast
import collections
import copy
import dataclasses
import re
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


def is_placeholder(name: str) -> bool:
    """Whether `name` stands for a value that is yet to be named."""
    return re.fullmatch(r"_v\d+_", name) is not None


@dataclasses.dataclass(eq=False)
class Statement:
    """`targets = value`, a loop over `value`, or `keyword` and `value`. Values are placeholders."""

    targets: list[str]
    value: ast.expr
    node: Node | None = None
    #: How a sequence is unpacked into the targets, such as "{}, ({}, {})"; empty if it is not.
    unpacks: str = ""
    #: What stands before the value if there are no targets.
    keyword: str = "return "
    #: A flag of the method, if the statement runs only when that is true.
    condition: str = ""
    #: Of a loop: its statements, and its variables. Its targets are all that it assigns.
    body: list[Statement] = dataclasses.field(default_factory=list)
    variables: list[str] = dataclasses.field(default_factory=list)
    #: How many calls are nested in `value`, and how many loops are around it.
    depth: int = 1
    indent: int = 0

    @classmethod
    def loop(cls, variables: list[str], sequence: ast.expr, body: list[Statement]) -> Statement:
        """`for variables in sequence: body`."""
        targets = [*variables, *(name for statement in body for name in statement.targets)]
        return cls(targets, sequence, body=body, variables=variables)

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
        self._fixed: set[str] = set()
        #: Names that no value may take, such as the variables of comprehensions.
        self.reserved: set[str] = set()
        self.parameters = [self.placeholder(node.name) for node in parameters]
        #: The expression for each entry so far.
        self.values = {Entry(node): x for node, x in zip(parameters, self.parameters, strict=True)}

    def placeholder(self, label: str, fixed: bool = False) -> str:
        """A new value, named after `label` if it needs a name. If `fixed`, that is its alone."""
        name = f"_v{len(self._labels)}_"
        self._labels[name] = label
        if fixed:
            self._fixed.add(name)
        return name

    def label(self, placeholder: str) -> str:
        """What a value is named after."""
        return self._labels[placeholder]

    def for_block(self, inputs: Sequence[str], statements: Sequence[Statement]) -> Method:
        """A `forward` that takes some of this method's values, and gives the last that it makes."""
        method = Method("forward", [], self._shorten)
        method._labels, method.parameters = self._labels | {inputs[0]: "x"}, list(inputs)
        for name in inputs[1:]:
            is_named = name in self._fixed or name in self.parameters
            method._labels[name] = self._labels[name] if is_named else "context"
        method.statements = [*statements, Statement([], ast.Name(statements[-1].targets[0]))]
        return method

    def relabel(self, placeholder: str, label: str, fixed: bool = False) -> None:
        """Name a value after something else, if it is not a parameter."""
        if placeholder in self._labels and placeholder not in self.parameters:
            self._labels[placeholder] = label
            self._fixed |= {placeholder} if fixed else set()

    def unpack(self, node: Node, expression: str, pattern: str, labels: Sequence[str] = ()) -> None:
        """Compute the outputs of `node`, which `expression` gives nested as in `pattern`."""
        word = "part" if op_name(node) == "SliceChannel" else "output"
        words = (name.replace("output", word) for name in node.call.output_names)
        labels = labels or [f"{layer_name(node)}_{x}" for x in words]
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

    def return_early(self, flag: str, results: Sequence[Entry]) -> None:
        """If the new parameter `flag` is true, return `results` as soon as they are there."""
        listed = text.parse(", ".join(self.values[entry] for entry in results))
        early = Statement([], listed, condition=flag)
        made = [i for i, x in enumerate(self.statements) if set(x.targets) & set(early.reads)]
        self.statements.insert(max(made, default=-1) + 1, early)
        self.reserved.add(flag)

    def begin_with(self, targets: Sequence[str], expression: str) -> None:
        """Get some values from `expression`, which were parameters so far."""
        pattern = ", ".join(["{}"] * len(targets)) if len(targets) > 1 else ""
        self.statements.insert(0, Statement([*targets], text.parse(expression), None, pattern))
        self._fixed.update(targets)

    def finish(self, results: Sequence[Entry], as_list: bool) -> None:
        """Return `results`, and drop whatever they do not need."""
        listed = ", ".join(self.values[entry] for entry in results)
        kept = [Statement([], text.parse(f"[{listed}]" if as_list else listed))]
        live = set(kept[0].reads)
        for statement in reversed(self.statements):
            if statement.condition or live.intersection(statement.targets):
                live.update(statement.reads)
                kept.append(statement)
        self.statements = kept[::-1]

    @property
    def reads(self) -> collections.Counter[str]:
        """How often each name is used."""
        return collections.Counter(name for x in self.statements for name in x.reads)

    def _nested(self) -> list[Statement]:
        statements, merged = [], list[Statement]()
        for statement in self.statements:
            statements += [statement, *(dataclasses.replace(x, indent=1) for x in statement.body)]
        uses = collections.Counter(name for x in statements for name in x.reads)
        assigned = collections.Counter(name for x in statements if not x.body for name in x.targets)
        # A state of a loop, or a value with a name of its own, keeps its statement.
        uses.update(name for name in uses.copy() if assigned[name] > 1 or name in self._fixed)
        for statement in statements:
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
        names = text.Names({*reserved, *self.reserved, *text.BUILTINS, "self", "watch"})
        local = {x: names.new(self._labels[x], "input") for x in self.parameters}
        flags = [x for y in statements if y.condition for x in ("*", f"{y.condition}=False")]
        rows = text.signature(4, self.name, ["self", *local.values(), *flags])
        self._name_values(statements, names, local)
        for number, statement in enumerate(statements):
            value = substitute(
                statement.value, {x: ast.Name(local.get(x, x)) for x in statement.reads}
            )
            targets = [local[target] for target in statement.variables or statement.targets]
            if statement.body:
                rows += text.lines(8, f"for {', '.join(targets)} in ", value, ":")
            elif statement.condition:
                rows += [f"        if {statement.condition}:", *text.lines(12, "return ", value)]
            elif statement.unpacks or targets != [ast.unparse(value)]:
                left = f"{(statement.unpacks or '{}').format(*targets)} = " if targets else ""
                rows += [f"        watch({number})"] * traced
                rows += text.lines(8 + 4 * statement.indent, left or statement.keyword, value)
                rows += [f"        watch({number}, {', '.join(targets)})"] * (traced and bool(left))
        return rows

    def _name_values(
        self, statements: Sequence[Statement], names: text.Names, local: dict[str, str]
    ) -> None:
        """Results take their layer's name. Other values share short names, one after another."""
        last_use = _last_uses(statements)
        final = statements[-1].value
        returned = {ast.unparse(x) for x in getattr(final, "elts", ())}
        #: For each noun, the names made from it, and the statement that last reads each.
        pools = {"x": {x: last_use.get(name, 0) for name, x in local.items() if x == "x"}}
        pools["x"] |= {names.new(short, "value"): 0 for short in "xy"[len(pools["x"]) :]}
        assigned = collections.Counter(name for x in statements if not x.body for name in x.targets)
        for number, statement in enumerate(statements):
            for target in (x for x in statement.variables or statement.targets if x not in local):
                label, end = self._labels[target], last_use.get(target)
                if end is None or target in returned or target in self._fixed:
                    local[target] = "_" if end is None else names.new(self._shorten(label), "value")
                    continue
                brief = end - number <= _BRIEF or assigned[target] > 1
                if statement.unpacks:
                    noun = last_word(label)
                elif brief and min(pools["x"].values()) <= number:
                    noun = "x"
                elif end - number > 2 and _is_added(target, statements[end]):
                    noun = "shortcut"
                else:
                    noun = noun_for(label, statement.node)
                pool = pools.setdefault(noun, {})
                free = next((name for name, until in pool.items() if until <= number), None)
                local[target] = free or names.new(noun, "value")
                pool[local[target]] = end


def _last_uses(statements: Sequence[Statement]) -> dict[str, int]:
    """The last statement that needs each value. A loop needs what it is given until it ends."""
    last_use, made = dict[str, int](), set[str]()
    for number, statement in enumerate(statements):
        last_use |= dict.fromkeys(statement.reads, number)
        if not statement.indent and not statement.body:
            made.update(statement.targets)
    for number, statement in enumerate(statements):
        if statement.indent:
            end = next(i for i in range(number, len(statements)) if not statements[i].indent)
            inner = {name for x in statements if x.indent for name in x.targets} - made
            last_use |= {x: max(last_use[x], end) for x in statement.reads if x not in inner}
    return last_use


def _has_call(value: ast.expr) -> bool:
    return any(isinstance(x, ast.Call) for x in ast.walk(value))


def _joined(inner: Statement, outer: Statement, uses: Mapping[str, int]) -> Statement | None:
    """`outer` with `inner` written into it, if nothing else needs `inner` and that reads well."""
    if inner.unpacks or not inner.targets or inner.body or inner.indent != outer.indent:
        return None
    name = inner.targets[0]
    if uses[name] != 1 or name not in outer.reads:
        return None
    value = substitute(outer.value, {name: inner.value})
    depth = outer.depth + inner.depth if outer.targets else 0
    joined = dataclasses.replace(outer, value=value, depth=depth)
    if isinstance(outer.value, ast.Name):
        return joined
    several = not outer.targets and isinstance(value, ast.Tuple) and _has_call(value)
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

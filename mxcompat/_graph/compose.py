"""Building graphs: making nodes, and connecting inputs to them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .._core.errors import MXNetError
from .._ops.framework.call import HIDDEN_KEYS
from .._ops.framework.registry import Operator
from .nodes import Entry, Graph, Node

Outputs = Sequence[Entry]

#: As in `weight_lr_mult`, by which a node once set an attribute of its input.
_OLD_ENDINGS = tuple(f"_{key}" for key in HIDDEN_KEYS)


def stored_attrs(attrs: Mapping[str, str]) -> dict[str, str]:
    """`attrs` with keys such as `lr_mult` under the names that graphs store them by."""
    for key in attrs:
        if key.endswith(_OLD_ENDINGS):
            hidden = next(filter(key.endswith, HIDDEN_KEYS))
            raise MXNetError(
                f"{key} is no longer accepted: make that input with "
                f"mx.sym.Variable(name, {hidden}=...) and pass it in"
            )
    return {f"__{key}__" if key in HIDDEN_KEYS else key: text for key, text in attrs.items()}


def listed_attrs(node: Node) -> dict[str, str]:
    """A node's attributes, with keys such as `lr_mult` in both spellings."""
    short = {key: node.attrs[f"__{key}__"] for key in HIDDEN_KEYS if f"__{key}__" in node.attrs}
    return node.attrs | short


def atomic(op: Operator, attrs: Mapping[str, str]) -> Node:
    """A node of `op` that has no name or inputs yet."""
    node = Node(op, "")
    node.set_attrs(stored_attrs(attrs))
    return node


def is_atomic(graph: Graph) -> bool:
    """Whether `graph` is one operator that has yet to be given its inputs."""
    node = graph.outputs[0].node
    alone = all(entry.node is node for entry in graph.outputs)
    return alone and node.op is not None and not node.inputs and not node.control_deps


def _single(outputs: Outputs, what: str) -> Entry:
    if len(outputs) != 1:
        raise MXNetError(f"{what} must be a single output, but it is a group of {len(outputs)}")
    return outputs[0]


def set_initializers(node: Node) -> None:
    """Give the variables that feed `node` the `__init__` that its operator asks for."""
    assert node.op is not None
    for name, entry in zip(node.call.input_names or (), node.inputs, strict=False):
        if name in node.op.initializers and entry.node.op is None:
            entry.node.attrs.setdefault("__init__", node.op.initializers[name])


def implicit_variable(node: Node, input_name: str) -> Entry:
    """The variable that stands in for an input that was not given."""
    return Entry(Node(None, f"{node.name}_{input_name}" if node.name else input_name, node.attrs))


def connect(node: Node, name: str, args: Sequence[Outputs], kwargs: Mapping[str, Outputs]) -> None:
    """Name an atomic node and give it inputs. Those left out become new variables."""
    assert node.op is not None
    where, names = f"{node.op.name} {name!r}", node.call.input_names
    count = node.op.signature.subgraphs
    subgraphs, args = tuple(map(Graph, args[:count])), args[count:]
    if names is None:
        names = tuple(f"arg{i}" for i in range(len(args)))
    if len(args) > len(names):
        raise MXNetError(f"{where} takes {len(names)} input(s) {names}, got {len(args)}")
    if len(args) == len(names) and not node.op.signature.variadic:
        kwargs = {}  # MXNet looks at keywords only while it still lacks inputs.
    if stray := [key for key in kwargs if key not in names[len(args) :]]:
        raise MXNetError(f"{where} has no free input {stray[0]!r}; its inputs are {names}")
    given = dict(zip(names, args, strict=False)) | dict(kwargs)
    entries = {key: _single(outputs, f"input {key} of {where}") for key, outputs in given.items()}
    node.name, node.subgraphs = name, subgraphs
    node.inputs = [entries.get(key) or implicit_variable(node, key) for key in names]
    set_initializers(node)


def compose(
    graph: Graph, name: str, args: Sequence[Outputs], kwargs: Mapping[str, Outputs]
) -> None:
    """Connect an atomic node, or replace a graph's variables by position or name, in place."""
    head = graph.outputs[0].node
    if head.op is None and len(graph.outputs) == 1:
        raise MXNetError(f"the variable {head.name!r} has no inputs to compose")
    if is_atomic(graph):
        connect(head, name or head.name, args, kwargs)
        return
    variables = graph.variables
    if len(args) > len(variables):
        raise MXNetError(f"the symbol has {len(variables)} variable(s), got {len(args)}")
    given = dict(zip(variables, args, strict=False))
    given |= {node: kwargs[node.name] for node in variables[len(args) :] if node.name in kwargs}
    if stray := kwargs.keys() - {node.name for node in given}:
        names = ", ".join(node.name for node in variables)
        raise MXNetError(f"the symbol has no variable {min(stray)!r}; it has {names}")
    entries = {node: _single(outputs, repr(node.name)) for node, outputs in given.items()}
    for node in graph.nodes:
        node.inputs = [entries.get(entry.node, entry) for entry in node.inputs]
    if name:
        head.name = name

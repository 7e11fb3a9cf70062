"""What a variable is for, told from the operator slots that it feeds and never from its name."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

import torch
from torch import Tensor

from .._graph.nodes import Entry, Graph, Node
from .._ops.framework.registry import Operator, find
from .._ops.framework.rules import all_alike

_WEIGHT_SLOTS = {"weight", "bias", "gamma", "beta", "moving_mean", "moving_var", "parameters"}
_INDEX_SLOTS = {"indices", "index", "label", "marks"}
LENGTH_SLOTS = {"sequence_length", "length", "data_lengths", "label_lengths", "valid_length"}
_LAYOUT_ONLY = {"Reshape", "_rnn_param_concat", "Cast", "amp_cast", "_copy", "BlockGrad"}


def op_name(node: Node) -> str:
    """The name of a node's operator; empty for a variable."""
    return node.op.name if node.op else ""


def reads_label(node: Node) -> bool:
    """Whether a node is a loss head that reads a label, and only to make its gradient."""
    return node.op is not None and node.op.reads_label


def is_head(node: Node) -> bool:
    """Whether a node's gradient is that of a loss, in place of any that reaches it."""
    return reads_label(node) or op_name(node) in ("MakeLoss", "make_loss")


def slots(node: Node) -> Iterator[tuple[str, Entry]]:
    """Each input of an operator, with the name of the slot that it fills."""
    names = node.call.input_names or [""] * len(node.inputs)
    return zip(names, node.inputs, strict=True)


def takes_integers(node: Node, slot: str) -> bool:
    """Whether an operator reads the input in `slot` as indices or as lengths."""
    if slot == "data":
        return op_name(node).endswith("Embedding")
    return slot in _INDEX_SLOTS | LENGTH_SLOTS and not reads_label(node)


def origins(entry: Entry, through: Collection[str] = _LAYOUT_ONLY) -> list[Node]:
    """The variables that reach `entry` by way of the operators in `through` alone."""
    found, seen, stack = [], set(), [entry.node]
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            if node.op is None:
                found.append(node)
            elif node.op.name in through:
                stack += (source for source, _ in node.inputs)
    return found


def weight_variables(graph: Graph) -> set[Node]:
    """The variables that layers take as their weights or statistics."""
    found = set(graph.auxiliary)
    for node in graph.nodes:
        # Lower-case operators, such as the samplers, have other uses for a name like `beta`.
        if op_name(node).removeprefix("_contrib_")[:1].isupper():
            for slot, entry in slots(node):
                if slot in _WEIGHT_SLOTS:
                    found.update(origins(entry))
    return found


def is_frozen(variable: Node) -> bool:
    """Whether training in MXNet left the variable alone: a Gluon Constant, or a rate of 0."""
    # The only mark of a Constant is the name of its initializer, bare or within JSON.
    constant = re.match(r'(\[")?constant_.*_\d+("|$)', variable.attrs.get("__init__", ""), re.I)
    return bool(constant or re.fullmatch(r"0(\.0*)?", variable.attrs.get("__lr_mult__", "")))


def _softmax_of_instances(data: Tensor) -> Tensor:
    """Softmax over all axes but the first, which no operator of MXNet's gives without a label."""
    return torch.softmax(data.reshape(data.shape[0], -1), 1).reshape_as(data)


SOFTMAX_OF_INSTANCES = Operator("softmax_of_instances", _softmax_of_instances, shape=all_alike)


def inference_form(head: Node) -> tuple[Operator, dict[str, str]]:
    """The plain operator that computes the output of a loss head."""
    name, p = op_name(head), head.call.params
    if name == "WarpCTC":
        return find("softmax"), {}
    if name != "SoftmaxOutput":
        return find("sigmoid" if name.startswith("Logistic") else "_copy"), {}
    if p.multi_output or p.preserve_shape:
        return find("softmax"), {"axis": "1" if p.multi_output else "-1"}
    return SOFTMAX_OF_INSTANCES, {}


def without_labels(graph: Graph, available: Collection[Node]) -> Graph:
    """`graph`, changed in place: a head whose label is not `available` becomes a plain operator."""
    ready: dict[Node, bool] = {}
    for node in graph.nodes:
        if reads_label(node) and not ready[node.inputs[1].node]:
            node.op, attrs = inference_form(node)
            node.attrs, node.inputs = {}, node.inputs[:1]
            node.set_attrs(attrs)
        ready[node] = all(ready[x] for x, _ in node.inputs) if node.op else node in available
    return Graph(graph.outputs)


def read_by_inference(graph: Graph) -> list[Node]:
    """The variables that the outputs' values depend on, in the graph's order."""
    needed = {entry.node for entry in graph.outputs}
    for node in reversed(graph.nodes):
        if node in needed:
            sources = node.inputs[:1] if reads_label(node) else node.inputs
            needed.update(source for source, _ in sources)
    return [node for node in graph.variables if node in needed]


def with_sparse_gradients(graph: Graph) -> set[Node]:
    """The tables of the embeddings whose gradients MXNet keeps as rows."""
    embeddings = (x for x in graph.nodes if op_name(x).endswith("Embedding"))
    return {
        node.inputs[1].node
        for node in embeddings
        if "Sparse" in op_name(node) or node.call.params.sparse_grad
    }


def ends_without(graph: Graph, missing: Collection[Node]) -> list[Node]:
    """The outputs that inference computes without `missing`; else the last such layers."""
    lost = set(missing)
    for node in graph.nodes:
        if any(x in lost for x, _ in node.inputs[: 1 if reads_label(node) else None]):
            lost.add(node)
    outputs = [node for node, _ in graph.outputs if node.op and node not in lost]
    last = [
        x for node in graph.nodes if node in lost for x, _ in node.inputs if x.op and x not in lost
    ]
    return list(dict.fromkeys(outputs or last))


def advise(layers: Iterable[str]) -> str:
    """The words that tell the user to cut the graph at `layers`."""
    names = [name if name.isprintable() else repr(name) for name in dict.fromkeys(layers)]
    return "add " + " ".join(f"--output {name}" for name in names[:12])

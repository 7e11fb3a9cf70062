"""The `loss` of training.py: a number whose gradient is that of the graph's loss heads."""

from __future__ import annotations

import ast
import dataclasses
import re

import torch

from ..._core.errors import MXNetError
from ..._graph import inference
from ..._graph.nodes import Entry, Graph, Node
from ..._ops.framework.registry import find
from .. import roles
from ..checkpoint import Checkpoint
from ..codegen import text
from ..codegen.blocks.dataflow import rewrite
from ..codegen.library import MODEL_IMPORTS, Library
from ..codegen.naming import layer_name
from ..codegen.node_view import NodeView
from ..codegen.writer import Writer

_NO_HEADS = '''def loss(model, *inputs):
    """The graph has no loss head. Write the loss here, summed over the batch as Gluon's are."""
    raise NotImplementedError("the checkpoint holds no loss: write it in training.py")'''


@dataclasses.dataclass
class LossGraph:
    """The part of a graph that only training runs. Its inputs are `values`, and then labels."""

    checkpoint: Checkpoint
    #: What it needs from inside the model.
    values: list[Entry]


def loss_graph(checkpoint: Checkpoint) -> LossGraph | None:
    """The graph from the model's inner values and the labels to each head; None if it has none."""
    heads = [x for x in checkpoint.heads.values() if getattr(x.call.params, "grad_scale", 1)]
    if not heads:
        return None
    shared: set[Node] = set()
    for node in checkpoint.graph.nodes:
        if node not in checkpoint.heads and all(x in shared for x, _ in node.inputs):
            shared.add(node)
    copies: dict[Entry, Entry] = {}
    values: dict[Entry, Node] = {}

    def copied(entry: Entry) -> Entry:
        if entry.node in shared and entry.node not in checkpoint.inputs and entry not in values:
            values[entry] = Node(None, layer_name(entry.node))
        return Entry(values[entry]) if entry in values else copies.get(entry, entry)

    needed = {x for head in heads for x, _ in head.inputs}
    order = Graph(Entry(head) for head in heads).nodes
    for node in reversed(order):
        if node in needed and node not in shared:
            needed.update(x for x, _ in node.inputs[: 1 if node in checkpoint.heads else None])
    for node in (x for x in order if x in needed and x.op and x not in shared):
        if node in checkpoint.heads:
            # What reads a head gets its prediction, and sends no gradient through it.
            op, attrs = roles.inference_form(checkpoint.heads[node])
            prediction = Node(op, node.name, attrs, [copied(node.inputs[0])])
            copy = Node(find("BlockGrad"), node.name, {}, [Entry(prediction)])
        else:
            copy = node.with_inputs(map(copied, node.inputs))
        copies.update(zip(node.outputs, copy.outputs, strict=True))
    graph = Graph(Entry(head.with_inputs(map(copied, head.inputs))) for head in heads)
    rest = [x for x in graph.variables if x not in values.values() and x not in checkpoint.inputs]
    if cut := [x.name for x in rest if x.name in checkpoint.stored]:
        raise MXNetError(
            f"the loss needs the weights {cut!r:.300}, which --output leaves out of the model. "
            "Add an --output for the layers that have them"
        )
    known = {x: Entry(x) for x in graph.variables if x in checkpoint.types}
    known |= {variable: entry for entry, variable in values.items()}
    types = {x: checkpoint.types[node][i].dtype for x, (node, i) in known.items()}
    cells = {x: checkpoint.shapes[node][i] for x, (node, i) in known.items()}
    table = inference.infer_types(graph, types, torch.float32)
    shapes = inference.infer_shapes(graph, {x: y.dims for x, y in cells.items() if y.ranked}, table)
    labels = sorted(rest, key=checkpoint.variables.index)
    inputs = [*values.values(), *checkpoint.inputs, *labels]
    return LossGraph(Checkpoint(graph, {}, inputs, shapes, table), list(values))


def _scaled(expression: str, factor: float) -> str:
    return expression if factor == 1 else f"{expression} * {text.number(text.tidy(factor))}"


def _cross_entropy(view: NodeView) -> str | None:
    p, dims, (scores, label) = view.p, view.dims(), view.inputs
    if dims is None or view.dims(1) in (None, dims) or len(dims) < 2:
        return None
    classes, count = f"{label}.long().flatten()", dims[1] if p.multi_output else dims[-1]
    places = f" / {scores}[0, 0].numel()" if p.multi_output and len(dims) > 2 else ""
    if len(dims) > 2:
        if not p.multi_output and not p.preserve_shape:
            return None
        scores += ".movedim(1, -1)" * p.multi_output + ".flatten(0, -2)"
    options: dict[str, object] = {"ignore_index": int(p.ignore_label)} if p.use_ignore else {}
    if p.smooth_alpha and not p.multi_output:
        if not isinstance(count, int) or p.smooth_alpha * count > count - 1:
            return None
        # MXNet spreads the share over the other classes, and PyTorch over all.
        options["label_smoothing"] = text.tidy(p.smooth_alpha) * count / (count - 1)
    divisors = {
        "null": places,
        "batch": f" / {label}.numel()",
        "valid": f" / ({classes} != {int(p.ignore_label)}).sum().clamp(min=1)",
    }
    total = text.call("F.cross_entropy", scores, classes, **options, reduction="sum")
    return _scaled(total + divisors[p.normalization], p.grad_scale)


def _head_loss(view: NodeView) -> str | None:
    """The loss of which a head gives the gradient, where PyTorch has a name for it."""
    if view.op == "SoftmaxOutput":
        return _cross_entropy(view)
    if view.op == "MakeLoss" and view.p.normalization == "null":
        return _scaled(f"{view.x}.sum()", view.p.grad_scale)
    functions = {
        "LinearRegressionOutput": ("F.mse_loss", 0.5),
        "LogisticRegressionOutput": ("F.binary_cross_entropy_with_logits", 1),
        "MAERegressionOutput": ("F.l1_loss", 1),
    }
    if view.op not in functions:
        return None
    (function, factor), (data, label) = functions[view.op], view.inputs
    mean = text.call(function, data, f"{label}.reshape_as({data}).to({data}.dtype)")
    return _scaled(f"{mean} * len({data})", factor * view.p.grad_scale)


class _LossWriter(Writer):
    def _node(self, view: NodeView) -> None:
        if Entry(view.node) not in self.checkpoint.graph.outputs:
            return super()._node(view)
        if (expression := _head_loss(view)) is None:
            # The head itself makes its gradient, whatever is done with its output.
            super()._node(view)
            expression = f"{view.method.values[Entry(view.node)]}.sum()"
        view.method.values.pop(Entry(view.node), None)
        return view.method.assign(view.node, expression, False)


def _without_heads(checkpoint: Checkpoint) -> str:
    """A graph whose outputs have one number for each sample is taken to compute its own loss."""
    cells = [checkpoint.shapes[node][index] for node, index in checkpoint.graph.outputs]
    if len(cells) > 1 or not cells[0].ranked or len(cells[0].dims) > 1:
        return _NO_HEADS
    return '''def loss(model, *inputs):
    """The graph has no loss head, so this is the sum of its output, as in MXNet's `backward`."""
    return model(*inputs).sum()'''


def loss_source(checkpoint: Checkpoint, graph: LossGraph | None, library: Library) -> str:
    """The definition of `loss`. `library` gets the operators that it calls."""
    if graph is None:
        return _without_heads(checkpoint)
    writer = _LossWriter(graph.checkpoint, library=library)
    if writer.methods or writer.stubs:
        raise MXNetError("the loss has Custom operators or control flow, so it cannot be written")
    method, count = writer.forward, len(graph.values)
    values, method.parameters = method.parameters[:count], method.parameters[count:]
    result = method.statements[-1]
    result.value = text.parse(
        " + ".join(map(ast.unparse, getattr(result.value, "elts", [result.value])))
    )
    if values:
        inputs = method.parameters[: len(checkpoint.inputs)]
        method.begin_with(values, text.call("model", *inputs, for_loss=True))
    if count == 1:
        method.relabel(values[0], "scores")
    first = [*values, *method.parameters][0]

    def inline(name: str) -> ast.expr:
        """The attributes have no weights, so each is made where it is used."""
        attribute = writer.attributes.by_name[name]
        if attribute.kind != "template":
            return text.parse(attribute.constructor)
        return text.parse(f"{first}.to(torch.{attribute.label.removeprefix('like_')})")

    for statement in method.statements:
        statement.value = rewrite(statement.value, attribute=inline)
    rows = method.render({*library.names, *MODEL_IMPORTS, "model", "loss"})
    source = "\n".join(row[4:] for row in rows).replace("def forward(", "def loss(", 1)
    docstring = '''"""A number whose gradient is that of the loss heads in MXNet's graph."""'''
    return re.sub(r"\bself\b", "model", source).replace("):\n", f"):\n    {docstring}\n", 1)

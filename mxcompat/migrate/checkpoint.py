"""A graph matched with its weights and its inputs, ready to be converted."""

from __future__ import annotations

import dataclasses
import difflib
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence

import torch
from numpy.typing import DTypeLike
from torch import Tensor

from .._core import dtypes
from .._core.errors import MXNetError
from .._graph import inference, nested
from .._graph.nodes import Entry, Graph, Node
from .._ops.framework.cells import Dims, known, unify
from . import roles
from .arrays import untagged
from .gates import pack_gates


@dataclasses.dataclass
class Request:
    """The inputs and the outputs that the user asks for."""

    shapes: Mapping[str, Sequence[int]]
    dtypes: Mapping[str, DTypeLike]
    outputs: Sequence[str]
    #: The shapes that a file beside the checkpoint gives, which may include those of labels.
    stored_shapes: Mapping[str, Sequence[int]] = dataclasses.field(default_factory=dict)
    #: Other names for inputs, each with the graph's own. The graph need not read them.
    aliases: Mapping[str, str] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass
class Checkpoint:
    """Every variable of `graph` is in either `weights` or `inputs`."""

    graph: Graph
    weights: dict[Node, Tensor]
    #: The arguments of `forward`, in order. One that `--output` cut off is not in the graph.
    inputs: list[Node]
    shapes: inference.ShapeTable
    types: inference.TypeTable
    #: The rest is about the graph as it was saved, which training ran: its variables in order, the
    #: arrays of those that are stored, the names of the auxiliary ones, and its loss heads.
    variables: list[Node] = dataclasses.field(default_factory=list)
    stored: dict[str, Tensor] = dataclasses.field(default_factory=dict)
    statistics: set[str] = dataclasses.field(default_factory=set)
    #: A head without its label becomes a plain operator, so each has a copy of its first form.
    heads: dict[Node, Node] = dataclasses.field(default_factory=dict)

    def with_graph(self, graph: Graph) -> Checkpoint:
        """The checkpoint for a part of its graph."""
        return dataclasses.replace(self, graph=graph)

    def shapes_for(self, inputs: Mapping[Node, Dims | None]) -> inference.ShapeTable:
        """The shapes in the graph for other input shapes."""
        weights = {node: tuple(tensor.shape) for node, tensor in self.weights.items()}
        return inference.infer_shapes(self.graph, {**weights, **inputs}, self.types)


def _listed(names: Iterable[str], limit: int = 40) -> str:
    items = [name if name.isprintable() else repr(name) for name in names]
    return ", ".join(items[:limit]) + (
        f" and {len(items) - limit} more" if len(items) > limit else ""
    )


def _select(graph: Graph, name: str) -> list[Entry]:
    entries = [entry for node in graph.nodes for entry in node.outputs]
    found = [entry for entry in entries if entry.name == name] or [
        entry for entry in entries if entry.node.name in (name, f"{name}_fwd")
    ]
    if not found:
        close = difflib.get_close_matches(name, [node.name for node in graph.nodes], n=5)
        hint = f"; the nearest names are {_listed(close)}" if close else ""
        raise MXNetError(f"--output {name}: the graph has no such layer{hint}")
    if (count := len({entry.node for entry in found})) > 1:
        raise MXNetError(f"--output {name}: {count} layers of the graph have that name")
    return found


def _merge_namesakes(graph: Graph, renamed: Mapping[str, str]) -> Graph:
    """Variables of one name are bound to one array, so they are one variable."""
    first: dict[str, Entry] = {}
    for node in graph.variables:
        first.setdefault(
            node.name, Entry(Node(None, renamed.get(node.name, node.name), node.attrs))
        )
    return graph.copy({node: first[node.name] for node in graph.variables})


def _stored_name(name: str, arrays: Mapping[str, Tensor]) -> str | None:
    swapped = re.sub(
        r"(moving|running)(?=_(mean|var)$)",
        lambda match: "running" if match[1] == "moving" else "moving",
        name,
    )
    spellings = (tag + text for text in (name, swapped) for tag in ("arg:", "aux:", ""))
    return next((key for key in spellings if key in arrays), None)


def _infer_types(
    graph: Graph, weights: Mapping[Node, Tensor], given: Mapping[Node, torch.dtype]
) -> inference.TypeTable:
    """The dtypes that the file has, or as near to them as the graph allows."""
    stored = {node: tensor.dtype for node, tensor in weights.items()}
    for attempt in (stored, dict(list(stored.items())[:1])):
        try:
            return inference.infer_types(graph, {**attempt, **given}, torch.float32)
        except MXNetError:
            continue
    return inference.infer_types(graph, given, torch.float32)


def _advice(graph: Graph, missing: Sequence[Node]) -> str:
    """How to convert the inference part of a graph that was saved for training."""
    ends = roles.ends_without(graph, missing) if missing else []
    advice = f". If the graph was saved for training, {roles.advise(x.name for x in ends)}"
    return f"{advice} to do without {_listed(x.name for x in missing)}" if ends else ""


def _inputs(
    graph: Graph,
    whole: Graph,
    stored: Mapping[Node, str],
    named: Sequence[str],
    arrays: Iterable[str],
    aliases: Iterable[str],
) -> list[Node]:
    variables = {name: Node(None, name) for name in aliases} | {x.name: x for x in whole.variables}
    unfilled = [
        x for x in roles.read_by_inference(graph) if x not in stored and x.name not in named
    ]
    for name in named:
        if name not in variables:
            wanted = _listed(node.name for node in unfilled)
            raise MXNetError(f"--input {name}: the graph has no such variable; it needs {wanted}")
    weight_like = roles.weight_variables(graph)
    if missing := [node.name for node in unfilled if node in weight_like]:
        hint = ""
        if not stored and any("." in name for name in arrays):
            hint = ". The file looks like save_parameters wrote it; a graph goes with export's file"
        raise MXNetError(f"these weights are missing from the file: {_listed(missing)}{hint}")
    if named and unfilled:
        raise MXNetError(
            f"the graph also reads {_listed(node.name for node in unfilled)}, which the file does "
            f"not hold. If these are inputs, give each as in --input {unfilled[0].name}:SHAPE; "
            f"otherwise they are missing weights{_advice(graph, unfilled)}"
        )
    return [variables[name] for name in named] + unfilled


def _infer_shapes(checkpoint: Checkpoint, given: Mapping[Node, Dims]) -> None:
    """Infer the shapes, and ask for those of the inputs that the weights do not decide."""
    inputs = [node for node in checkpoint.inputs if node in checkpoint.types]
    shapes = checkpoint.shapes_for(given)
    for node in inputs:
        cell = shapes[node][0]
        if cell.ranked and cell.dims and known(*cell.dims[1:]) and not cell.complete:
            unify(cell.dims[0], 2)
    if open_inputs := [node for node in inputs if not shapes[node][0].complete]:
        cells = [(node.name, shapes[node][0]) for node in open_inputs]
        wanted = (
            f"--input {n}:{','.join(map(str, c.dims)) if c.ranked else 'SHAPE'}" for n, c in cells
        )
        raise MXNetError(
            f"checking the result needs the shape of each input: add {' '.join(wanted)}"
            + (_advice(checkpoint.graph, inputs[1:]) if checkpoint.heads else "")
        )
    checkpoint.shapes = checkpoint.shapes_for({node: shapes[node][0].dims for node in inputs})


def prepare(graph: Graph, arrays: Mapping[str, Tensor], request: Request) -> Checkpoint:
    """Match `arrays` and the inputs to the variables of `graph`, cut at any outputs requested."""
    inputs, input_types, outputs = request.shapes, request.dtypes, request.outputs
    renamed = {old: new for new, old in request.aliases.items() if old not in inputs}
    whole = graph = _merge_namesakes(nested.inlined(graph), renamed)
    arrays = pack_gates(whole, arrays)
    heads = {node: node.with_inputs(node.inputs) for node in whole.nodes if roles.is_head(node)}
    statistics = {node.name for node in whole.auxiliary}
    if outputs:
        graph = Graph([entry for name in outputs for entry in _select(whole, name)])
    read = {node.name for node in roles.read_by_inference(graph)}
    inputs = inputs or {name: x for name, x in request.stored_shapes.items() if name in read}
    matches = ((node, _stored_name(node.name, arrays)) for node in whole.variables)
    stored = {node: key for node, key in matches if key is not None and node.name not in inputs}
    used = set(stored.values())
    if extra := [untagged(key) for key in arrays if key not in used]:
        warnings.warn(f"the graph has no use for these arrays: {_listed(extra)}", stacklevel=3)
    if stray := input_types.keys() - inputs.keys():
        raise MXNetError(f"a dtype is given for {_listed(sorted(stray))}, but no shape")
    arguments = _inputs(graph, whole, stored, list(inputs), arrays, request.aliases)
    graph = roles.without_labels(graph, {*stored, *arguments})

    weights = {node: arrays[stored[node]] for node in graph.variables if node in stored}
    chosen = {x: dtypes.to_torch(input_types[x.name]) for x in arguments if x.name in input_types}
    types = _infer_types(graph, weights, chosen)
    if cast := [node for node in weights if weights[node].dtype != types[node][0].dtype]:
        names = _listed(node.name for node in cast)
        warnings.warn(
            f"these arrays are cast to the dtype that the graph needs: {names}", stacklevel=3
        )
        weights |= {node: weights[node].to(types[node][0].dtype) for node in cast}

    for name, shape in inputs.items():
        if min(shape, default=1) < 1:
            raise MXNetError(f"--input {name}: every size must be at least 1, not {tuple(shape)}")
    checkpoint = Checkpoint(graph, weights, arguments, {}, types, whole.variables)
    checkpoint.stored = {node.name: arrays[key] for node, key in stored.items()}
    checkpoint.statistics, checkpoint.heads = statistics, heads
    _infer_shapes(checkpoint, {x: tuple(inputs[x.name]) for x in arguments if x.name in inputs})
    return checkpoint

"""A graph matched with its weights and its inputs, ready to be converted."""

from __future__ import annotations

import dataclasses
import difflib
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from .._core import dtypes
from .._core.errors import MXNetError
from .._graph import inference, nested
from .._graph.nodes import Entry, Graph, Node
from .._ops.framework.cells import Dims, known, unify
from . import roles
from .sources import untagged


@dataclasses.dataclass
class Checkpoint:
    """Every variable of `graph` is in either `weights` or `inputs`."""

    graph: Graph
    weights: dict[Node, Tensor]
    #: The arguments of `forward`, in order. One that `--output` cut off is not in the graph.
    inputs: list[Node]
    shapes: inference.ShapeTable
    types: inference.TypeTable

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


def _merge_namesakes(graph: Graph) -> Graph:
    """Variables of one name are bound to one array, so they are one variable."""
    first: dict[str, Entry] = {}
    return graph.copy(
        {x: first.setdefault(x.name, Entry(Node(None, x.name, x.attrs))) for x in graph.variables}
    )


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


def _inputs(
    graph: Graph,
    whole: Graph,
    stored: Mapping[Node, str],
    named: Sequence[str],
    arrays: Iterable[str],
) -> list[Node]:
    variables = {node.name: node for node in whole.variables}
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
            "otherwise they are missing weights"
        )
    return [variables[name] for name in named] + unfilled


def _settle_shapes(checkpoint: Checkpoint, given: Mapping[Node, Dims]) -> None:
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
        )
    checkpoint.shapes = checkpoint.shapes_for({node: shapes[node][0].dims for node in inputs})


def prepare(
    graph: Graph,
    arrays: Mapping[str, Tensor],
    inputs: Mapping[str, Sequence[int]],
    input_types: Mapping[str, Any],
    outputs: Sequence[str] | None = None,
) -> Checkpoint:
    """Match `arrays` and `inputs` to the variables of `graph`, cut at `outputs` if given."""
    whole = graph = _merge_namesakes(nested.inlined(graph))
    if outputs:
        graph = Graph([entry for name in outputs for entry in _select(whole, name)])
    matches = ((node, _stored_name(node.name, arrays)) for node in whole.variables)
    stored = {node: key for node, key in matches if key is not None and node.name not in inputs}
    used = set(stored.values())
    if extra := [untagged(key) for key in arrays if key not in used]:
        warnings.warn(f"the graph has no use for these arrays: {_listed(extra)}", stacklevel=3)
    if stray := input_types.keys() - inputs.keys():
        raise MXNetError(f"a dtype is given for {_listed(sorted(stray))}, but no shape")
    arguments = _inputs(graph, whole, stored, list(inputs), arrays)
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
    checkpoint = Checkpoint(graph, weights, arguments, {}, types)
    _settle_shapes(checkpoint, {x: tuple(inputs[x.name]) for x in arguments if x.name in inputs})
    return checkpoint

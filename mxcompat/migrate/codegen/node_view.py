"""One node, as an emitter sees it, and the table of emitters."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Callable, Collection, Mapping
from typing import Any

import torch
from torch import Tensor

from ..._graph.inference import ShapeTable, TypeTable
from ..._graph.nodes import Entry, Node
from ..._ops.framework.cells import Dims
from ..roles import op_name
from .attributes import Attributes, WeightSlice
from .library import Library
from .method import Method

#: Gives an expression for the node's outputs, or None if it is not exact for these settings.
Emitter = Callable[["NodeView"], str | None]
EMITTERS: dict[str, list[Emitter]] = collections.defaultdict(list)


def emits(*names: str) -> Callable[[Emitter], Emitter]:
    """Register an emitter for the operators of these names. Earlier ones are tried first."""

    def register(emitter: Emitter) -> Emitter:
        for name in names:
            EMITTERS[name].append(emitter)
        return emitter

    return register


@dataclasses.dataclass
class GraphInfo:
    """What is known about a graph. A subgraph has no weights: it is handed them as inputs."""

    shapes: ShapeTable
    types: TypeTable
    weights: Mapping[Node, Tensor] = dataclasses.field(default_factory=dict)
    #: For each node, those that read it.
    readers: Mapping[Node, list[Node]] = dataclasses.field(default_factory=dict)
    #: Whether its BatchNorm layers need the subclass that `norms` writes.
    unusual_strides: bool = False
    #: Whether a node that has been written reorders axes.
    transposes: bool = False


@dataclasses.dataclass
class NodeView:
    """A node that is being written. Inputs are counted from 0.

    An emitter may rely on ranks and on the shapes of weights, but on no other size: those are
    free in the converted model.
    """

    node: Node
    info: GraphInfo
    attributes: Attributes
    method: Method
    library: Library

    @property
    def op(self) -> str:
        """The operator's name."""
        return self.node.call.op.name

    @property
    def p(self) -> Any:
        """The parsed parameters."""
        return self.node.call.params

    @property
    def inputs(self) -> list[str]:
        """The expression for each input."""
        return [self.method.values[entry] for entry in self.node.inputs]

    @property
    def x(self) -> str:
        """The expression for the first input."""
        return self.method.values[self.node.inputs[0]]

    def origin(self, index: int, through: Collection[str]) -> str:
        """The expression for an input as it was before any operators in `through`."""
        entry = self.node.inputs[index]
        while op_name(entry.node) in through:
            entry = entry.node.inputs[0]
        return self.method.values[entry]

    @property
    def like(self) -> str:
        """The second input, for its shape alone: `y`, where the graph has `y * 0`."""
        return self.origin(1, ("_mul_scalar", "zeros_like", "ones_like", "BlockGrad"))

    def dims(self, index: int = 0) -> Dims | None:
        """An input's shape, if its rank is known."""
        source, output = self.node.inputs[index]
        cell = self.info.shapes[source][output]
        return cell.dims if cell.ranked else None

    def rank(self, index: int = 0) -> int:
        """An input's number of axes; -1 if that is unknown."""
        dims = self.dims(index)
        return -1 if dims is None else len(dims)

    def dtype(self, index: int = 0) -> torch.dtype | None:
        """An input's dtype, if that is known."""
        source, output = self.node.inputs[index]
        cell = self.info.types[source][output]
        return cell.dtype if cell.complete else None

    def is_float(self, index: int = 0) -> bool:
        """Whether an input is known to be floating point."""
        dtype = self.dtype(index)
        return dtype is not None and dtype.is_floating_point

    def holds(self, *numbers: float) -> bool:
        """Whether the first input is floating point, and these are within its range."""
        dtype = self.dtype()
        if dtype is None or not dtype.is_floating_point:
            return False
        return all(abs(number) <= torch.finfo(dtype).max for number in numbers)

    def stored(self, *attributes: str) -> dict[str, WeightSlice] | None:
        """The inputs after the first under these names, if all are floats from the file."""
        entries: list[Entry] = self.node.inputs[1:]
        arrays = [self.info.weights.get(entry.node) for entry in entries]
        if not all(array is not None and array.is_floating_point() for array in arrays):
            return None
        return {
            name: WeightSlice(entry.node) for name, entry in zip(attributes, entries, strict=False)
        }

    def weight(self, index: int = 1) -> Tensor:
        """An input that comes from the file."""
        return self.info.weights[self.node.inputs[index].node]

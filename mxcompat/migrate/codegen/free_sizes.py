"""Sizes that MXNet inferred, such as the batch size of an initial state, as expressions."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterator

from ..._core.errors import MXNetError
from ..._graph.inference import ShapeTable
from ..._graph.nodes import Node
from ..._ops.framework.cells import Dims
from ..checkpoint import Checkpoint


class FreeSizes:
    """Finds which input axis a size follows, by doubling each axis and inferring again."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        present = [node for node in checkpoint.inputs if node in checkpoint.shapes]
        self._dims = {node: checkpoint.shapes[node][0].dims for node in present}

    def _variants(self, node: Node, axis: int) -> Iterator[dict[Node, Dims]]:
        """The inputs with one axis doubled: alone, or with an axis of that size in the others."""
        size = self._dims[node][axis]

        def doubled(dims: Dims, at: int | None) -> Dims:
            return tuple(2 * n if i == at and n == size else n for i, n in enumerate(dims))

        for choose in (
            lambda dims: None,
            lambda dims: axis,
            lambda dims: dims.index(size) if size in dims else None,
            lambda dims: len(dims) - 1 - dims[::-1].index(size) if size in dims else None,
        ):
            yield {
                x: doubled(dims, axis if x is node else choose(dims))
                for x, dims in self._dims.items()
            }

    @functools.cached_property
    def _trials(self) -> list[tuple[Node, int, ShapeTable]]:
        trials = []
        for node, dims in self._dims.items():
            for axis in range(len(dims)):
                for shapes in self._variants(node, axis):
                    with contextlib.suppress(MXNetError):
                        trials.append((node, axis, self._checkpoint.shapes_for(shapes)))
                        break
        return trials

    def source_of(self, node: Node, axis: int) -> tuple[int, Node, int] | None:
        """(factor, input, input axis) for an axis of a node's output; None if it is constant."""
        size = self._checkpoint.shapes[node][0].dims[axis]
        for variable, input_axis, shapes in self._trials:
            factor, rest = divmod(size, self._dims[variable][input_axis])
            if not rest and shapes[node][0].ranked and shapes[node][0].dims[axis] == 2 * size:
                return factor, variable, input_axis
        return None

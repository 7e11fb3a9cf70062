"""Sizes that MXNet inferred, such as the batch size of an initial state, as expressions."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Collection, Iterator, Mapping

from ..._core.errors import MXNetError
from ..._graph.inference import ShapeTable
from ..._graph.nodes import Entry, Node
from ..._ops.framework.cells import Dims
from ..checkpoint import Checkpoint

#: An axis of an input.
Axis = tuple[Node, int]


def axis_groups(inputs: Mapping[Node, Dims], node: Node, axis: int) -> Iterator[frozenset[Axis]]:
    """The axes that one may have to change with: none, or one of its size in each other input."""
    size = inputs[node][axis]
    alike = {x: [i for i, n in enumerate(dims) if n == size] for x, dims in inputs.items()}
    others = {x: axes for x, axes in alike.items() if axes and x is not node}
    for partners in (
        [],
        [(x, axis) for x, axes in others.items() if axis in axes],
        [(x, axes[0]) for x, axes in others.items()],
        [(x, axes[-1]) for x, axes in others.items()],
    ):
        yield frozenset([(node, axis), *partners])


def resized(inputs: Mapping[Node, Dims], axes: Collection[Axis], size: int) -> dict[Node, Dims]:
    """The shapes of `inputs`, with `size` along each of `axes`."""
    return {
        node: tuple(size if (node, axis) in axes else n for axis, n in enumerate(dims))
        for node, dims in inputs.items()
    }


class FreeSizes:
    """Finds which input axis a size follows, by doubling each axis and inferring again."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        present = [node for node in checkpoint.inputs if node in checkpoint.shapes]
        self._dims = {node: checkpoint.shapes[node][0].dims for node in present}

    @functools.cached_property
    def _trials(self) -> list[tuple[Node, int, ShapeTable]]:
        trials = []
        for node, dims in self._dims.items():
            for axis in range(len(dims)):
                for group in axis_groups(self._dims, node, axis):
                    shapes = resized(self._dims, group, 2 * dims[axis])
                    with contextlib.suppress(MXNetError):
                        trials.append((node, axis, self._checkpoint.shapes_for(shapes)))
                        break
        return trials

    def shrinks_to_one_pixel(self, node: Node) -> bool:
        """Whether `node` makes one pixel of a larger map, and would make more for larger images."""

        def extent(table: ShapeTable, entry: Entry) -> Dims:
            cell = table[entry.node][entry.output]
            return cell.dims[2:] if cell.ranked else ()

        shapes, data, result = self._checkpoint.shapes, node.inputs[0], Entry(node)
        if node not in shapes or not extent(shapes, result) == (1, 1) != extent(shapes, data):
            return False
        return any(extent(table, result) not in ((1, 1), ()) for _, _, table in self._trials)

    def source_of(self, node: Node, axis: int) -> tuple[int, Node, int] | None:
        """(factor, input, input axis) for an axis of a node's output; None if it is constant."""
        size = self._checkpoint.shapes[node][0].dims[axis]
        for variable, input_axis, shapes in self._trials:
            factor, rest = divmod(size, self._dims[variable][input_axis])
            if not rest and shapes[node][0].ranked and shapes[node][0].dims[axis] == 2 * size:
                return factor, variable, input_axis
        return None

"""Operators that join several arrays into one, or cut one into several."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import torch
from torch import Tensor

from ..framework.cells import Dim, Dims, ShapeCell, Size, known, unify, unknown
from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, all_alike
from ..sparse import traits as sparse
from .axes import at_least_1d, normalize_axis, replace_axis, size_along


def _sizes_along(cells: Shapes, axis: int) -> list[Size]:
    """Make `cells` alike but for `axis`, and give the size of each there."""
    dims = next((cell for cell in cells if cell.ranked), cells[0]).dims
    for cell in cells:
        cell.unify(replace_axis(dims, axis, Dim()))
    return [cell.dims[axis] for cell in cells]


def _concat_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    first, *others = _sizes_along([*inputs, *outputs], p.dim)[:-1]
    outputs[0].unify(replace_axis(outputs[0].dims, p.dim, sum(others, first)))


@operator(
    "Concat",
    "concat",
    "_sparse_concat",
    shape=_concat_shape,
    amp="widest",
    amp_bfloat16="any",
    sparse=sparse.CONCAT,
)
def concat(*data: Tensor, num_args: int, dim: int = 1) -> Tensor:
    """Join arrays along the axis `dim`."""
    return torch.cat(data, dim)


def _rnn_concat_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    *sizes, total = _sizes_along([*inputs, *outputs], p.dim)
    blanks = [size for size in sizes if not known(size)]
    # The input weights of the two directions are the only parts that can be unknown.
    if known(total) and len(blanks) in (1, 2):
        rest = total - sum(filter(known, sizes))
        if rest < 0:
            raise ValueError(f"the inputs hold more than the {total} elements of the output")
        for blank in blanks:
            unify(blank, rest // len(blanks))
    _concat_shape(inputs, outputs, p)


@operator("_rnn_param_concat", shape=_rnn_concat_shape, numpy_names=["_npi_rnn_param_concat"])
def rnn_param_concat(*data: Tensor, num_args: int, dim: int = 1) -> Tensor:
    """Join the parameters of a recurrent layer, whose sizes may be inferred from the total."""
    return torch.cat(data, dim)


def _tie_to_stack(parts: Shapes, whole: ShapeCell, axis: int) -> None:
    """`whole` is `parts` side by side along a new `axis`."""
    all_alike(parts, (), None)
    dims = unknown(len(whole.dims) - 1) if not parts[0].ranked else parts[0].dims
    axis = normalize_axis(axis, len(dims) + 1)
    whole.unify((*dims[:axis], len(parts), *dims[axis:]))
    parts[0].unify(dims)


@operator(
    "stack",
    shape=lambda inputs, outputs, p: _tie_to_stack(inputs, outputs[0], p.axis),
    amp="widest",
)
def stack(*data: Tensor, axis: int = 0, num_args: int) -> Tensor:
    """Join arrays of one shape along a new axis."""
    return torch.stack(data, axis)


def _tie_to_pieces(whole: ShapeCell, pieces: Shapes, sizes: Dims, p: Params) -> None:
    for piece, size in zip(pieces, sizes, strict=True):
        if not p.squeeze_axis:
            piece.unify(replace_axis(whole.dims, p.axis, size))
        elif unify(size, 1):
            piece.unify(replace_axis(whole.dims, p.axis) or (1,))
        else:
            raise ValueError(f"squeeze_axis needs pieces of size 1, not {size}")


def _split_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike((), outputs, p)
    whole, piece, count = inputs[0], outputs[0], p.num_outputs
    if p.squeeze_axis:
        whole.unify(replace_axis(whole.dims, p.axis, count))
    elif piece.ranked:
        whole.unify(replace_axis(piece.dims, p.axis, size_along(piece.dims, p.axis) * count))
    size = size_along(whole.dims, p.axis)
    if known(size) and size % count:
        raise ValueError(f"axis {p.axis} cannot be cut into {count} equal pieces")
    _tie_to_pieces(whole, [piece], (size // count,), p)


def _piece_count(count: int) -> int:
    if count < 1:
        raise ValueError(f"there must be at least one piece, not {count}")
    return count


def unstack(data: Tensor, axis: int) -> Sequence[Tensor]:
    """The slices of `data` along `axis`, without that axis unless it is the only one."""
    return data.unbind(axis) if data.ndim > 1 else data.split(1)


@operator(
    "SliceChannel",
    "split",
    shape=_split_shape,
    outputs=lambda p: [f"output{i}" for i in range(_piece_count(p.num_outputs))],
)
def split(
    data: Tensor, *, num_outputs: int, axis: int = 1, squeeze_axis: bool = False
) -> Sequence[Tensor]:
    """Cut `axis` into equal pieces. `squeeze_axis` removes it from pieces of size 1."""
    if squeeze_axis:
        return unstack(data, axis)
    return data.split([data.shape[axis] // num_outputs] * num_outputs, axis)


def piece_sizes(size: int, indices: Shape, sections: int) -> list[int]:
    """The sizes of `sections` nearly equal pieces, or of those that start at `indices`."""
    if sections > 0:
        return [(size + sections - 1 - i) // sections for i in range(sections)]
    if not size:
        return [0] * len(indices)
    sizes = [end - start for start, end in itertools.pairwise((0, *indices, size))]
    if any(piece < 0 for piece in sizes):
        raise ValueError(f"indices {indices} must ascend, from 0 to at most {size}")
    return sizes[1:]


def _split_v2_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    size = size_along(inputs[0].dims, p.axis)
    sizes = piece_sizes(size, p.indices, p.sections) if known(size) else unknown(len(outputs))
    _tie_to_pieces(inputs[0], outputs, tuple(sizes), p)


@operator(
    "_split_v2",
    shape=_split_v2_shape,
    outputs=lambda p: _piece_count(p.sections if p.sections > 0 else len(p.indices)),
    numpy_names=["_npi_split"],
)
def split_v2(
    data: Tensor, *, indices: Shape, axis: int = 1, squeeze_axis: bool = False, sections: int = 0
) -> Sequence[Tensor]:
    """Cut `axis` into `sections` pieces, or into pieces that start at `indices`."""
    sizes = piece_sizes(data.shape[axis], indices, sections)
    pieces = data.split([data.shape[axis] - sum(sizes), *sizes], axis)[1:]
    return [at_least_1d(piece.squeeze(axis)) for piece in pieces] if squeeze_axis else pieces

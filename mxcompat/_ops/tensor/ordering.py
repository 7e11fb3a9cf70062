"""Sorting, selecting the largest elements, and counting elements by size."""

from __future__ import annotations

import dataclasses
import math
from typing import Annotated, Literal

import torch
import torch.nn.functional as F
from torch import Tensor

from ..exporting import capturing, stable_sort
from ..framework.cells import Dim, Dims, known
from ..framework.params import Doubles, dtypes, kind_of
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, forward, output_dtype
from .axes import replace_axis, size_along

PositionType = Annotated[torch.dtype, dtypes("float16 float32 float64 int32 int64 uint8")]
Interval = Annotated[Doubles | None, dataclasses.replace(kind_of(Doubles | None), label="")]


def sorted_along(data: Tensor, axis: int | None, ascending: bool) -> tuple[Tensor, Tensor]:
    """The sorted values and their positions. Ties keep their order."""
    if axis is None:
        data, axis = data.reshape(-1), 0
    return stable_sort(data, axis, not ascending)


def _ranked_dims(dims: Dims, axis: int | None, k: int = 0) -> Dims:
    dims, axis = ((math.prod(dims),), 0) if axis is None else (dims, axis)
    size = size_along(dims, axis)
    if known(size) and k > size:
        raise ValueError(f"k is {k}, but there are only {size} elements to choose from")
    return replace_axis(dims, axis, k if k > 0 else size)


_sorted_shape = forward(lambda p, dims: _ranked_dims(dims, p.axis))


@operator(
    "sort", shape=_sorted_shape, outputs=["output0"], all_outputs=2, numpy_names=["_npi_sort"]
)
def sort(data: Tensor, *, axis: int | None = -1, is_ascend: bool = True) -> Tensor:
    """The elements in order along `axis`, or in the flattened array."""
    return sorted_along(data, axis, is_ascend)[0]


@operator(
    "argsort",
    shape=_sorted_shape,
    dtype=output_dtype(),
    amp="float32",
    numpy_names=["_npi_argsort"],
)
def argsort(
    data: Tensor,
    *,
    axis: int | None = -1,
    is_ascend: bool = True,
    dtype: PositionType = torch.float32,
) -> Tensor:
    """The positions from which `sort` takes its elements."""
    return sorted_along(data, axis, is_ascend)[1].to(dtype)


def leading_elements(rows: Tensor, k: int, ascending: bool) -> tuple[Tensor, Tensor]:
    """The first `k` values of each row once it is sorted, and their positions."""
    size = rows.shape[-1]
    # On a GPU, `topk` gives ties in no fixed order. An export must not depend on the size.
    if capturing() or 8 * k > size or not rows.is_cpu:
        values, positions = sorted_along(rows, -1, ascending)
        return values[..., :k], positions[..., :k]
    if rows.is_floating_point() and 64 * k > size:
        # Only on rows this long does PyTorch select with a heap, and so break ties as MXNet does.
        rows = F.pad(rows, (0, 64 * k - size), value=math.nan if ascending else -math.inf)
    return rows.topk(k, largest=not ascending)


@forward
def _topk_shape(p: Params, dims: Dims) -> Dims:
    chosen = _ranked_dims(dims, p.axis, p.k)
    return dims if p.ret_typ == "mask" else chosen


def _topk_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(p.dtype if p.ret_typ == "indices" else inputs[0])
    for positions in outputs[1:]:
        positions.unify(p.dtype)


@operator(
    "topk",
    shape=_topk_shape,
    dtype=_topk_dtype,
    outputs=lambda p: {"both": 2, "value": ["output0"]}.get(p.ret_typ, 1),
    all_outputs=lambda p: 2 if p.ret_typ in ("both", "value") else 1,
    amp="float32",
    numpy_names=["_npx_topk"],
)
def topk(
    data: Tensor,
    *,
    axis: int | None = -1,
    k: int = 1,
    ret_typ: Literal["both", "indices", "mask", "value"] = "indices",
    is_ascend: bool = False,
    dtype: PositionType = torch.float32,
) -> Tensor | tuple[Tensor, Tensor]:
    """The `k` largest elements along `axis`, their positions, both, or a mask of them.

    `is_ascend` chooses the smallest instead, and a `k` below 1 chooses all.
    """
    rows, axis = (data.reshape(-1), 0) if axis is None else (data.transpose(axis, -1), axis)
    values, positions = leading_elements(rows, k if k > 0 else rows.shape[-1], is_ascend)
    if ret_typ == "value":
        return values.transpose(axis, -1)
    if ret_typ == "mask":
        mask = torch.zeros_like(rows).scatter_(-1, positions, 1)
        return mask.transpose(axis, -1).reshape(data.shape)
    positions = positions.transpose(axis, -1).to(dtype)
    return positions if ret_typ == "indices" else (values.transpose(axis, -1), positions)


def _histogram_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    counts, edges = outputs
    if (p.bin_cnt is None) != (p.range is None):
        raise ValueError("bin_cnt and range must be given together")
    if p.range is not None and (len(p.range) != 2 or p.range[0] > p.range[1]):
        raise ValueError(f"range must be a lower and an upper end, not {p.range}")
    edges.unify(inputs[1] if p.bin_cnt is None else (p.bin_cnt + 1,))
    edges.unify((Dim(),))
    if edges.dims[0] < 2:
        raise ValueError("there must be at least one bin")
    counts.unify((edges.dims[0] - 1,))


def _histogram_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    outputs[0].unify(torch.int64)
    for cell in inputs:
        cell.unify(outputs[1])


@operator(
    "_histogram",
    shape=_histogram_shape,
    dtype=_histogram_dtype,
    inputs=lambda p: ("data", "bins") if p.bin_cnt is None else ("data",),
    outputs=2,
    numpy_names=["_npi_histogram"],
)
def histogram(
    data: Tensor, bins: Tensor | None = None, *, bin_cnt: int | None = None, range: Interval = None
) -> tuple[Tensor, Tensor]:
    """The number of elements in each bin, and the bins' edges. The last bin holds its upper edge.

    The edges are `bins`, or cut `range` into `bin_cnt` equal parts.
    """
    if bins is None:
        assert bin_cnt is not None and range is not None
        low, high = range if range[0] < range[1] else (range[0] - 0.5, range[1] + 0.5)
        steps = torch.arange(bin_cnt + 1, dtype=torch.float64, device=data.device)
        bins = (high * steps + low * (bin_cnt - steps)) / bin_cnt
    edges = bins.detach().to(data.dtype)
    # Integers are counted against the true edges, which their own dtype cannot hold.
    bounds = edges if data.is_floating_point() else bins
    values = data.detach().reshape(-1).to(bounds.dtype)
    inside = (values >= bounds[0]) & (values <= bounds[-1])
    slots = torch.bucketize(values, bounds[1:-1], right=True)
    return slots.new_zeros(len(edges) - 1).index_add_(0, slots, inside.long()), edges

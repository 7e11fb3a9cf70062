"""Type promotion, broadcasting and the other rules that the NumPy operators share."""

from __future__ import annotations

import math
from collections.abc import Callable

import torch
from torch import Tensor

from ..framework.cells import Dims, ShapeCell, Size, known, unify
from ..framework.rules import Params, TypeRule, Types, forward
from ..tensor.axes import normalize_axis
from ..tensor.binary import broadcast_shape


def common_dtype(first: torch.dtype, second: torch.dtype) -> torch.dtype:
    """The dtype in which two arrays are combined. Any float outranks any integer."""
    dtype = torch.promote_types(first, second)
    return torch.int32 if dtype is torch.int16 else dtype


def promoted(lhs: Tensor, rhs: Tensor) -> tuple[Tensor, Tensor]:
    """Both in their common dtype. PyTorch alone would give less say to one with no axes."""
    if lhs.dtype is rhs.dtype:
        return lhs, rhs
    dtype = common_dtype(lhs.dtype, rhs.dtype)
    return lhs.to(dtype), rhs.to(dtype)


def float_dtype(dtype: torch.dtype) -> torch.dtype:
    """`dtype` if it is a float, else float32."""
    return dtype if dtype.is_floating_point else torch.float32


def precise_dtype(dtype: torch.dtype) -> torch.dtype:
    """float64 for float64, else float32."""
    return torch.float64 if dtype is torch.float64 else torch.float32


def derived_dtype(formula: Callable[..., torch.dtype]) -> TypeRule:
    """A rule from `formula(p, *input_dtypes)`. An input of unknown dtype follows the others."""

    def rule(inputs: Types, outputs: Types, p: Params) -> None:
        given = next((cell for cell in inputs if cell.complete), inputs[0]).dtype
        for cell in inputs:
            if not cell.complete:
                cell.unify(given)
        for output in outputs:
            output.unify(formula(p, *(cell.dtype for cell in inputs)))

    return rule


def broadcast_dims(*shapes: Dims) -> Dims:
    """The shape to which all of `shapes` broadcast."""
    dims: Dims = ()
    for shape in shapes:
        result = ShapeCell()
        broadcast_shape([ShapeCell(dims), ShapeCell(tuple(shape))], [result], None)
        dims = result.dims
    return dims


all_broadcast = forward(lambda p, *shapes: broadcast_dims(*shapes))


def check_stretch(dims: Dims, target: Dims) -> Dims:
    """`target`, provided that `dims` can be broadcast to it."""
    pairs = zip(dims[::-1], target[::-1], strict=False)
    if len(dims) > len(target) or any(known(n, m) and n not in (1, m) for n, m in pairs):
        raise ValueError(f"shape {dims} cannot be broadcast to {target}")
    return target


def match_sizes(first: Size, second: Size) -> None:
    """Require two axes that are multiplied together to have one size."""
    if not unify(first, second):
        raise ValueError(f"an axis of size {first} is paired with one of size {second}")


def dims_along(dims: Dims, axis: int | None) -> tuple[Dims, int]:
    """`dims` and `axis` counted from the front. With no axis, the array is taken as flat."""
    if axis is None:
        return (math.prod(dims),), 0
    return dims, normalize_axis(axis, len(dims))


def data_along(data: Tensor, axis: int | None) -> tuple[Tensor, int]:
    """`dims_along`, for a tensor."""
    return (data.reshape(-1), 0) if axis is None else (data, axis % data.ndim)

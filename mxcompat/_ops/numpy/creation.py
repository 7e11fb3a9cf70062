"""Operators that make new arrays."""

from __future__ import annotations

import math
from typing import Annotated, Any

import torch
from torch import Tensor

from ..framework.cells import Dims, unify
from ..framework.params import AnyType, Declared, Device, Double, Long, NumberType, Shape
from ..framework.registry import operator
from ..framework.rules import Params, all_alike, forward, output_dtype
from ..tensor.conversion import convert
from ..tensor.creation import SHAPED, arange, linspace, ones, ones_on_diagonal, zeros
from ..tensor.scalars import representable

Count = Annotated[int | None, Declared(", optional, default=None")]

operator("_npi_zeros", **SHAPED)(zeros)
operator("_npi_ones", **SHAPED)(ones)


def _made(formula: Any) -> dict[str, Any]:
    """The rules of an operator without inputs. `fill` has them checked on each first call."""
    return {"shape": forward(formula), "dtype": output_dtype(), "fill": lambda *_: {}}


@operator("_npi_full_like", shape=all_alike, dtype=output_dtype())
def np_full_like(
    a: Tensor, *, fill_value: Double, ctx: Device = None, dtype: AnyType | None = None
) -> Tensor:
    """An array of the shape of `a` in which every element is `fill_value`."""
    dtype = dtype or a.dtype
    return a.new_full(a.shape, representable(fill_value, dtype), dtype=dtype)


def range_length(start: float, stop: float | None, step: float) -> int:
    """The number of values in a range, which may be 0. A lone `start` is the stop."""
    if step == 0:
        raise ValueError("step must not be 0")
    return max(math.ceil((start if stop is None else stop - start) / step), 0)


def _arange_dims(p: Params) -> Dims:
    if p.repeat != 1 or p.infer_range:
        raise ValueError("it takes no repeat or infer_range")
    return (range_length(p.start, p.stop, p.step),)


@operator("_npi_arange", **_made(_arange_dims))
def np_arange(
    *,
    start: Double,
    stop: Double | None = None,
    step: Double = 1,
    repeat: int = 1,
    infer_range: bool = False,
    ctx: Device = None,
    dtype: NumberType = torch.float32,
) -> Tensor:
    """Values from `start` up to `stop`. There may be none."""
    if not range_length(start, stop, step):
        return torch.zeros(0, dtype=dtype, device=ctx)
    return arange(start=start, stop=stop, step=step, ctx=ctx, dtype=dtype)


@operator("_npi_logspace", **_made(lambda p: (p.num,)))
def np_logspace(
    *,
    start: Double,
    stop: Double,
    num: int,
    endpoint: bool = True,
    base: Double = 10,
    ctx: Device = None,
    dtype: NumberType = torch.float32,
) -> Tensor:
    """`base` to `num` evenly spaced powers from `start` to `stop`."""
    wide = torch.float64
    powers = linspace(start=start, stop=stop, num=num, endpoint=endpoint, ctx=ctx, dtype=wide)
    return convert(base**powers, dtype)


@operator("_npi_eye", **_made(lambda p: (p.N, p.N if p.M is None else p.M)))
def np_eye(
    *, N: Long, M: Count = None, k: Long = 0, ctx: Device = None, dtype: NumberType = torch.float32
) -> Tensor:
    """An N by M matrix (square by default) with ones on diagonal `k`."""
    return ones_on_diagonal(N, N if M is None else M, k, dtype, ctx)


@operator("_npi_identity", **_made(lambda p: p.shape))
def np_identity(*, shape: Shape = (), ctx: Device = None, dtype: AnyType = torch.float32) -> Tensor:
    """A matrix with ones on its diagonal."""
    rows, columns = shape
    return np_eye(N=rows, M=columns, ctx=ctx, dtype=dtype)


@operator("_npi_indices", **_made(lambda p: (len(p.dimensions), *p.dimensions)))
def np_indices(*, dimensions: Shape, dtype: NumberType = torch.int32, ctx: Device = None) -> Tensor:
    """For each axis of a grid, the position of every element along that axis."""
    if not dimensions:
        return torch.zeros(0, dtype=dtype, device=ctx)
    steps = [torch.arange(size, device=ctx).to(dtype) for size in dimensions]
    return torch.stack(torch.meshgrid(steps, indexing="ij"))


@forward
def _diagonal_indices_shape(p: Params, dims: Dims) -> Dims:
    if len(dims) < 2 or not all(unify(dims[0], size) for size in dims):
        raise ValueError("data needs two or more axes, all of one size")
    return len(dims), dims[0]


@operator("_npi_diag_indices_from", shape=_diagonal_indices_shape, dtype=output_dtype(torch.int64))
def np_diag_indices_from(data: Tensor) -> Tensor:
    """The coordinates of the main diagonal, with a row for each axis."""
    return torch.arange(data.shape[0], device=data.device).expand(data.ndim, -1)


def _window_dims(p: Params) -> Dims:
    if p.M is None:
        raise ValueError("the length M is missing")
    return (max(p.M, 0),)


def cosine_window(function: Any, length: Any, device: Any, dtype: torch.dtype) -> Tensor:
    """The symmetric form of one of PyTorch's windows."""
    return function(max(length, 0), periodic=False, dtype=torch.float64, device=device).to(dtype)


@operator("_npi_hanning", **_made(_window_dims))
def np_hanning(*, M: Count = None, ctx: Device = None, dtype: NumberType = torch.float32) -> Tensor:
    """The Hann window of `M` points."""
    return cosine_window(torch.hann_window, M, ctx, dtype)


@operator("_npi_hamming", **_made(_window_dims))
def np_hamming(*, M: Count = None, ctx: Device = None, dtype: NumberType = torch.float32) -> Tensor:
    """The Hamming window of `M` points."""
    return cosine_window(torch.hamming_window, M, ctx, dtype)


@operator("_npi_blackman", **_made(_window_dims))
def np_blackman(
    *, M: Count = None, ctx: Device = None, dtype: NumberType = torch.float32
) -> Tensor:
    """The Blackman window of `M` points."""
    return cosine_window(torch.blackman_window, M, ctx, dtype)

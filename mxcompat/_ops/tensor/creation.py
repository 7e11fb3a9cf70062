"""Operators that make new arrays."""

from __future__ import annotations

import math
from typing import Annotated, Any

import torch
from torch import Tensor

from ..._core.dtypes import BY_FLAG, BY_NAME
from ..exporting import capturing
from ..framework.cells import Dims, unknown
from ..framework.params import (
    AnyType,
    Declared,
    Device,
    Double,
    Kind,
    Long,
    NumberType,
    OpenShape,
    Shape,
    dtypes,
)
from ..framework.registry import operator
from ..framework.rules import (
    Params,
    Shapes,
    Types,
    all_alike,
    fill_shape_and_dtype,
    forward,
    output_dtype,
    shape_parameter,
)
from ..sparse import traits as sparse
from .conversion import convert
from .scalars import representable


def _parse_flag(text: str) -> torch.dtype | None:
    return None if text == "-1" else BY_NAME.get(text) or BY_FLAG[int(text)]


#: A dtype that is given by its number; -1 leaves it to inference.
TypeFlag = Annotated[torch.dtype | None, Kind("int", _parse_flag, lambda _: "'-1'")]
EyeType = Annotated[torch.dtype, dtypes("float16 float32 float64 int32 int64 int8 uint8")]

SHAPED = {"shape": shape_parameter, "dtype": output_dtype(), "fill": fill_shape_and_dtype}


@operator("_zeros", sparse=sparse.ZEROS, **SHAPED)
def zeros(*, shape: Shape = (), ctx: Device = None, dtype: AnyType = torch.float32) -> Tensor:
    """An array of zeros."""
    return torch.zeros(shape, dtype=dtype, device=ctx)


@operator("_ones", **SHAPED)
def ones(*, shape: Shape = (), ctx: Device = None, dtype: AnyType = torch.float32) -> Tensor:
    """An array of ones."""
    return torch.ones(shape, dtype=dtype, device=ctx)


@operator("_full", numpy_names=["_npi_full"], **SHAPED)
def full(
    *, shape: OpenShape = None, ctx: Device = None, dtype: AnyType = torch.float32, value: Double
) -> Tensor:
    """An array in which every element is `value`."""
    return torch.full(shape or (), representable(value, dtype), dtype=dtype, device=ctx)


@operator("zeros_like", "_sparse_zeros_like", shape=all_alike, sparse=sparse.ZEROS_LIKE)
def zeros_like(data: Tensor) -> Tensor:
    """Zeros with the shape and dtype of `data`."""
    return torch.zeros_like(data)


@operator("ones_like", shape=all_alike)
def ones_like(data: Tensor) -> Tensor:
    """Ones with the shape and dtype of `data`."""
    return torch.ones_like(data)


def _optional_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if p.dtype is not None:
        outputs[0].unify(p.dtype)


@operator(
    "_zeros_without_dtype", shape=shape_parameter, dtype=_optional_dtype, fill=fill_shape_and_dtype
)
def zeros_without_dtype(
    *, shape: OpenShape = None, ctx: Device = None, dtype: TypeFlag = None
) -> Tensor:
    """An array of zeros, whose dtype a graph may infer."""
    return torch.zeros(shape or (), dtype=dtype or torch.float32, device=ctx)


@operator("_set_value", shape=shape_parameter, dtype=_optional_dtype, fill=fill_shape_and_dtype)
def set_value(
    *,
    src: Annotated[float, Declared("real_t")],
    shape: Annotated[OpenShape, Declared(None)] = None,
    ctx: Annotated[Device, Declared(None)] = None,
    dtype: Annotated[TypeFlag, Declared(None)] = None,
) -> Tensor:
    """Set every element of `out` to `src`."""
    if shape is None or dtype is None:
        raise ValueError("the array to fill must be given as out")
    return full(shape=shape, ctx=ctx, dtype=dtype, value=src)


def range_span(start: float, stop: float | None, step: float) -> tuple[float, int]:
    """The first value of a range and the number of its values. A lone `start` is the stop."""
    start, stop = (0, start) if stop is None else (start, stop)
    if step == 0 or (stop - start) / step <= 0:
        raise ValueError(f"steps of {step} do not lead from {start} to {stop}")
    return start, math.ceil((stop - start) / step)


def _arange_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.repeat < 1:
        raise ValueError(f"repeat must be positive, not {p.repeat}")
    if p.infer_range and p.stop is None:
        outputs[0].unify(unknown(1))
    else:
        outputs[0].unify((range_span(p.start, p.stop, p.step)[1] * p.repeat,))


def _fill_range(p: Params, shape: tuple[int, ...], dtype: torch.dtype) -> dict[str, Any]:
    if not p.infer_range or p.stop is not None:
        return {}
    if shape[0] % p.repeat:
        raise ValueError(f"{shape[0]} values cannot be made of runs of {p.repeat}")
    # Half a step short, so that rounding cannot add a value.
    return {"stop": p.start + p.step * (shape[0] // p.repeat - 0.5)}


@operator("_arange", shape=_arange_shape, dtype=output_dtype(), fill=_fill_range)
def arange(
    *,
    start: Double,
    stop: Double | None = None,
    step: Double = 1,
    repeat: int = 1,
    infer_range: bool = False,
    ctx: Device = None,
    dtype: NumberType = torch.float32,
) -> Tensor:
    """Values from `start` up to `stop`, each `repeat` times.

    With `infer_range` and no `stop`, a graph finds the length from how the result is used.
    """
    if infer_range and stop is None:
        raise ValueError("infer_range found no length for the range")
    start, count = range_span(start, stop, step)
    values = torch.arange(count, device=ctx).to(dtype)
    if (start, step) != (0, 1):
        values = values * representable(step, dtype) + representable(start, dtype)
    return values.repeat_interleave(repeat) if repeat > 1 else values


@forward
def _linspace_shape(p: Params) -> Dims:
    if p.stop is None or (p.step, p.repeat, p.infer_range) != (1, 1, False):
        raise ValueError("it takes start, stop and num, and no step, repeat or infer_range")
    return (p.num,)


@operator(
    "_linspace",
    shape=_linspace_shape,
    dtype=output_dtype(),
    fill=lambda *_: {},
    numpy_names=["_npi_linspace"],
)
def linspace(
    *,
    start: Double,
    stop: Double | None = None,
    step: Double = 1,
    repeat: int = 1,
    infer_range: bool = False,
    ctx: Device = None,
    dtype: NumberType = torch.float32,
    num: Annotated[int, Declared(None)],
    endpoint: Annotated[bool, Declared(None)] = True,
) -> Tensor:
    """`num` evenly spaced values from `start` to `stop`, which `endpoint` includes.

    MXNet lists `step`, `repeat` and `infer_range` for this operator, but refuses them.
    """
    assert stop is not None
    spacing = (stop - start) / max(num - endpoint, 1)
    return convert(torch.arange(num, dtype=torch.float64, device=ctx) * spacing + start, dtype)


def ones_on_diagonal(rows: int, columns: int, k: int, dtype: torch.dtype, ctx: Device) -> Tensor:
    """A matrix of zeros, but for diagonal `k`."""
    row, column = (torch.arange(size, device=ctx) for size in (rows, columns))
    return (row[:, None] + k == column).to(dtype)


@operator(
    "_eye", shape=forward(lambda p: (p.N, p.M or p.N)), dtype=output_dtype(), fill=lambda *_: {}
)
def eye(
    *, N: Long, M: Long = 0, k: Long = 0, ctx: Device = None, dtype: EyeType = torch.float32
) -> Tensor:
    """An N by M matrix (square if M is 0) with ones on diagonal `k`."""
    return ones_on_diagonal(N, M or N, k, dtype, ctx)


@operator(
    "shape_array",
    shape=forward(lambda p, dims: (len(dims),)),
    dtype=output_dtype(torch.int64),
    numpy_names=["_npx_shape_array"],
)
def shape_array(data: Tensor) -> Tensor:
    """The shape of `data`, as a vector."""
    if capturing() and data.ndim:
        return torch.cat([data.new_full((1,), size, dtype=torch.int64) for size in data.shape])
    return torch.tensor(data.shape, dtype=torch.int64, device=data.device)


@operator(
    "size_array",
    shape=lambda inputs, outputs, p: outputs[0].unify((1,)),
    dtype=output_dtype(torch.int64),
)
def size_array(data: Tensor) -> Tensor:
    """The number of elements in `data`."""
    return torch.full((1,), data.numel(), dtype=torch.int64, device=data.device)

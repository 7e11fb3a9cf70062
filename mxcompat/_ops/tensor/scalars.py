"""Arithmetic between an array and a number. The number is cast to the array's dtype first.

Booleans are computed as int64. With `is_int` off, booleans and integers are computed as float64.
"""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor

from ..framework.params import Double
from ..framework.registry import operator
from ..framework.rules import Params, Types, all_alike
from ..sparse import traits as sparse
from .binary import divide, hypot, modulo, power


def representable(number: float, dtype: torch.dtype) -> float:
    """`number` as C casts it to `dtype`: integers truncate, then wrap around."""
    if dtype.is_floating_point:
        too_large = abs(number) > 65504 and abs(number) > torch.finfo(dtype).max
        return math.copysign(math.inf, number) if too_large else number
    if dtype is torch.bool:
        return bool(number)
    limits = torch.iinfo(dtype)
    whole = int(number) if math.isfinite(number) else limits.min
    if limits.bits >= 32 and isinstance(number, float) and not limits.min <= whole <= limits.max:
        return limits.min
    return (whole - limits.min) % (1 << limits.bits) + limits.min


def constant(number: float, like: Tensor) -> Tensor:
    """`number` as a tensor with no axes, with the dtype and device of `like`."""
    return like.new_full((), representable(number, like.dtype))


def scalar_result_dtype(dtype: torch.dtype, is_int: bool) -> torch.dtype:
    """The dtype in which an array of `dtype` is combined with a number."""
    if dtype.is_floating_point:
        return dtype
    if not is_int:
        return torch.float64
    return torch.int64 if dtype is torch.bool else dtype


def scalar_operands(data: Tensor, scalar: float, is_int: bool) -> tuple[Tensor, float]:
    """`data` and `scalar`, each in the dtype of their result."""
    if not data.is_floating_point():
        data = data.to(scalar_result_dtype(data.dtype, is_int))
    elif -65504 <= scalar <= 65504:
        return data, scalar
    return data, representable(scalar, data.dtype)


def _scalar_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if not inputs[0].complete:
        inputs[0].unify(outputs[0].dtype)
    outputs[0].unify(scalar_result_dtype(inputs[0].dtype, p.is_int))


SCALAR: dict[str, Any] = {
    "shape": all_alike,
    "dtype": _scalar_dtype,
    "any_dtype": True,
    "allocates": True,
}


@operator("_plus_scalar", "_PlusScalar", sparse=sparse.SHIFT, **SCALAR)
def plus_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data + scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return data + scalar


@operator("_minus_scalar", "_MinusScalar", sparse=sparse.SHIFT, **SCALAR)
def minus_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data - scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return data - scalar


@operator("_rminus_scalar", "_RMinusScalar", **SCALAR)
def rminus_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar - data`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return scalar - data


@operator("_mul_scalar", "_MulScalar", sparse=sparse.LINEAR, **SCALAR)
def mul_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data * scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return data * scalar


@operator("_div_scalar", "_DivScalar", sparse=sparse.LINEAR, **SCALAR)
def div_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data / scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return data / scalar if data.is_floating_point() else divide(data, constant(scalar, data))


@operator("_rdiv_scalar", "_RDivScalar", amp="float32", **SCALAR)
def rdiv_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar / data`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return divide(constant(scalar, data), data)


@operator("_mod_scalar", "_ModScalar", differentiable="floats", **SCALAR)
def mod_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data % scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return modulo(data, constant(scalar, data))


@operator("_rmod_scalar", "_RModScalar", differentiable="floats", **SCALAR)
def rmod_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar % data`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return modulo(constant(scalar, data), data)


@operator("_power_scalar", "_PowerScalar", amp="float32", **SCALAR)
def power_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data ** scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    if abs(scalar) == 0.5:  # PyTorch takes a square root, which unlike C's `pow` is NaN at -inf.
        data = data.masked_fill(data == -math.inf, math.inf)
    return data**scalar if data.is_floating_point() else power(data, constant(scalar, data))


@operator("_rpower_scalar", "_RPowerScalar", amp="float32", **SCALAR)
def rpower_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar ** data`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return power(constant(scalar, data), data)


def bounded(data: Tensor, low: float | None = None, high: float | None = None) -> Tensor:
    """`clamp`, with a gradient at the bounds themselves, where PyTorch 2.14 has none."""
    clamped = data.detach().clamp(low, high)
    return torch.where(clamped == data, data, clamped) if data.requires_grad else clamped


@operator("_maximum_scalar", "_MaximumScalar", numpy_names=["_npi_maximum_scalar"], **SCALAR)
def maximum_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The larger of `data` and `scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return bounded(data, low=scalar)


@operator("_minimum_scalar", "_MinimumScalar", numpy_names=["_npi_minimum_scalar"], **SCALAR)
def minimum_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The smaller of `data` and `scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return bounded(data, high=scalar)


@operator(
    "_hypot_scalar", "_HypotScalar", amp="float32", numpy_names=["_npi_hypot_scalar"], **SCALAR
)
def hypot_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The square root of `data ** 2 + scalar ** 2`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return hypot(data, constant(scalar, data))


@operator(
    "_equal_scalar", "_EqualScalar", sparse=sparse.keeps_zero_if(lambda p: p.scalar != 0), **SCALAR
)
def equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data == scalar`, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return (data == scalar).to(data.dtype)


@operator(
    "_not_equal_scalar",
    "_NotEqualScalar",
    sparse=sparse.keeps_zero_if(lambda p: p.scalar == 0),
    **SCALAR,
)
def not_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data != scalar`, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return (data != scalar).to(data.dtype)


@operator(
    "_greater_scalar",
    "_GreaterScalar",
    sparse=sparse.keeps_zero_if(lambda p: p.scalar >= 0),
    **SCALAR,
)
def greater_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data > scalar`, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return (data > scalar).to(data.dtype)


@operator(
    "_greater_equal_scalar",
    "_GreaterEqualScalar",
    sparse=sparse.keeps_zero_if(lambda p: p.scalar > 0),
    **SCALAR,
)
def greater_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data >= scalar`, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return (data >= scalar).to(data.dtype)


@operator(
    "_lesser_scalar",
    "_LesserScalar",
    sparse=sparse.keeps_zero_if(lambda p: p.scalar <= 0),
    **SCALAR,
)
def lesser_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data < scalar`, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return (data < scalar).to(data.dtype)


@operator(
    "_lesser_equal_scalar",
    "_LesserEqualScalar",
    sparse=sparse.keeps_zero_if(lambda p: p.scalar < 0),
    **SCALAR,
)
def lesser_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data <= scalar`, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return (data <= scalar).to(data.dtype)


@operator("_logical_and_scalar", "_LogicalAndScalar", **SCALAR)
def logical_and_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where, of `data` and `scalar`, both are non-zero, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return torch.logical_and(data, constant(scalar, data)).to(data.dtype)


@operator("_logical_or_scalar", "_LogicalOrScalar", **SCALAR)
def logical_or_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where, of `data` and `scalar`, either is non-zero, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return torch.logical_or(data, constant(scalar, data)).to(data.dtype)


@operator("_logical_xor_scalar", "_LogicalXorScalar", **SCALAR)
def logical_xor_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where, of `data` and `scalar`, exactly one is non-zero, else 0."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return torch.logical_xor(data, constant(scalar, data)).to(data.dtype)

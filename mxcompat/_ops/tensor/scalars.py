"""Arithmetic between an array and a number. The number is cast to the array's dtype first."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ..framework.params import Double
from ..framework.registry import operator
from ..framework.rules import all_alike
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


@operator("_plus_scalar", "_PlusScalar", shape=all_alike)
def plus_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data + scalar`."""
    return data + representable(scalar, data.dtype)


@operator("_minus_scalar", "_MinusScalar", shape=all_alike)
def minus_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data - scalar`."""
    return data - representable(scalar, data.dtype)


@operator("_rminus_scalar", "_RMinusScalar", shape=all_alike)
def rminus_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar - data`."""
    return representable(scalar, data.dtype) - data


@operator("_mul_scalar", "_MulScalar", shape=all_alike)
def mul_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data * scalar`."""
    return data * representable(scalar, data.dtype)


@operator("_div_scalar", "_DivScalar", shape=all_alike)
def div_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data / scalar`."""
    return data / scalar if data.is_floating_point() else divide(data, constant(scalar, data))


@operator("_rdiv_scalar", "_RDivScalar", shape=all_alike)
def rdiv_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar / data`."""
    return divide(constant(scalar, data), data)


@operator("_mod_scalar", "_ModScalar", shape=all_alike)
def mod_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data % scalar`."""
    return modulo(data, constant(scalar, data))


@operator("_rmod_scalar", "_RModScalar", shape=all_alike)
def rmod_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar % data`."""
    return modulo(constant(scalar, data), data)


@operator("_power_scalar", "_PowerScalar", shape=all_alike)
def power_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data ** scalar`."""
    return data**scalar if data.is_floating_point() else power(data, constant(scalar, data))


@operator("_rpower_scalar", "_RPowerScalar", shape=all_alike)
def rpower_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar ** data`."""
    return power(constant(scalar, data), data)


@operator("_maximum_scalar", "_MaximumScalar", shape=all_alike)
def maximum_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The larger of `data` and `scalar`."""
    return data.clamp(min=representable(scalar, data.dtype))


@operator("_minimum_scalar", "_MinimumScalar", shape=all_alike)
def minimum_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The smaller of `data` and `scalar`."""
    return data.clamp(max=representable(scalar, data.dtype))


@operator("_hypot_scalar", "_HypotScalar", shape=all_alike)
def hypot_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The square root of `data ** 2 + scalar ** 2`."""
    return hypot(data, constant(scalar, data))


@operator("_equal_scalar", "_EqualScalar", shape=all_alike)
def equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data == scalar`, else 0."""
    return (data == representable(scalar, data.dtype)).to(data.dtype)


@operator("_not_equal_scalar", "_NotEqualScalar", shape=all_alike)
def not_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data != scalar`, else 0."""
    return (data != representable(scalar, data.dtype)).to(data.dtype)


@operator("_greater_scalar", "_GreaterScalar", shape=all_alike)
def greater_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data > scalar`, else 0."""
    return (data > representable(scalar, data.dtype)).to(data.dtype)


@operator("_greater_equal_scalar", "_GreaterEqualScalar", shape=all_alike)
def greater_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data >= scalar`, else 0."""
    return (data >= representable(scalar, data.dtype)).to(data.dtype)


@operator("_lesser_scalar", "_LesserScalar", shape=all_alike)
def lesser_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data < scalar`, else 0."""
    return (data < representable(scalar, data.dtype)).to(data.dtype)


@operator("_lesser_equal_scalar", "_LesserEqualScalar", shape=all_alike)
def lesser_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where `data <= scalar`, else 0."""
    return (data <= representable(scalar, data.dtype)).to(data.dtype)


@operator("_logical_and_scalar", "_LogicalAndScalar", shape=all_alike)
def logical_and_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where, of `data` and `scalar`, both are non-zero, else 0."""
    return torch.logical_and(data, constant(scalar, data)).to(data.dtype)


@operator("_logical_or_scalar", "_LogicalOrScalar", shape=all_alike)
def logical_or_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where, of `data` and `scalar`, either is non-zero, else 0."""
    return torch.logical_or(data, constant(scalar, data)).to(data.dtype)


@operator("_logical_xor_scalar", "_LogicalXorScalar", shape=all_alike)
def logical_xor_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """1 where, of `data` and `scalar`, exactly one is non-zero, else 0."""
    return torch.logical_xor(data, constant(scalar, data)).to(data.dtype)

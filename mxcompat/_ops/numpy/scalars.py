"""Arithmetic and comparison between an array and a number, under the classic rules for dtypes."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.params import Double
from ..framework.registry import operator
from ..framework.rules import Params, Types, all_alike, output_dtype
from ..tensor import scalars
from ..tensor.scalars import SCALAR, constant, scalar_operands
from .binary import np_arctan2, np_copysign, np_ldexp
from .common import derived_dtype, float_dtype
from .unary import integers_alike

for _name, _function in {
    "add": scalars.plus_scalar,
    "subtract": scalars.minus_scalar,
    "rsubtract": scalars.rminus_scalar,
    "multiply": scalars.mul_scalar,
    "mod": scalars.mod_scalar,
    "rmod": scalars.rmod_scalar,
    "power": scalars.power_scalar,
    "rpower": scalars.rpower_scalar,
}.items():
    _gradient = "floats" if "mod" in _name else True
    operator(f"_npi_{_name}_scalar", differentiable=_gradient, **SCALAR)(_function)


def _integral_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if p.scalar % 1:
        raise ValueError(f"it needs a whole number, not {p.scalar}")
    integers_alike(inputs, outputs, p)


_DIVIDING = SCALAR | {"dtype": derived_dtype(lambda p, dtype: float_dtype(dtype))}
_COMPARING = SCALAR | {"dtype": output_dtype(torch.bool)}
_INTEGRAL = {"shape": all_alike, "dtype": _integral_dtype}


@operator("_npi_true_divide_scalar", **_DIVIDING)
def np_true_divide_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data / scalar`, in float32 for integers."""
    return data.to(float_dtype(data.dtype)) / scalar


@operator("_npi_rtrue_divide_scalar", **_DIVIDING)
def np_rtrue_divide_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar / data`, in float32 for integers."""
    data = data.to(float_dtype(data.dtype))
    return constant(scalar, data) / data


@operator("_npi_copysign_scalar", **SCALAR)
def np_copysign_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The size of `data` with the sign of `scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return np_copysign(data, constant(scalar, data))


@operator("_npi_rcopysign_scalar", **SCALAR)
def np_rcopysign_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The size of `scalar` with the sign of `data`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return np_copysign(constant(scalar, data), data)


@operator("_npi_arctan2_scalar", **SCALAR)
def np_arctan2_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The angle of the point (`scalar`, `data`)."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return np_arctan2(data, constant(scalar, data))


@operator("_npi_rarctan2_scalar", **SCALAR)
def np_rarctan2_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The angle of the point (`data`, `scalar`)."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return np_arctan2(constant(scalar, data), data)


@operator("_npi_ldexp_scalar", **SCALAR)
def np_ldexp_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data * 2 ** scalar`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return np_ldexp(data, constant(scalar, data))


@operator("_npi_rldexp_scalar", **SCALAR)
def np_rldexp_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`scalar * 2 ** data`."""
    data, scalar = scalar_operands(data, scalar, is_int)
    return np_ldexp(constant(scalar, data), data)


@operator("_npi_lcm_scalar", differentiable=False, **_INTEGRAL)
def np_lcm_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """The least common multiple of `data` and `scalar`."""
    return torch.lcm(data, constant(scalar, data))


@operator("_npi_bitwise_and_scalar", differentiable=False, **_INTEGRAL)
def np_bitwise_and_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data & scalar`."""
    return data & constant(scalar, data)


@operator("_npi_bitwise_or_scalar", differentiable=False, **_INTEGRAL)
def np_bitwise_or_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data | scalar`."""
    return data | constant(scalar, data)


@operator("_npi_bitwise_xor_scalar", differentiable=False, **_INTEGRAL)
def np_bitwise_xor_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data ^ scalar`."""
    return data ^ constant(scalar, data)


def comparable(data: Tensor, scalar: float) -> tuple[Tensor, float]:
    """`data` and `scalar` such that neither a fraction nor a large number is cut short."""
    if data.is_floating_point():
        return data, scalar
    if scalar % 1 == 0 and abs(scalar) < 2**63:
        return data.long(), int(scalar)
    return data.double(), scalar


@operator("_npi_equal_scalar", **_COMPARING)
def np_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """Whether `data == scalar`."""
    return torch.eq(*comparable(data, scalar))


@operator("_npi_not_equal_scalar", **_COMPARING)
def np_not_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """Whether `data != scalar`."""
    return torch.ne(*comparable(data, scalar))


@operator("_npi_greater_scalar", **_COMPARING)
def np_greater_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """Whether `data > scalar`."""
    return torch.gt(*comparable(data, scalar))


@operator("_npi_greater_equal_scalar", **_COMPARING)
def np_greater_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """Whether `data >= scalar`."""
    return torch.ge(*comparable(data, scalar))


@operator("_npi_less_scalar", **_COMPARING)
def np_less_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """Whether `data < scalar`."""
    return torch.lt(*comparable(data, scalar))


@operator("_npi_less_equal_scalar", **_COMPARING)
def np_less_equal_scalar(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """Whether `data <= scalar`."""
    return torch.le(*comparable(data, scalar))

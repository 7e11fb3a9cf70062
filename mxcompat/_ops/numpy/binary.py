"""Arithmetic and comparison between two arrays, which broadcast and may differ in dtype."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.registry import operator
from ..tensor.binary import broadcast_shape, hypot, modulo, power
from .common import common_dtype, derived_dtype, float_dtype, promoted
from .unary import integers_alike

_MIXED = {"shape": broadcast_shape, "dtype": derived_dtype(lambda p, *pair: common_dtype(*pair))}
_COMPARING = {"shape": broadcast_shape, "dtype": derived_dtype(lambda p, *pair: torch.bool)}
_INTEGRAL = {"shape": broadcast_shape, "dtype": integers_alike}
_DIVIDING = {
    "shape": broadcast_shape,
    "dtype": derived_dtype(lambda p, *pair: float_dtype(common_dtype(*pair))),
}


@operator("_npi_add", **_MIXED)
def np_add(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The sum. Between booleans it is their logical or."""
    return torch.add(*promoted(lhs, rhs))


@operator("_npi_subtract", **_MIXED)
def np_subtract(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The difference."""
    return torch.sub(*promoted(lhs, rhs))


@operator("_npi_multiply", **_MIXED)
def np_multiply(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The product."""
    return torch.mul(*promoted(lhs, rhs))


@operator("_npi_true_divide", **_DIVIDING)
def np_true_divide(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The quotient. Between integers it is float32."""
    lhs, rhs = promoted(lhs, rhs)
    return lhs / rhs if lhs.is_floating_point() else lhs.float() / rhs.float()


@operator("_npi_mod", differentiable="floats", **_MIXED)
def np_mod(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The remainder, with the sign of `rhs`; 0 where `rhs` is 0."""
    return modulo(*promoted(lhs, rhs))


@operator("_npi_power", **_MIXED)
def np_power(lhs: Tensor, rhs: Tensor) -> Tensor:
    """`lhs` to the power of `rhs`."""
    return power(*promoted(lhs, rhs))


@operator("_npi_copysign", shape=broadcast_shape)
def np_copysign(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The size of `lhs` with the sign of `rhs`. Both zeros count as positive."""
    return torch.where((lhs < 0) == (rhs < 0), lhs, -lhs)


@operator("_npi_arctan2", shape=broadcast_shape)
def np_arctan2(x1: Tensor, x2: Tensor) -> Tensor:
    """The angle of the point (`x2`, `x1`), in radians."""
    return torch.atan2(x1, x2).to(x1.dtype)


@operator("_npi_hypot", shape=broadcast_shape)
def np_hypot(x1: Tensor, x2: Tensor) -> Tensor:
    """The square root of the sum of the squares."""
    return hypot(x1, x2)


@operator("_npi_ldexp", shape=broadcast_shape)
def np_ldexp(lhs: Tensor, rhs: Tensor) -> Tensor:
    """`lhs * 2 ** rhs`."""
    return (lhs * torch.exp2(rhs if rhs.is_floating_point() else rhs.double())).to(lhs.dtype)


@operator("_npi_lcm", differentiable=False, **_INTEGRAL)
def np_lcm(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The least common multiple."""
    return torch.lcm(lhs, rhs)


@operator("_npi_bitwise_and", differentiable=False, **_INTEGRAL)
def np_bitwise_and(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The bits that are set in both."""
    return lhs & rhs


@operator("_npi_bitwise_or", differentiable=False, **_INTEGRAL)
def np_bitwise_or(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The bits that are set in either."""
    return lhs | rhs


@operator("_npi_bitwise_xor", differentiable=False, **_INTEGRAL)
def np_bitwise_xor(lhs: Tensor, rhs: Tensor) -> Tensor:
    """The bits that are set in exactly one."""
    return lhs ^ rhs


@operator("_npi_equal", **_COMPARING)
def np_equal(lhs: Tensor, rhs: Tensor) -> Tensor:
    """Whether `lhs == rhs`."""
    return torch.eq(*promoted(lhs, rhs))


@operator("_npi_not_equal", **_COMPARING)
def np_not_equal(lhs: Tensor, rhs: Tensor) -> Tensor:
    """Whether `lhs != rhs`."""
    return torch.ne(*promoted(lhs, rhs))


@operator("_npi_greater", **_COMPARING)
def np_greater(lhs: Tensor, rhs: Tensor) -> Tensor:
    """Whether `lhs > rhs`."""
    return torch.gt(*promoted(lhs, rhs))


@operator("_npi_greater_equal", **_COMPARING)
def np_greater_equal(lhs: Tensor, rhs: Tensor) -> Tensor:
    """Whether `lhs >= rhs`."""
    return torch.ge(*promoted(lhs, rhs))


@operator("_npi_less", **_COMPARING)
def np_less(lhs: Tensor, rhs: Tensor) -> Tensor:
    """Whether `lhs < rhs`."""
    return torch.lt(*promoted(lhs, rhs))


@operator("_npi_less_equal", **_COMPARING)
def np_less_equal(lhs: Tensor, rhs: Tensor) -> Tensor:
    """Whether `lhs <= rhs`."""
    return torch.le(*promoted(lhs, rhs))

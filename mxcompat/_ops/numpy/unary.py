"""Functions of each element. Most are the classic ones, whose input is called `x` here."""

from __future__ import annotations

import dataclasses
import functools

import torch
from torch import Tensor

from ..framework.params import Double
from ..framework.registry import OPERATORS, Operator, Signature, operator
from ..framework.rules import Params, Types, all_alike, output_dtype
from ..tensor import unary
from ..tensor.scalars import representable

_CLASSIC = """
    arccos arccosh arcsin arcsinh arctan arctanh cbrt ceil cos cosh degrees exp expm1 fix floor log
    log10 log1p log2 negative radians reciprocal rint sign sin sinh sqrt square tan tanh trunc
"""


class _OfX(Operator):
    """An operator over a function whose one input has another name than `x`."""

    @functools.cached_property
    def signature(self) -> Signature:
        signature = Operator(self.name, self.function).signature
        renamed = dataclasses.replace(signature.inputs[0], name="x")
        return dataclasses.replace(signature, inputs=(renamed,))


OPERATORS.update(
    (f"_npi_{name}", _OfX(f"_npi_{name}", getattr(unary, name), shape=all_alike))
    for name in _CLASSIC.split()
)

_PREDICATE = {"shape": all_alike, "dtype": output_dtype(torch.bool), "any_dtype": True}


@operator("_npi_absolute", "_npi_abs", shape=all_alike)
def np_absolute(x: Tensor) -> Tensor:
    """The absolute value."""
    return torch.abs(x)


@operator("_np_copy", shape=all_alike)
def np_copy(a: Tensor) -> Tensor:
    """A copy."""
    return a


@operator("_npi_logical_not", **_PREDICATE)
def np_logical_not(x: Tensor) -> Tensor:
    """Whether the element is 0."""
    return x == 0


@operator("_npi_isnan", **_PREDICATE)
def np_isnan(x: Tensor) -> Tensor:
    """Whether the element is NaN."""
    return torch.isnan(x)


@operator("_npi_isinf", **_PREDICATE)
def np_isinf(x: Tensor) -> Tensor:
    """Whether the element is an infinity."""
    return torch.isinf(x)


@operator("_npi_isposinf", **_PREDICATE)
def np_isposinf(x: Tensor) -> Tensor:
    """Whether the element is positive infinity."""
    return torch.isposinf(x)


@operator("_npi_isneginf", **_PREDICATE)
def np_isneginf(x: Tensor) -> Tensor:
    """Whether the element is negative infinity."""
    return torch.isneginf(x)


@operator("_npi_isfinite", **_PREDICATE)
def np_isfinite(x: Tensor) -> Tensor:
    """Whether the element is neither infinite nor NaN."""
    return torch.isfinite(x)


def integers_alike(inputs: Types, outputs: Types, p: Params) -> None:
    """`all_alike`, for an operator that has no meaning for floats."""
    all_alike(inputs, outputs, p)
    if inputs[0].dtype.is_floating_point:
        raise ValueError("it works on integers and booleans only")


@operator("_npi_bitwise_not", shape=all_alike, dtype=integers_alike, differentiable=False)
def np_bitwise_not(x: Tensor) -> Tensor:
    """Every bit flipped."""
    return ~x


@operator("_npi_around", shape=all_alike)
def np_around(x: Tensor, *, decimals: int = 0) -> Tensor:
    """Round to `decimals` places; halves go to the even neighbour."""
    if not x.is_floating_point():
        return x if decimals >= 0 else x.double().round(decimals=decimals).to(x.dtype)
    wide = x if x.dtype is torch.float64 else x.float()
    return wide.round(decimals=decimals).to(x.dtype)


@operator("_npi_nan_to_num", shape=all_alike)
def np_nan_to_num(
    data: Tensor,
    *,
    copy: bool = True,
    nan: Double = 0,
    posinf: Double | None = None,
    neginf: Double | None = None,
) -> Tensor:
    """Replace NaN and the infinities, by default with 0 and the dtype's extremes.

    It is the caller who acts on `copy`, by giving `data` as the output.
    """
    values = (x if x is None else representable(x, data.dtype) for x in (nan, posinf, neginf))
    return data.nan_to_num(*values) if data.is_floating_point() else data

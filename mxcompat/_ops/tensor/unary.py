"""Functions of each element. Integer arrays are computed as floats and cast back."""

from __future__ import annotations

import math
from typing import Annotated, Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..framework.params import Declared
from ..framework.registry import operator
from ..framework.rules import all_alike
from ..sparse import traits as sparse
from .scalars import bounded, representable


@operator(
    "abs", "_sparse_abs", shape=all_alike, amp_bfloat16="any", sparse=sparse.KEEPS_ZERO_BOTH_WAYS
)
def abs_(data: Tensor) -> Tensor:
    """The absolute value."""
    return torch.abs(data)


@operator("negative", "_sparse_negative", shape=all_alike, sparse=sparse.LINEAR)
def negative(data: Tensor) -> Tensor:
    """The negation."""
    return -data


@operator("sign", "_sparse_sign", shape=all_alike, sparse=sparse.KEEPS_ZERO_BOTH_WAYS)
def sign(data: Tensor) -> Tensor:
    """-1, 0 or 1, by the sign."""
    return torch.sign(data)


@operator(
    "square",
    "_sparse_square",
    shape=all_alike,
    amp="float32",
    amp_bfloat16="any",
    sparse=sparse.KEEPS_ZERO_BOTH_WAYS,
)
def square(data: Tensor) -> Tensor:
    """The square."""
    return data * data


@operator(
    "relu", "_sparse_relu", shape=all_alike, amp_bfloat16="any", sparse=sparse.KEEPS_ZERO_BOTH_WAYS
)
def relu(data: Tensor) -> Tensor:
    """The element where it is positive, else 0."""
    return torch.relu(data)


@operator("ceil", "_sparse_ceil", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def ceil(data: Tensor) -> Tensor:
    """Round up."""
    return torch.ceil(data)


@operator("floor", "_sparse_floor", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def floor(data: Tensor) -> Tensor:
    """Round down."""
    return torch.floor(data)


@operator("trunc", "_sparse_trunc", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def trunc(data: Tensor) -> Tensor:
    """Round toward zero."""
    return torch.trunc(data)


@operator("fix", "_sparse_fix", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def fix(data: Tensor) -> Tensor:
    """Round toward zero."""
    return torch.trunc(data)


@operator("round", "_sparse_round", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def round_(data: Tensor) -> Tensor:
    """Round to the nearest integer; halves go away from zero."""
    whole = torch.trunc(data)
    return whole + torch.sign(data) * ((data - whole).abs() >= 0.5)


@operator("rint", "_sparse_rint", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def rint(data: Tensor) -> Tensor:
    """Round to the nearest integer; halves go down."""
    below = torch.floor(data)
    return below + (data - below > 0.5)


@operator("reciprocal", shape=all_alike, amp="float32")
def reciprocal(data: Tensor) -> Tensor:
    """One divided by the element."""
    return torch.reciprocal(data).to(data.dtype)


@operator("sqrt", "_sparse_sqrt", shape=all_alike, amp_bfloat16="any", sparse=sparse.KEEPS_ZERO)
def sqrt(data: Tensor) -> Tensor:
    """The square root."""
    return torch.sqrt(data).to(data.dtype)


@operator("rsqrt", "_sparse_rsqrt", shape=all_alike, amp="float32")
def rsqrt(data: Tensor) -> Tensor:
    """One divided by the square root."""
    return torch.rsqrt(data).to(data.dtype)


class CubeRoot(torch.autograd.Function):
    """The cube root, whose slope at 0 is infinite where that of a power would be NaN."""

    @staticmethod
    def forward(ctx: Any, data: Tensor) -> Tensor:
        """The real root."""
        root = torch.where(data == 0, data, data.abs() ** (1 / 3) * data.sign())
        ctx.save_for_backward(root)
        return root

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Tensor:
        """`grad / (3 * root ** 2)`."""
        return grad / (3 * ctx.saved_tensors[0].square())


@operator("cbrt", "_sparse_cbrt", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def cbrt(data: Tensor) -> Tensor:
    """The cube root."""
    return CubeRoot.apply(data).to(data.dtype)


@operator("rcbrt", shape=all_alike, amp="float32")
def rcbrt(data: Tensor) -> Tensor:
    """One divided by the cube root."""
    return CubeRoot.apply(data).reciprocal().to(data.dtype)


@operator("exp", "_sparse_exp", shape=all_alike, amp="float32")
def exp(data: Tensor) -> Tensor:
    """e to the power of the element."""
    return torch.exp(data).to(data.dtype)


@operator("expm1", "_sparse_expm1", shape=all_alike, amp="float32", sparse=sparse.KEEPS_ZERO)
def expm1(data: Tensor) -> Tensor:
    """exp(x) - 1, accurate near zero."""
    return torch.expm1(data).to(data.dtype)


@operator("log", "_sparse_log", shape=all_alike, amp="float32")
def log(data: Tensor) -> Tensor:
    """The natural logarithm."""
    return torch.log(data).to(data.dtype)


@operator("log10", "_sparse_log10", shape=all_alike, amp="float32")
def log10(data: Tensor) -> Tensor:
    """The logarithm to base 10."""
    return torch.log10(data).to(data.dtype)


@operator("log2", "_sparse_log2", shape=all_alike, amp="float32")
def log2(data: Tensor) -> Tensor:
    """The logarithm to base 2."""
    return torch.log2(data).to(data.dtype)


@operator("log1p", "_sparse_log1p", shape=all_alike, amp="float32", sparse=sparse.KEEPS_ZERO)
def log1p(data: Tensor) -> Tensor:
    """log(1 + x), accurate near zero."""
    return torch.log1p(data).to(data.dtype)


@operator("sin", "_sparse_sin", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def sin(data: Tensor) -> Tensor:
    """The sine of an angle in radians."""
    return torch.sin(data).to(data.dtype)


@operator("arcsin", "_sparse_arcsin", shape=all_alike, amp="float32", sparse=sparse.KEEPS_ZERO)
def arcsin(data: Tensor) -> Tensor:
    """The inverse sine, in radians."""
    return torch.asin(data).to(data.dtype)


@operator("sinh", "_sparse_sinh", shape=all_alike, amp="float32", sparse=sparse.KEEPS_ZERO)
def sinh(data: Tensor) -> Tensor:
    """The hyperbolic sine."""
    return torch.sinh(data).to(data.dtype)


@operator("arcsinh", "_sparse_arcsinh", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def arcsinh(data: Tensor) -> Tensor:
    """The inverse hyperbolic sine."""
    return torch.asinh(data).to(data.dtype)


@operator("cos", "_sparse_cos", shape=all_alike, sparse=sparse.GRADIENT_KEEPS_ZERO)
def cos(data: Tensor) -> Tensor:
    """The cosine of an angle in radians."""
    return torch.cos(data).to(data.dtype)


@operator("arccos", "_sparse_arccos", shape=all_alike, amp="float32")
def arccos(data: Tensor) -> Tensor:
    """The inverse cosine, in radians."""
    return torch.acos(data).to(data.dtype)


@operator("cosh", "_sparse_cosh", shape=all_alike, amp="float32", sparse=sparse.GRADIENT_KEEPS_ZERO)
def cosh(data: Tensor) -> Tensor:
    """The hyperbolic cosine."""
    return torch.cosh(data).to(data.dtype)


@operator("arccosh", "_sparse_arccosh", shape=all_alike)
def arccosh(data: Tensor) -> Tensor:
    """The inverse hyperbolic cosine."""
    return torch.acosh(data).to(data.dtype)


@operator("tan", "_sparse_tan", shape=all_alike, amp="float32", sparse=sparse.KEEPS_ZERO)
def tan(data: Tensor) -> Tensor:
    """The tangent of an angle in radians."""
    return torch.tan(data).to(data.dtype)


@operator("arctan", "_sparse_arctan", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def arctan(data: Tensor) -> Tensor:
    """The inverse tangent, in radians."""
    return torch.atan(data).to(data.dtype)


@operator("tanh", "_sparse_tanh", shape=all_alike, amp_bfloat16="any", sparse=sparse.KEEPS_ZERO)
def tanh(data: Tensor) -> Tensor:
    """The hyperbolic tangent."""
    return torch.tanh(data).to(data.dtype)


@operator("arctanh", "_sparse_arctanh", shape=all_alike, amp="float32", sparse=sparse.KEEPS_ZERO)
def arctanh(data: Tensor) -> Tensor:
    """The inverse hyperbolic tangent."""
    return torch.atanh(data).to(data.dtype)


@operator("degrees", "_sparse_degrees", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def degrees(data: Tensor) -> Tensor:
    """Radians as degrees."""
    return torch.rad2deg(data).to(data.dtype)


@operator("radians", "_sparse_radians", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def radians(data: Tensor) -> Tensor:
    """Degrees as radians."""
    return torch.deg2rad(data).to(data.dtype)


@operator("sigmoid", "_sparse_sigmoid", shape=all_alike)
def sigmoid(data: Tensor) -> Tensor:
    """1 / (1 + exp(-x))."""
    return torch.sigmoid(data).to(data.dtype)


@operator("softsign", shape=all_alike)
def softsign(data: Tensor) -> Tensor:
    """x / (1 + |x|)."""
    return (data / (1 + data.abs())).to(data.dtype)


@operator("erf", shape=all_alike, numpy_names=["_npx_erf"])
def erf(data: Tensor) -> Tensor:
    """The error function."""
    return torch.erf(data).to(data.dtype)


@operator("erfinv", shape=all_alike, amp="float32", numpy_names=["_npx_erfinv"])
def erfinv(data: Tensor) -> Tensor:
    """The inverse of the error function."""
    return torch.erfinv(data).to(data.dtype)


class _LogGamma(torch.autograd.Function):
    """`lgamma`, whose slope MXNet takes to be +inf at every pole."""

    @staticmethod
    def forward(ctx: Any, data: Tensor) -> Tensor:
        ctx.save_for_backward(data)
        return torch.lgamma(data)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Tensor:
        (data,) = ctx.saved_tensors
        return grad * data.digamma().masked_fill((data <= 0) & (data == data.floor()), math.inf)


@operator(
    "gammaln", "_sparse_gammaln", shape=all_alike, amp="float32", numpy_names=["_npx_gammaln"]
)
def gammaln(data: Tensor) -> Tensor:
    """The logarithm of the absolute value of the gamma function."""
    return _LogGamma.apply(data).to(data.dtype)


@operator("gamma", "_sparse_gamma", shape=all_alike, amp="float32", numpy_names=["_npx_gamma"])
def gamma(data: Tensor) -> Tensor:
    """The gamma function."""
    flipped = (data < 0) & (torch.floor(data) % 2 == 1)
    size = _LogGamma.apply(data.double()).exp()
    signed = torch.where(flipped, -size, size)
    return signed.masked_fill((data < 0) & (data == torch.floor(data)), math.nan).to(data.dtype)


@operator("logical_not", shape=all_alike)
def logical_not(data: Tensor) -> Tensor:
    """1 where the element is 0, else 0."""
    return (data == 0).to(data.dtype)


def clip_bound(bound: float, dtype: torch.dtype) -> float:
    """The bound of `dtype` that cuts off the same values as `bound`."""
    if dtype.is_floating_point:
        return representable(bound, dtype)
    limits = torch.iinfo(dtype)
    return int(min(max(bound, limits.min), limits.max))


@operator(
    "clip",
    "_sparse_clip",
    shape=all_alike,
    amp_bfloat16="any",
    numpy_names=["_npi_clip"],
    sparse=sparse.keeps_zero_if(lambda p: p.a_min <= 0 <= p.a_max),
)
def clip(data: Tensor, *, a_min: float, a_max: float) -> Tensor:
    """Limit the elements to a range. The gradient passes at its ends too."""
    low, high = clip_bound(a_min, data.dtype), clip_bound(a_max, data.dtype)
    if low > high:
        return torch.full_like(data, low).masked_fill(data > high, high)
    return bounded(data, low, high)


@operator("hard_sigmoid", shape=all_alike)
def hard_sigmoid(data: Tensor, *, alpha: float = 0.2, beta: float = 0.5) -> Tensor:
    """`alpha * x + beta`, limited to between 0 and 1."""
    return F.hardtanh(data * alpha + beta, 0.0, 1.0).to(data.dtype)


@operator("smooth_l1", shape=all_alike, amp="float32", numpy_names=["_npx_smooth_l1"])
def smooth_l1(data: Tensor, *, scalar: Annotated[float, Declared("float")] = 1.0) -> Tensor:
    """`(scalar * x) ** 2 / 2` within `1 / scalar ** 2` of zero, and straight lines beyond."""
    # PyTorch 2.4 has no float16 gradient on a CPU.
    values = data if data.dtype in (torch.float32, torch.float64) else data.double()
    knee = scalar**-2 if scalar else math.inf
    losses = F.smooth_l1_loss(values, torch.zeros_like(values), reduction="none", beta=knee)
    return losses.to(data.dtype)

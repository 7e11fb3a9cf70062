"""Elementwise operators, most of them with a gradient of their own choosing."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..framework.params import Double
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, all_alike
from ..sparse import traits as sparse
from ..tensor.unary import round_


class StraightThrough(torch.autograd.Function):
    """Gives `result`, and hands its gradient to `data`, times `scale`."""

    @staticmethod
    def forward(ctx: Any, data: Tensor, result: Tensor, scale: float) -> Tensor:
        ctx.scale = scale
        return result.clone()

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, None, None]:
        return grad * ctx.scale, None, None


@operator("_contrib_gradientmultiplier", shape=all_alike, sparse=sparse.KEEPS_ZERO)
def gradient_multiplier(data: Tensor, *, scalar: Double = 1, is_int: bool = True) -> Tensor:
    """`data` as it is, with its gradient multiplied by `scalar`."""
    return StraightThrough.apply(data, data.detach(), scalar)


@operator(
    "_contrib_round_ste", "_sparse__contrib_round_ste", shape=all_alike, sparse=sparse.KEEPS_ZERO
)
def round_ste(data: Tensor) -> Tensor:
    """`round`, with the gradient passed straight through."""
    return StraightThrough.apply(data, round_(data.detach()), 1)


@operator(
    "_contrib_sign_ste", "_sparse__contrib_sign_ste", shape=all_alike, sparse=sparse.KEEPS_ZERO
)
def sign_ste(data: Tensor) -> Tensor:
    """`sign`, with the gradient passed straight through."""
    return StraightThrough.apply(data, data.detach().sign(), 1)


@operator(
    "_contrib_quadratic", shape=all_alike, sparse=sparse.keeps_zero_if(lambda p: p.c == 0, "csr")
)
def quadratic(data: Tensor, *, a: float = 0, b: float = 0, c: float = 0) -> Tensor:
    """`a * data ** 2 + b * data + c`."""
    return (data * (a * data + b) + c).to(data.dtype)


def _verdict_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike(inputs, (), p)
    outputs[0].unify(())


def _verdict_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    all_alike(inputs, (), p)
    outputs[0].unify(torch.uint8)


@operator("_contrib_allclose", shape=_verdict_shape, dtype=_verdict_dtype)
def allclose(
    a: Tensor, b: Tensor, *, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = True
) -> Tensor:
    """1 if `|a - b| <= atol + rtol * |b|` everywhere, else 0. The result has no axes."""
    return torch.isclose(a, b, rtol, atol, equal_nan).all().to(torch.uint8)

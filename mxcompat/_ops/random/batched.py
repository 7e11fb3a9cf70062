"""Samplers whose parameters are arrays. Each element gives a block of `shape` draws."""

from __future__ import annotations

from typing import Any

import torch
from torch import Generator, Tensor

from ..framework.params import Shape
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, all_alike
from .draws import (
    DrawType,
    draw_dispersed_poisson,
    draw_gamma,
    draw_negative_binomial,
    draw_precision,
    drawn_dtype,
)


def _blocks(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if min(p.shape, default=1) <= 0:
        raise ValueError(f"the sizes in shape must be positive, not {p.shape}")
    all_alike(inputs, (), p)
    if outputs[0].ranked and (rank := len(outputs[0].dims) - len(p.shape)) > 0:
        inputs[0].unify(outputs[0].dims[:rank])
    outputs[0].unify((*inputs[0].dims, *p.shape))


def _rules(first: str, *others: str) -> dict[str, Any]:
    return {
        "shape": _blocks,
        "dtype": drawn_dtype,
        "fill": lambda p, shape, dtype: {"dtype": dtype},
        "order": (first, "shape", "dtype", *others),
    }


def per_draw(parameter: Tensor, shape: tuple[int, ...], dtype: torch.dtype | None) -> Tensor:
    """Each element of `parameter` repeated over `shape`. No gradient passes through a draw."""
    parameter = parameter.detach().to(draw_precision(dtype))
    return parameter.reshape(parameter.shape + (1,) * len(shape)).expand(parameter.shape + shape)


@operator("_sample_uniform", "sample_uniform", **_rules("low", "high"))
def sample_uniform(
    low: Tensor,
    high: Tensor,
    *,
    shape: Shape = (),
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Uniform numbers in [low, high)."""
    low, high = per_draw(low, shape, dtype), per_draw(high, shape, dtype)
    unit = low.new_empty(low.shape).uniform_(generator=generator)
    return (low + (high - low) * unit).to(dtype or torch.float32)


@operator("_sample_normal", "sample_normal", **_rules("mu", "sigma"))
def sample_normal(
    mu: Tensor,
    sigma: Tensor,
    *,
    shape: Shape = (),
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Normal numbers with means `mu` and standard deviations `sigma`."""
    mu, sigma = per_draw(mu, shape, dtype), per_draw(sigma, shape, dtype)
    unit = mu.new_empty(mu.shape).normal_(generator=generator)
    return (mu + sigma * unit).to(dtype or torch.float32)


@operator("_sample_gamma", "sample_gamma", **_rules("alpha", "beta"))
def sample_gamma(
    alpha: Tensor,
    beta: Tensor,
    *,
    shape: Shape = (),
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Gamma numbers with shape parameters `alpha` and scales `beta`."""
    alpha, beta = per_draw(alpha, shape, dtype), per_draw(beta, shape, dtype)
    return draw_gamma(alpha, beta, generator).to(dtype or torch.float32)


@operator("_sample_exponential", "sample_exponential", **_rules("lam"))
def sample_exponential(
    lam: Tensor, *, shape: Shape = (), dtype: DrawType = None, generator: Generator | None
) -> Tensor:
    """Exponential numbers with rates `lam`."""
    lam = per_draw(lam, shape, dtype)
    unit = lam.new_empty(lam.shape).exponential_(generator=generator)
    return (unit / lam).to(dtype or torch.float32)


@operator("_sample_poisson", "sample_poisson", **_rules("lam"))
def sample_poisson(
    lam: Tensor, *, shape: Shape = (), dtype: DrawType = None, generator: Generator | None
) -> Tensor:
    """Poisson counts with means `lam`."""
    lam = per_draw(lam, shape, dtype)
    return torch.poisson(lam, generator).to(dtype or torch.float32)


@operator("_sample_negative_binomial", "sample_negative_binomial", **_rules("k", "p"))
def sample_negative_binomial(
    k: Tensor, p: Tensor, *, shape: Shape = (), dtype: DrawType = None, generator: Generator | None
) -> Tensor:
    """Counts of failures before the `k`th success, which has probability `p`."""
    k, p = per_draw(k, shape, dtype), per_draw(p, shape, dtype)
    return draw_negative_binomial(k, p, generator).to(dtype or torch.float32)


@operator(
    "_sample_generalized_negative_binomial",
    "sample_generalized_negative_binomial",
    **_rules("mu", "alpha"),
)
def sample_generalized_negative_binomial(
    mu: Tensor,
    alpha: Tensor,
    *,
    shape: Shape = (),
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Counts with means `mu` and variances `mu + alpha * mu ** 2`."""
    mu, alpha = per_draw(mu, shape, dtype), per_draw(alpha, shape, dtype)
    return draw_dispersed_poisson(mu, alpha, generator).to(dtype or torch.float32)

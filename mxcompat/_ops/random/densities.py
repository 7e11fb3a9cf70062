"""Densities. The parameters cover the leading axes of `sample`, as the samplers lay them out."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor

from ..framework.registry import operator
from ..framework.rules import Params, Shapes, all_alike


def _leading(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    outputs[0].unify(inputs[0])
    all_alike(inputs[1:], (), p)
    inputs[1].unify(inputs[0].dims[: len(inputs[1].dims)])


def _rules(first: str, *others: str) -> dict[str, Any]:
    return {"shape": _leading, "order": ("sample", first, "is_log", *others)}


def per_sample(parameter: Tensor, sample: Tensor) -> Tensor:
    """`parameter` with trailing axes added, so that it broadcasts against `sample`."""
    return parameter.reshape(parameter.shape + (1,) * (sample.ndim - parameter.ndim))


def log_negative_binomial(count: Tensor, k: Tensor, p: Tensor) -> Tensor:
    """The log-probability of `count` failures before the `k`th success."""
    count = count.detach()
    ways = (count + k).lgamma() - (count + 1).lgamma() - k.lgamma()
    return ways + k * p.log() + count * torch.log1p(-p)


@operator("_random_pdf_uniform", "random_pdf_uniform", amp="widest", **_rules("low", "high"))
def pdf_uniform(sample: Tensor, low: Tensor, high: Tensor, *, is_log: bool = False) -> Tensor:
    """The uniform density. As in MXNet, samples are taken to lie between the bounds."""
    low, high = per_sample(low, sample), per_sample(high, sample)
    log = -(high - low).log().expand(sample.shape)
    return log if is_log else log.exp()


@operator("_random_pdf_normal", "random_pdf_normal", amp="widest", **_rules("mu", "sigma"))
def pdf_normal(sample: Tensor, mu: Tensor, sigma: Tensor, *, is_log: bool = False) -> Tensor:
    """The normal density."""
    mu, sigma = per_sample(mu, sample), per_sample(sigma, sample)
    log = -0.5 * ((sample - mu) / sigma) ** 2 - (math.sqrt(2 * math.pi) * sigma).log()
    return log if is_log else log.exp()


@operator("_random_pdf_gamma", "random_pdf_gamma", amp="widest", **_rules("alpha", "beta"))
def pdf_gamma(sample: Tensor, alpha: Tensor, beta: Tensor, *, is_log: bool = False) -> Tensor:
    """The gamma density. Here `beta` is a rate, although the samplers take it as a scale."""
    alpha, beta = per_sample(alpha, sample), per_sample(beta, sample)
    log = alpha * beta.log() + (alpha - 1) * sample.log() - beta * sample - alpha.lgamma()
    return log if is_log else log.exp()


@operator("_random_pdf_exponential", "random_pdf_exponential", amp="widest", **_rules("lam"))
def pdf_exponential(sample: Tensor, lam: Tensor, *, is_log: bool = False) -> Tensor:
    """The exponential density."""
    lam = per_sample(lam, sample)
    log = lam.log() - lam * sample
    return log if is_log else log.exp()


@operator("_random_pdf_poisson", "random_pdf_poisson", amp="widest", **_rules("lam"))
def pdf_poisson(sample: Tensor, lam: Tensor, *, is_log: bool = False) -> Tensor:
    """The probability of each count under a Poisson distribution."""
    lam = per_sample(lam, sample)
    count = sample.detach()
    log = count * lam.log() - (count + 1).lgamma() - lam
    return log if is_log else log.exp()


@operator(
    "_random_pdf_negative_binomial",
    "random_pdf_negative_binomial",
    amp="widest",
    **_rules("k", "p"),
)
def pdf_negative_binomial(sample: Tensor, k: Tensor, p: Tensor, *, is_log: bool = False) -> Tensor:
    """The probability of each count under a negative binomial distribution."""
    k, p = per_sample(k, sample), per_sample(p, sample)
    log = log_negative_binomial(sample, k, p)
    return log if is_log else log.exp()


@operator(
    "_random_pdf_generalized_negative_binomial",
    "random_pdf_generalized_negative_binomial",
    amp="widest",
    **_rules("mu", "alpha"),
)
def pdf_generalized_negative_binomial(
    sample: Tensor, mu: Tensor, alpha: Tensor, *, is_log: bool = False
) -> Tensor:
    """The probability of each count, given the mean `mu` and the dispersion `alpha`."""
    mu, alpha = per_sample(mu, sample), per_sample(alpha, sample)
    log = log_negative_binomial(sample, 1 / alpha, 1 / (mu * alpha + 1))
    return log if is_log else log.exp()


def _dirichlet_shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    *batch, classes = inputs[0].dims
    outputs[0].unify(batch or (1,))
    inputs[1].unify((*batch[: len(inputs[1].dims) - 1], classes))


@operator("_random_pdf_dirichlet", "random_pdf_dirichlet", shape=_dirichlet_shape, amp="widest")
def pdf_dirichlet(sample: Tensor, alpha: Tensor, *, is_log: bool = False) -> Tensor:
    """The Dirichlet density of each vector along the last axis."""
    alpha = alpha.reshape(*alpha.shape[:-1], *[1] * (sample.ndim - alpha.ndim), alpha.shape[-1])
    log = ((alpha - 1) * sample.log() - alpha.lgamma()).sum(-1) + alpha.sum(-1).lgamma()
    return torch.atleast_1d(log if is_log else log.exp())

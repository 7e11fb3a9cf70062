"""Samplers whose parameters are numbers. Each has a `_like` form, shaped by an input."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any

import torch
from torch import Generator, Tensor

from ..framework.params import Device, Long, OpenShape, dtypes
from ..framework.registry import operator
from ..framework.rules import (
    Params,
    Shapes,
    Types,
    all_alike,
    fill_shape_and_dtype,
    shape_parameter,
)
from ..nn.checks import floats_alike
from .draws import (
    DrawType,
    draw_dispersed_poisson,
    draw_gamma,
    draw_negative_binomial,
    draw_precision,
    drawn_dtype,
)

#: What each distribution asks of its parameters.
_DOMAINS: dict[str, tuple[str, Callable[[Params], bool]]] = {
    "uniform": ("low <= high", lambda p: p.low <= p.high),
    "normal": ("scale > 0", lambda p: p.scale > 0),
    "gamma": ("alpha > 0 and beta > 0", lambda p: p.alpha > 0 and p.beta > 0),
    "exponential": ("lam > 0", lambda p: p.lam > 0),
    "poisson": ("lam >= 0", lambda p: p.lam >= 0),
    "negative_binomial": ("k >= 0 and 0 < p <= 1", lambda p: p.k >= 0 and 0 < p.p <= 1),
    "generalized_negative_binomial": ("mu >= 0 and alpha >= 0", lambda p: min(p.mu, p.alpha) >= 0),
    "randint": ("low < high", lambda p: p.low < p.high),
}


def _rules(distribution: str, like: str = "") -> dict[str, Any]:
    """The rules of a sampler. For the `_like` form, `like` names the parameters."""
    wording, holds = _DOMAINS[distribution]

    def shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
        if not holds(p):
            raise ValueError(f"the parameters must satisfy {wording}")
        (all_alike if like else shape_parameter)(inputs, outputs, p)

    if like:
        return {"shape": shape, "dtype": floats_alike, "order": (*like.split(), "data")}
    return {"shape": shape, "dtype": drawn_dtype, "fill": fill_shape_and_dtype}


def blank_sample(
    shape: tuple[int, ...] | None, device: torch.device | None, dtype: torch.dtype | None
) -> Tensor:
    """An uninitialised tensor for a sampler to fill."""
    if shape is None:
        raise ValueError("give a shape, or an output array")
    return torch.empty(shape, dtype=dtype or torch.float32, device=device)


def parameter_like(data: Tensor, value: float) -> Tensor:
    """One copy of a distribution's parameter for each element of `data`."""
    return data.new_full((), value, dtype=draw_precision(data.dtype)).expand(data.shape)


@operator("_random_uniform_like", **_rules("uniform", "low high"))
def random_uniform_like(
    data: Tensor, *, low: float = 0, high: float = 1, generator: Generator | None
) -> Tensor:
    """Uniform numbers in [low, high), shaped like `data`."""
    return data.new_empty(data.shape).uniform_(low, high, generator=generator)


@operator("_random_uniform", "random_uniform", "uniform", **_rules("uniform"))
def random_uniform(
    *,
    low: float = 0,
    high: float = 1,
    shape: OpenShape = None,
    ctx: Device = None,
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Uniform numbers in [low, high)."""
    return random_uniform_like(
        blank_sample(shape, ctx, dtype), low=low, high=high, generator=generator
    )


@operator("_random_normal_like", **_rules("normal", "loc scale"))
def random_normal_like(
    data: Tensor, *, loc: float = 0, scale: float = 1, generator: Generator | None
) -> Tensor:
    """Normal numbers with mean `loc` and standard deviation `scale`, shaped like `data`."""
    return data.new_empty(data.shape).normal_(loc, scale, generator=generator)


@operator("_random_normal", "random_normal", "normal", **_rules("normal"))
def random_normal(
    *,
    loc: float = 0,
    scale: float = 1,
    shape: OpenShape = None,
    ctx: Device = None,
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Normal numbers with mean `loc` and standard deviation `scale`."""
    return random_normal_like(
        blank_sample(shape, ctx, dtype), loc=loc, scale=scale, generator=generator
    )


@operator("_random_gamma_like", **_rules("gamma", "alpha beta"))
def random_gamma_like(
    data: Tensor, *, alpha: float = 1, beta: float = 1, generator: Generator | None
) -> Tensor:
    """Gamma numbers with shape parameter `alpha` and scale `beta`, shaped like `data`."""
    return draw_gamma(parameter_like(data, alpha), beta, generator).to(data.dtype)


@operator("_random_gamma", "random_gamma", **_rules("gamma"))
def random_gamma(
    *,
    alpha: float = 1,
    beta: float = 1,
    shape: OpenShape = None,
    ctx: Device = None,
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Gamma numbers with shape parameter `alpha` and scale `beta`."""
    return random_gamma_like(
        blank_sample(shape, ctx, dtype), alpha=alpha, beta=beta, generator=generator
    )


@operator("_random_exponential_like", **_rules("exponential", "lam"))
def random_exponential_like(data: Tensor, *, lam: float = 1, generator: Generator | None) -> Tensor:
    """Exponential numbers with rate `lam`, shaped like `data`."""
    return data.new_empty(data.shape).exponential_(lam, generator=generator)


@operator("_random_exponential", "random_exponential", **_rules("exponential"))
def random_exponential(
    *,
    lam: float = 1,
    shape: OpenShape = None,
    ctx: Device = None,
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Exponential numbers with rate `lam`."""
    return random_exponential_like(blank_sample(shape, ctx, dtype), lam=lam, generator=generator)


@operator("_random_poisson_like", **_rules("poisson", "lam"))
def random_poisson_like(data: Tensor, *, lam: float = 1, generator: Generator | None) -> Tensor:
    """Poisson counts with mean `lam`, shaped like `data`."""
    return torch.poisson(parameter_like(data, lam), generator).to(data.dtype)


@operator("_random_poisson", "random_poisson", **_rules("poisson"))
def random_poisson(
    *,
    lam: float = 1,
    shape: OpenShape = None,
    ctx: Device = None,
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Poisson counts with mean `lam`."""
    return random_poisson_like(blank_sample(shape, ctx, dtype), lam=lam, generator=generator)


@operator("_random_negative_binomial_like", **_rules("negative_binomial", "k p"))
def random_negative_binomial_like(
    data: Tensor, *, k: int = 1, p: float = 1, generator: Generator | None
) -> Tensor:
    """Counts of failures before the `k`th success, of probability `p`, shaped like `data`."""
    counts = draw_negative_binomial(parameter_like(data, k), parameter_like(data, p), generator)
    return counts.to(data.dtype)


@operator("_random_negative_binomial", "random_negative_binomial", **_rules("negative_binomial"))
def random_negative_binomial(
    *,
    k: int = 1,
    p: float = 1,
    shape: OpenShape = None,
    ctx: Device = None,
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Counts of failures before the `k`th success, which has probability `p`."""
    return random_negative_binomial_like(
        blank_sample(shape, ctx, dtype), k=k, p=p, generator=generator
    )


@operator(
    "_random_generalized_negative_binomial_like",
    **_rules("generalized_negative_binomial", "mu alpha"),
)
def random_generalized_negative_binomial_like(
    data: Tensor, *, mu: float = 1, alpha: float = 1, generator: Generator | None
) -> Tensor:
    """Counts with mean `mu` and variance `mu + alpha * mu ** 2`, shaped like `data`."""
    means, spreads = parameter_like(data, mu), parameter_like(data, alpha)
    return draw_dispersed_poisson(means, spreads, generator).to(data.dtype)


@operator(
    "_random_generalized_negative_binomial",
    "random_generalized_negative_binomial",
    **_rules("generalized_negative_binomial"),
)
def random_generalized_negative_binomial(
    *,
    mu: float = 1,
    alpha: float = 1,
    shape: OpenShape = None,
    ctx: Device = None,
    dtype: DrawType = None,
    generator: Generator | None,
) -> Tensor:
    """Counts with mean `mu` and variance `mu + alpha * mu ** 2`."""
    return random_generalized_negative_binomial_like(
        blank_sample(shape, ctx, dtype), mu=mu, alpha=alpha, generator=generator
    )


def _randint_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    if p.dtype or not outputs[0].complete:
        outputs[0].unify(p.dtype or torch.int32)


@operator(
    "_random_randint",
    "random_randint",
    numpy_names=["_npi_random_randint"],
    **_rules("randint") | {"dtype": _randint_dtype},
)
def random_randint(
    *,
    low: Long,
    high: Long,
    shape: OpenShape = None,
    ctx: Device = None,
    dtype: Annotated[torch.dtype | None, dtypes("None int32 int64")] = None,
    generator: Generator | None,
) -> Tensor:
    """Uniform integers in [low, high)."""
    return blank_sample(shape, ctx, dtype or torch.int32).random_(low, high, generator=generator)

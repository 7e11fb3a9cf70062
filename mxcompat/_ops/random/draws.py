"""What the samplers share: draws from distributions whose parameters are tensors."""

from __future__ import annotations

from typing import Annotated

import torch
from torch import Generator, Tensor

from ..framework.params import dtypes
from ..framework.rules import Params, Types

#: None stands for float32, unless the output array says otherwise.
DrawType = Annotated[torch.dtype | None, dtypes("None float16 float32 float64")]


def drawn_dtype(inputs: Types, outputs: Types, p: Params) -> None:
    """The inputs share a dtype. The output's is `p.dtype`, or float32 if nothing else fixes it."""
    for cell in inputs[1:]:
        cell.unify(inputs[0])
    if p.dtype or not outputs[0].complete:
        outputs[0].unify(p.dtype or torch.float32)


def draw_precision(dtype: torch.dtype | None) -> torch.dtype:
    """The dtype to draw in, for a result of `dtype`. Not every sampler has a float16 kernel."""
    return torch.float64 if dtype is torch.float64 else torch.float32


def draw_gamma(alpha: Tensor, scale: Tensor | float, generator: Generator | None) -> Tensor:
    """One gamma variate for each element of `alpha`."""
    # `torch.distributions` cannot be given a generator.
    return torch._standard_gamma(alpha, generator) * scale


def draw_negative_binomial(k: Tensor, p: Tensor, generator: Generator | None) -> Tensor:
    """The failures before the `k`th success: Poisson variates whose rates are gamma variates."""
    return torch.poisson(draw_gamma(k, (1 - p) / p, generator), generator)


def draw_dispersed_poisson(mu: Tensor, alpha: Tensor, generator: Generator | None) -> Tensor:
    """Counts with mean `mu` and variance `mu + alpha * mu ** 2`."""
    spread = torch.where(alpha == 0, 1, alpha)
    rate = torch.where(alpha == 0, mu, draw_gamma(1 / spread, spread * mu, generator))
    return torch.poisson(rate, generator)

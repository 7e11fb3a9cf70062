"""The likelihood of marked Hawkes processes with exponential decay."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor

from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types
from ..nn.checks import floats_alike
from .checks import sized

#: Stands for the logarithm of zero, whose own gradient would be NaN.
LOG_OF_NOTHING = -1e30


def _shape(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    batch, kinds = rates = sized(inputs[0], None, None)
    events = sized(inputs[4], batch, None)
    shapes = (kinds,), (kinds,), rates, events, events, (batch,), (batch,), (batch,), rates
    for cell, dims in zip((*inputs[1:], *outputs), shapes, strict=True):
        cell.unify(dims)


def _dtype(inputs: Types, outputs: Types, p: Params) -> None:
    inputs[5].unify(torch.int32)
    floats_alike((*inputs[:5], *inputs[6:]), outputs, p)


@operator(
    "_contrib_hawkesll", shape=_shape, dtype=_dtype, outputs=("output", "out_state"), amp="float32"
)
def hawkes_log_likelihood(
    lda: Tensor,
    alpha: Tensor,
    beta: Tensor,
    state: Tensor,
    lags: Tensor,
    marks: Tensor,
    valid_length: Tensor,
    max_time: Tensor,
) -> tuple[Tensor, Tensor]:
    """The log-likelihood of each sequence of events, and its state at `max_time`.

    Events of mark k come at the rate `lda[k] + alpha[k] * beta[k] * state[k]`. Each adds 1 to
    `state[k]`, which decays at the rate `beta[k]`. The final state passes no gradient.
    """
    dtype = lda.dtype
    # The sums below are over exp(beta * time), whose logarithms need the precision.
    lda, alpha, beta, state = lda.double(), alpha.double(), beta.double(), state.double()
    valid = torch.arange(lags.shape[1], device=lags.device) < valid_length[:, None]
    kinds = torch.arange(beta.shape[0], device=lags.device)
    happened = (marks[..., None] == kinds) & valid[..., None]
    growth = beta * torch.where(valid, lags.double(), 0).cumsum(1)[..., None]
    jumps = F.pad(torch.where(happened, growth, LOG_OF_NOTHING), (0, 0, 1, 0), value=LOG_OF_NOTHING)
    horizon = max_time.double()[:, None]
    # The state just before each event, and then at the horizon.
    decay = torch.cat([growth, (beta * horizon)[:, None]], 1)
    states = state[:, None] * (-decay).exp() + (jumps.logcumsumexp(1) - decay).exp()
    rates = torch.where(happened, lda[:, None] + alpha * beta * states[:, :-1], 1)
    expected = lda * horizon + alpha * (state + happened.sum(1) - states[:, -1])
    return (rates.log().sum((1, 2)) - expected.sum(1)).to(dtype), states[:, -1].detach().to(dtype)

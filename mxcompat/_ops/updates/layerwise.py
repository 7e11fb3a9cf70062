"""Updates that scale each layer's step by the size of its weight: LAMB and LARS."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..framework.params import Floats, Shape, float32
from ..framework.registry import operator
from ..framework.rules import Params, Shapes, Types, all_alike
from .common import (
    average_in,
    average_in_squares,
    groups,
    mixed_groups,
    multi_update,
    one_float_type,
    prepared_gradient,
    update,
)
from .summaries import sum_of_squares


def _direction(
    weight: Tensor,
    grad: Tensor,
    mean: Tensor,
    var: Tensor,
    moments: tuple[float, float, float],
    t: int | None,
    wd: float,
) -> Tensor:
    """Advance the averages and give the unscaled step. `t` is None for no bias correction."""
    beta1, beta2, epsilon = moments
    first, second = (1.0, 1.0) if t is None else (1 - beta1**t, 1 - beta2**t)
    spread = (average_in_squares(var, grad, beta2) / second).sqrt_().add_(epsilon).mul_(first)
    step = torch.div(average_in(mean, grad, beta1), spread, out=spread)
    return step.add_(weight, alpha=wd) if wd else step


def _advance(
    weight: Tensor, step: Tensor, r1: Tensor, r2: Tensor, lr: float, lower: float, upper: float
) -> None:
    """Move against `step`, trusted by the ratio of the weight's norm `r1` to its own, `r2`."""
    if lower >= 0:
        r1 = r1.clamp(min=lower)
    if upper >= 0:
        r1 = r1.clamp(max=upper)
    trust = torch.where((r1 == 0) | (r2 == 0), 1.0, r1 / r2)
    weight.addcmul_(step, trust.reshape(()), value=-lr)


def _phase1_types(inputs: Types, outputs: Types, p: Params) -> None:
    one_float_type(inputs[:2], [], p)
    for cell in (*inputs[2:], *outputs):
        cell.unify(torch.float32)


def _phase2_types(inputs: Types, outputs: Types, p: Params) -> None:
    one_float_type(inputs[:1], outputs, p)
    for cell in inputs[1:]:
        cell.unify(torch.float32)


def _phase2_shapes(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike([*inputs[:2], *inputs[4:]], outputs, p)
    for norm in inputs[2:4]:
        if norm.complete and any(size != 1 for size in norm.dims):
            raise ValueError("r1 and r2 must each hold one number")


@operator("lamb_update_phase1", mutates=["mean", "var"], shape=all_alike, dtype=one_float_type)
def lamb_update_phase1(
    weight: Tensor,
    grad: Tensor,
    mean: Tensor,
    var: Tensor,
    *,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-6,
    t: int,
    bias_correction: bool = True,
    wd: float,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
) -> Tensor:
    """Advance LAMB's averages, and give the step before it is scaled for the layer."""
    grad = prepared_gradient(grad.detach(), rescale_grad, clip_gradient, weight)
    moments = float32(beta1), float32(beta2), epsilon
    return _direction(weight.detach(), grad, mean, var, moments, t if bias_correction else None, wd)


@operator("mp_lamb_update_phase1", mutates=["mean", "var"], shape=all_alike, dtype=_phase1_types)
def mp_lamb_update_phase1(
    weight: Tensor,
    grad: Tensor,
    mean: Tensor,
    var: Tensor,
    weight32: Tensor,
    *,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-6,
    t: int,
    bias_correction: bool = True,
    wd: float,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
) -> Tensor:
    """`lamb_update_phase1` in float32, from the master copy of the weight."""
    grad = prepared_gradient(grad.detach(), rescale_grad, clip_gradient, weight32)
    moments = float32(beta1), float32(beta2), epsilon
    return _direction(
        weight32.detach(), grad, mean, var, moments, t if bias_correction else None, wd
    )


@update("lamb_update_phase2", shape=_phase2_shapes)
def lamb_update_phase2(
    weight: Tensor,
    g: Tensor,
    r1: Tensor,
    r2: Tensor,
    *,
    lr: float,
    lower_bound: float = -1.0,
    upper_bound: float = -1.0,
) -> None:
    """`weight -= lr * r1 / r2 * g`, where `r1` and `r2` are the norms of `weight` and `g`."""
    _advance(weight, g, r1, r2, lr, lower_bound, upper_bound)


@update("mp_lamb_update_phase2", mutates=["weight32"], shape=_phase2_shapes, dtype=_phase2_types)
def mp_lamb_update_phase2(
    weight: Tensor,
    g: Tensor,
    r1: Tensor,
    r2: Tensor,
    weight32: Tensor,
    *,
    lr: float,
    lower_bound: float = -1.0,
    upper_bound: float = -1.0,
) -> None:
    """`lamb_update_phase2` on a float32 master copy of the weight."""
    _advance(weight32, g, r1, r2, lr, lower_bound, upper_bound)
    weight.copy_(weight32)


def _lamb_steps(
    arrays: Sequence[Sequence[Tensor]],
    rates: Sequence[Sequence[float]],
    counts: Sequence[int | None],
    moments: tuple[float, float, float],
    limits: tuple[float, float, float, float],
) -> None:
    """Both phases for each group of arrays. `rates` are the learning rates and the decays."""
    rescale, clip, lower, upper = limits
    for (weight, grad, mean, var, *master), t, lr, wd in zip(arrays, counts, *rates, strict=True):
        target = master[0] if master else weight
        grad = prepared_gradient(grad, rescale, clip, target)
        step = _direction(target, grad, mean, var, moments, t, wd)
        _advance(
            target,
            step,
            sum_of_squares(weight).sqrt(),
            sum_of_squares(step).sqrt(),
            lr,
            lower,
            upper,
        )
        if master:
            weight.copy_(target)


@multi_update(
    "_multi_lamb_update",
    "weight grad mean var",
    "num_tensors",
    lists="learning_rates wds step_count",
)
def multi_lamb_update(
    *data: Tensor,
    learning_rates: Floats,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-6,
    wds: Floats,
    rescale_grad: float = 1.0,
    lower_bound: float = -1.0,
    upper_bound: float = -1.0,
    clip_gradient: float = -1.0,
    bias_correction: bool = True,
    step_count: Shape,
    num_tensors: int = 1,
) -> None:
    """Both phases of LAMB, for several weights."""
    counts = step_count if bias_correction else [None] * num_tensors
    limits = rescale_grad, clip_gradient, lower_bound, upper_bound
    arrays = groups(data, 4, num_tensors)
    _lamb_steps(arrays, (learning_rates, wds), counts, (beta1, beta2, epsilon), limits)


@multi_update(
    "_multi_mp_lamb_update",
    "weight grad mean var weight32",
    "num_tensors",
    lists="learning_rates wds step_count",
)
def multi_mp_lamb_update(
    *data: Tensor,
    learning_rates: Floats,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-6,
    wds: Floats,
    rescale_grad: float = 1.0,
    lower_bound: float = -1.0,
    upper_bound: float = -1.0,
    clip_gradient: float = -1.0,
    bias_correction: bool = True,
    step_count: Shape,
    num_tensors: int = 1,
) -> None:
    """`_multi_lamb_update` on float32 master copies of the weights."""
    counts = step_count if bias_correction else [None] * num_tensors
    limits = rescale_grad, clip_gradient, lower_bound, upper_bound
    arrays = mixed_groups(data, 5, num_tensors)
    _lamb_steps(arrays, (learning_rates, wds), counts, (beta1, beta2, epsilon), limits)


@operator("multi_lars", shape=all_alike, dtype=one_float_type)
def multi_lars(
    lrs: Tensor,
    weights_sum_sq: Tensor,
    grads_sum_sq: Tensor,
    wds: Tensor,
    *,
    eta: float,
    eps: float,
    rescale_grad: float = 1.0,
) -> Tensor:
    """Each layer's rate under LARS. It is left alone where the weight or gradient is zero."""
    norms = weights_sum_sq.sqrt()
    scaled = lrs * eta * norms / (grads_sum_sq.sqrt() * rescale_grad + wds * norms + eps)
    return torch.where((norms > 0) & (grads_sum_sq > 0), scaled, lrs).detach()

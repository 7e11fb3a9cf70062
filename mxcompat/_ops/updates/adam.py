"""Adam, and AdamW, which decays the weight apart from the gradient."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from torch import Tensor

from ..framework.params import Floats
from ..framework.rules import Params, Shapes, Types, all_alike
from .common import (
    average_in,
    average_in_squares,
    groups,
    mixed_groups,
    mixed_precision,
    multi_update,
    one_float_type,
    prepared_gradient,
    update,
)


def _adam_step(
    weight: Tensor,
    grad: Tensor,
    mean: Tensor,
    var: Tensor,
    lr: float,
    beta1: float,
    beta2: float,
    epsilon: float,
) -> None:
    spread = average_in_squares(var, grad, beta2).sqrt().add_(epsilon)
    weight.addcdiv_(average_in(mean, grad, beta1), spread, value=-lr)


@update(
    "adam_update",
    "_sparse_adam_update",
    mutates=["mean", "var"],
    lazy_for=("default", "row_sparse"),
)
def adam_update(
    weight: Tensor,
    grad: Tensor,
    mean: Tensor,
    var: Tensor,
    *,
    lr: float,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-8,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    lazy_update: bool = True,
) -> None:
    """Adam, with no bias correction of its own. The decay is added before clipping."""
    grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight, wd)
    _adam_step(weight, grad, mean, var, lr, beta1, beta2, epsilon)


def _adamw_steps(
    arrays: Sequence[Sequence[Tensor]],
    rescale: Tensor,
    clip: float,
    rates: Sequence[Sequence[float]],
    *moments: float,
) -> None:
    """A step for each group of arrays. `rates` are the lrs, the wds and the etas."""
    scale = rescale.item()
    if not scale or not math.isfinite(scale):
        return
    for (weight, grad, mean, var, *master), lr, wd, eta in zip(arrays, *rates, strict=True):
        target = master[0] if master else weight
        if wd:
            target.mul_(1 - eta * wd)
        grad = prepared_gradient(grad, scale, clip, target)
        _adam_step(target, grad, mean, var, eta * lr, *moments)
        if master:
            weight.copy_(target)


def _adamw_shapes(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike(inputs[:-1], outputs, p)
    inputs[-1].unify((1,))


def _adamw_types(inputs: Types, outputs: Types, p: Params) -> None:
    (mixed_precision if len(inputs) == 6 else one_float_type)(inputs[:-1], outputs, p)


_ADAMW: dict[str, Any] = {
    "mutates": ["mean", "var", "weight32"],
    "shape": _adamw_shapes,
    "dtype": _adamw_types,
}


@update("_adamw_update", **_ADAMW)
def adamw_update(
    weight: Tensor,
    grad: Tensor,
    mean: Tensor,
    var: Tensor,
    rescale_grad: Tensor,
    *,
    lr: float,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-8,
    wd: float = 0.0,
    eta: float,
    clip_gradient: float = -1.0,
) -> None:
    """AdamW, at `eta` times the rate. Nothing changes if `rescale_grad` is 0 or not finite."""
    arrays, rates = [(weight, grad, mean, var)], ([lr], [wd], [eta])
    _adamw_steps(arrays, rescale_grad, clip_gradient, rates, beta1, beta2, epsilon)


@update("_mp_adamw_update", **_ADAMW)
def mp_adamw_update(
    weight: Tensor,
    grad: Tensor,
    mean: Tensor,
    var: Tensor,
    weight32: Tensor,
    rescale_grad: Tensor,
    *,
    lr: float,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-8,
    wd: float = 0.0,
    eta: float,
    clip_gradient: float = -1.0,
) -> None:
    """`_adamw_update` on a float32 master copy of the weight."""
    arrays, rates = [(weight, grad, mean, var, weight32)], ([lr], [wd], [eta])
    _adamw_steps(arrays, rescale_grad, clip_gradient, rates, beta1, beta2, epsilon)


@multi_update(
    "_multi_adamw_update", "weight grad mean var", lists="lrs wds etas", tail="rescale_grad"
)
def multi_adamw_update(
    *data: Tensor,
    lrs: Floats,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-8,
    wds: Floats,
    etas: Floats,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`_adamw_update` for several weights. The last array is `rescale_grad`."""
    arrays = groups(data, 4, num_weights)
    _adamw_steps(arrays, data[-1], clip_gradient, (lrs, wds, etas), beta1, beta2, epsilon)


@multi_update(
    "_multi_mp_adamw_update",
    "weight grad mean var weight32",
    lists="lrs wds etas",
    tail="rescale_grad",
)
def multi_mp_adamw_update(
    *data: Tensor,
    lrs: Floats,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-8,
    wds: Floats,
    etas: Floats,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`_mp_adamw_update` for several weights. The last array is `rescale_grad`."""
    arrays = mixed_groups(data, 5, num_weights)
    _adamw_steps(arrays, data[-1], clip_gradient, (lrs, wds, etas), beta1, beta2, epsilon)

"""Stochastic gradient descent: plain, with momentum, Nesterov's, and by sign.

`lazy_update` matters only for a row-sparse gradient, and is applied in `sparse/updates.py`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from ..framework.params import Floats
from .common import (
    groups,
    mixed_groups,
    mixed_precision,
    multi_update,
    prepared_gradient,
    update,
)


def _add_scaled(target: Tensor, values: Tensor, factor: float | Tensor) -> None:
    if isinstance(factor, Tensor):
        target.addcmul_(values, factor)
    elif factor:
        target.add_(values, alpha=factor)


def _descend(
    weight: Tensor,
    grad: Tensor,
    mom: Tensor | None,
    lr: Any,
    momentum: float,
    wd: Any,
    rescale: float,
    clip: float,
) -> None:
    """One step. `lr` and `wd` are numbers, or both are tensors with no axes."""
    if clip >= 0 or grad.dtype != weight.dtype:
        grad, rescale = prepared_gradient(grad, rescale, clip, weight), 1.0
    if mom is None:
        if isinstance(lr, Tensor) or wd:
            weight.mul_(1 - lr * wd)
        _add_scaled(weight, grad, -lr * rescale)
    else:
        _add_scaled(mom.mul_(momentum), weight, -lr * wd)
        _add_scaled(mom, grad, -lr * rescale)
        weight.add_(mom)


def _descend_all(
    arrays: Sequence[Sequence[Tensor]],
    lrs: Any,
    wds: Any,
    momentum: float | None,
    rescale: float,
    clip: float,
) -> None:
    """A step for each group of a weight, its gradient, and any momentum and master weight."""
    for (weight, grad, *states), lr, wd in zip(arrays, lrs, wds, strict=True):
        mom = None if momentum is None else states.pop(0)
        _descend(states[0] if states else weight, grad, mom, lr, momentum or 0.0, wd, rescale, clip)
        if states:
            weight.copy_(states[0])


@update("sgd_update", "_sparse_sgd_update", lazy_for=("default", "row_sparse"))
def sgd_update(
    weight: Tensor,
    grad: Tensor,
    *,
    lr: float,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    lazy_update: bool = True,
) -> None:
    """`weight -= lr * (grad + wd * weight)`, with the gradient rescaled and then clipped."""
    _descend(weight, grad, None, lr, 0.0, wd, rescale_grad, clip_gradient)


@update(
    "sgd_mom_update", "_sparse_sgd_mom_update", mutates=["mom"], lazy_for=("default", "row_sparse")
)
def sgd_mom_update(
    weight: Tensor,
    grad: Tensor,
    mom: Tensor,
    *,
    lr: float,
    momentum: float = 0.0,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    lazy_update: bool = True,
) -> None:
    """`mom = momentum * mom - lr * (grad + wd * weight)`, and then `weight += mom`."""
    _descend(weight, grad, mom, lr, momentum, wd, rescale_grad, clip_gradient)


@update("mp_sgd_update", mutates=["weight32"], dtype=mixed_precision)
def mp_sgd_update(
    weight: Tensor,
    grad: Tensor,
    weight32: Tensor,
    *,
    lr: float,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    lazy_update: bool = True,
) -> None:
    """`sgd_update` on a float32 master copy of the weight."""
    _descend(weight32, grad, None, lr, 0.0, wd, rescale_grad, clip_gradient)
    weight.copy_(weight32)


@update("mp_sgd_mom_update", mutates=["mom", "weight32"], dtype=mixed_precision)
def mp_sgd_mom_update(
    weight: Tensor,
    grad: Tensor,
    mom: Tensor,
    weight32: Tensor,
    *,
    lr: float,
    momentum: float = 0.0,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    lazy_update: bool = True,
) -> None:
    """`sgd_mom_update` on a float32 master copy of the weight."""
    _descend(weight32, grad, mom, lr, momentum, wd, rescale_grad, clip_gradient)
    weight.copy_(weight32)


@multi_update("multi_sgd_update", "weight grad", lists="lrs wds")
def multi_sgd_update(
    *data: Tensor,
    lrs: Floats,
    wds: Floats,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`sgd_update` for several weights."""
    arrays = groups(data, 2, num_weights)
    _descend_all(arrays, lrs, wds, None, rescale_grad, clip_gradient)


@multi_update("multi_sgd_mom_update", "weight grad mom", lists="lrs wds")
def multi_sgd_mom_update(
    *data: Tensor,
    lrs: Floats,
    wds: Floats,
    momentum: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`sgd_mom_update` for several weights."""
    arrays = groups(data, 3, num_weights)
    _descend_all(arrays, lrs, wds, momentum, rescale_grad, clip_gradient)


@multi_update("multi_mp_sgd_update", "weight grad weight32", lists="lrs wds")
def multi_mp_sgd_update(
    *data: Tensor,
    lrs: Floats,
    wds: Floats,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`mp_sgd_update` for several weights."""
    arrays = mixed_groups(data, 3, num_weights)
    _descend_all(arrays, lrs, wds, None, rescale_grad, clip_gradient)


@multi_update("multi_mp_sgd_mom_update", "weight grad mom weight32", lists="lrs wds")
def multi_mp_sgd_mom_update(
    *data: Tensor,
    lrs: Floats,
    wds: Floats,
    momentum: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`mp_sgd_mom_update` for several weights."""
    arrays = mixed_groups(data, 4, num_weights)
    _descend_all(arrays, lrs, wds, momentum, rescale_grad, clip_gradient)


@multi_update("preloaded_multi_sgd_update", "weight grad", tail="lrs wds")
def preloaded_multi_sgd_update(
    *data: Tensor,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`multi_sgd_update`, with the rates and decays in the last two arrays."""
    arrays = groups(data, 2, num_weights)
    _descend_all(arrays, data[-2], data[-1], None, rescale_grad, clip_gradient)


@multi_update("preloaded_multi_sgd_mom_update", "weight grad mom", tail="lrs wds")
def preloaded_multi_sgd_mom_update(
    *data: Tensor,
    momentum: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`multi_sgd_mom_update`, with the rates and decays in the last two arrays."""
    arrays = groups(data, 3, num_weights)
    _descend_all(arrays, data[-2], data[-1], momentum, rescale_grad, clip_gradient)


@multi_update("preloaded_multi_mp_sgd_update", "weight grad weight32", tail="lrs wds")
def preloaded_multi_mp_sgd_update(
    *data: Tensor,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`multi_mp_sgd_update`, with the rates and decays in the last two arrays."""
    arrays = mixed_groups(data, 3, num_weights)
    _descend_all(arrays, data[-2], data[-1], None, rescale_grad, clip_gradient)


@multi_update("preloaded_multi_mp_sgd_mom_update", "weight grad mom weight32", tail="lrs wds")
def preloaded_multi_mp_sgd_mom_update(
    *data: Tensor,
    momentum: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    num_weights: int = 1,
) -> None:
    """`multi_mp_sgd_mom_update`, with the rates and decays in the last two arrays."""
    arrays = mixed_groups(data, 4, num_weights)
    _descend_all(arrays, data[-2], data[-1], momentum, rescale_grad, clip_gradient)


def _nag_on_a_copy(weight: Tensor, grad: Tensor, mom: Tensor, **params: float) -> None:
    """Here the momentum is fed with the decay of the old weight."""
    before = weight.clone()
    nag_mom_update(weight, grad, mom, **params)
    _add_scaled(mom, weight - before, params["lr"] * params["wd"])


@update("nag_mom_update", mutates=["mom"], on_copies=_nag_on_a_copy)
def nag_mom_update(
    weight: Tensor,
    grad: Tensor,
    mom: Tensor,
    *,
    lr: float,
    momentum: float = 0.0,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
) -> None:
    """Nesterov's momentum: the weight moves on by what the next step's momentum will add."""
    grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight)
    mom.mul_(momentum).add_(grad, alpha=-lr)
    if wd:
        weight.mul_(1 - (1 + momentum) * lr * wd)
    weight.add_(mom, alpha=momentum).add_(grad, alpha=-lr)
    # Updating in place, MXNet feeds the momentum with the decay of the new weight.
    _add_scaled(mom, weight, -lr * wd)


@update("mp_nag_mom_update", mutates=["mom", "weight32"], dtype=mixed_precision)
def mp_nag_mom_update(
    weight: Tensor,
    grad: Tensor,
    mom: Tensor,
    weight32: Tensor,
    *,
    lr: float,
    momentum: float = 0.0,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
) -> None:
    """`nag_mom_update` on a float32 master copy of the weight."""
    grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight32)
    nag_mom_update(weight32, grad, mom, lr=lr, momentum=momentum, wd=wd)
    weight.copy_(weight32)


@update("signsgd_update")
def signsgd_update(
    weight: Tensor,
    grad: Tensor,
    *,
    lr: float,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
) -> None:
    """Step by the gradient's sign. As in MXNet, that is taken before rescaling and clipping."""
    weight.mul_(1 - lr * wd).add_(grad.sign(), alpha=-lr)


@update("signum_update", mutates=["mom"])
def signum_update(
    weight: Tensor,
    grad: Tensor,
    mom: Tensor,
    *,
    lr: float,
    momentum: float = 0.0,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    wd_lh: float = 0.0,
) -> None:
    """Step by the momentum's sign. `wd_lh` decays the weight directly, `wd` by its gradient."""
    if clip_gradient >= 0:
        grad, rescale_grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight), 1.0
    # Terms that cancel must leave a sign of 0, which a fused multiply-add would miss.
    mom.mul_(momentum).sub_(weight * ((1 - momentum) * wd))
    mom.sub_(grad * ((1 - momentum) * rescale_grad))
    weight.mul_(1 - lr * wd_lh).add_(mom.sign(), alpha=lr)

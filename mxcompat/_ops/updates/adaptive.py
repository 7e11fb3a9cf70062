"""Updates that divide by a history of squared gradients: RMSProp, AdaGrad, FTRL and FTML."""

from __future__ import annotations

import torch
from torch import Tensor

from ..framework.params import Double
from ..framework.rules import Params, Shapes, all_alike
from .common import average_in, average_in_squares, prepared_gradient, update


@update("rmsprop_update", mutates=["n"])
def rmsprop_update(
    weight: Tensor,
    grad: Tensor,
    n: Tensor,
    *,
    lr: float,
    gamma1: float = 0.95,
    epsilon: float = 1e-8,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    clip_weights: float = -1.0,
) -> None:
    """RMSProp, with `epsilon` under the root."""
    grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight, wd)
    spread = (average_in_squares(n, grad, gamma1) + epsilon).sqrt_()
    weight.addcdiv_(grad, spread, value=-lr)
    if clip_weights >= 0:
        weight.clamp_(-clip_weights, clip_weights)


@update("rmspropalex_update", mutates=["n", "g", "delta"])
def rmspropalex_update(
    weight: Tensor,
    grad: Tensor,
    n: Tensor,
    g: Tensor,
    delta: Tensor,
    *,
    lr: float,
    gamma1: float = 0.95,
    gamma2: float = 0.9,
    epsilon: float = 1e-8,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    clip_weights: float = -1.0,
) -> None:
    """Graves's RMSProp, which is centred and has momentum `gamma2`."""
    grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight, wd)
    average_in_squares(n, grad, gamma1)
    average_in(g, grad, gamma1)
    spread = torch.addcmul(n, g, g, value=-1).add_(epsilon).sqrt_()
    weight.add_(delta.mul_(gamma2).addcdiv_(grad, spread, value=-lr))
    if clip_weights >= 0:
        weight.clamp_(-clip_weights, clip_weights)


def _adagrad_shapes(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    if p.wd:
        raise ValueError(f"wd must be 0, not {p.wd}")
    all_alike(inputs, outputs, p)


@update(
    "_sparse_adagrad_update",
    mutates=["history"],
    shape=_adagrad_shapes,
    lazy_for=("default", "row_sparse"),
)
def adagrad_update(
    weight: Tensor,
    grad: Tensor,
    history: Tensor,
    *,
    lr: float,
    epsilon: float = 1e-7,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
) -> None:
    """AdaGrad, with `epsilon` under the root. It takes no weight decay."""
    grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight)
    weight.addcdiv_(grad, (history.addcmul_(grad, grad) + epsilon).sqrt_(), value=-lr)


def _group_shapes(inputs: Shapes, outputs: Shapes, p: Params) -> None:
    all_alike(inputs[:2], outputs, p)
    history = inputs[2]
    history.unify((inputs[0].dims[0], *[1] * (len(history.dims) - 1)))


@update(
    "_contrib_group_adagrad_update",
    mutates=["history"],
    shape=_group_shapes,
    lazy_for=("default", "row_sparse"),
)
def group_adagrad_update(
    weight: Tensor,
    grad: Tensor,
    history: Tensor,
    *,
    lr: float,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
    epsilon: float = 1e-5,
) -> None:
    """AdaGrad with one history for each row, which sums the row's mean squared gradient."""
    grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight)
    history.add_(grad.square().unsqueeze(-1).flatten(1).mean(1).view_as(history))
    spread = (history + epsilon).sqrt_().view(len(weight), *[1] * (weight.ndim - 1))
    weight.addcdiv_(grad, spread, value=-lr)


@update("ftrl_update", "_sparse_ftrl_update", mutates=["z", "n"], lazy_for=("row_sparse",))
def ftrl_update(
    weight: Tensor,
    grad: Tensor,
    z: Tensor,
    n: Tensor,
    *,
    lr: float,
    lamda1: float = 0.01,
    beta: float = 1.0,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_gradient: float = -1.0,
) -> None:
    """FTRL-Proximal. A weight is zero while its `z` is within `lamda1` of zero."""
    grad = prepared_gradient(grad, rescale_grad, clip_gradient, weight)
    before = n.sqrt()
    after = n.addcmul_(grad, grad).sqrt()
    z.add_(grad).addcdiv_(before.sub_(after).mul_(weight), z.new_full((), lr))
    torch.div(z.clamp(-lamda1, lamda1).sub_(z), after.add_(beta).div_(lr).add_(wd), out=weight)


@update("ftml_update", mutates=["d", "v", "z"])
def ftml_update(
    weight: Tensor,
    grad: Tensor,
    d: Tensor,
    v: Tensor,
    z: Tensor,
    *,
    lr: float,
    beta1: float = 0.6,
    beta2: float = 0.999,
    epsilon: Double = 9.9999999392252903e-09,
    t: int,
    wd: float = 0.0,
    rescale_grad: float = 1.0,
    clip_grad: float = -1.0,
) -> None:
    """Follow the Moving Leader, at step `t`."""
    grad = prepared_gradient(grad, rescale_grad, clip_grad, weight, wd)
    spread = (average_in_squares(v, grad, beta2) / (1 - beta2**t)).sqrt_().add_(epsilon)
    current = spread.mul_(1 - beta1**t).div_(lr)
    average_in(z, grad, beta1).addcmul_(d.mul_(beta1).sub_(current), weight)
    torch.div(z, d.copy_(current), out=weight).neg_()

"""The commonest updates in one pass over their arrays, by PyTorch's fused optimizer kernels."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import torch_internals
from ..._core.fast_paths import FUSED_ADAM, FUSED_SGD
from ..framework.registry import fast_path
from ..framework.rules import Params
from ..framework.traits import Kernel
from .adam import adam_update
from .common import prepared_gradient
from .sgd import sgd_mom_update


def _can_fuse(*tensors: Tensor) -> bool:
    return all(x.dtype is torch.float32 and not x.is_meta and x.is_contiguous() for x in tensors)


@fast_path(sgd_mom_update)
def _fused_sgd(p: Params, plain: Kernel) -> Kernel:
    clips = p.clip_gradient >= 0
    rescale = 1.0 if clips else p.rescale_grad
    if p.momentum <= 0 or abs(p.lr * rescale) <= 1e-8 or not FUSED_SGD.is_supported():
        return plain
    # MXNet's momentum holds the rate. PyTorch's does too if the rate is given as dampening.
    settings = {"lr": -1.0, "dampening": 1 + p.lr * rescale, "weight_decay": p.wd / rescale}

    def step(weight: Tensor, grad: Tensor, mom: Tensor) -> None:
        # CUDA's kernel holds the dampening as a float32, which would round a small rate away.
        if not (weight.is_cpu and _can_fuse(weight, grad, mom)):
            return plain(weight, grad, mom)
        FUSED_SGD.hits += 1
        if clips:
            grad = prepared_gradient(grad, p.rescale_grad, p.clip_gradient, weight)
        return torch_internals.fused_sgd(weight, grad, mom, momentum=p.momentum, **settings)

    return step


@fast_path(adam_update)
def _fused_adam(p: Params, plain: Kernel) -> Kernel:
    if max(abs(p.beta1), abs(p.beta2)) >= 1 or not FUSED_ADAM.is_supported():
        return plain
    settings = {"lr": p.lr, "beta1": p.beta1, "beta2": p.beta2, "eps": p.epsilon}

    def step(weight: Tensor, grad: Tensor, mean: Tensor, var: Tensor) -> None:
        if not _can_fuse(weight, grad, mean, var):
            return plain(weight, grad, mean, var)
        FUSED_ADAM.hits += 1
        grad = prepared_gradient(grad, p.rescale_grad, p.clip_gradient, weight, p.wd)
        return torch_internals.fused_adam(weight, grad, mean, var, **settings)

    return step

"""Gradient proxies: the float tensors that stand for sparse and integer ones in PyTorch's graph.

MXNet differentiates a sparse array as the dense array that it stands for, and gives integer arrays
integer gradients. PyTorch does neither. So while such a tensor is recorded, its attribute `proxy`
is a float tensor of the full shape, which receives the gradient. A proxy's values mean nothing,
and most take no memory. A dense float tensor is its own proxy.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .sparse.layout import Operand, Sparse, values_of


def new_proxy(operand: Operand) -> Tensor:
    """A proxy for `operand` that has no history."""
    values = values_of(operand)
    if not values.is_floating_point():
        widest = torch.float32 if values.is_mps else torch.float64
        return values.new_zeros((), dtype=widest).expand(operand.shape)
    # `.data` has its own version counter, so the array may change before backward.
    return values.data if values is operand else values.new_zeros(()).expand(operand.shape)


def _attached(operand: Operand) -> Tensor | None:
    if isinstance(operand, Tensor) and operand.is_floating_point():
        return operand
    return getattr(operand, "proxy", None)


def proxy_of(operand: Operand) -> Tensor:
    """The tensor that stands for `operand` in PyTorch's graph."""
    proxy = _attached(operand)
    return new_proxy(operand) if proxy is None else proxy


def with_proxy(operand: Operand, proxy: Tensor) -> Any:
    """`operand`, with the history of `proxy`."""
    if isinstance(operand, Sparse):
        return operand.tracked_by(proxy)
    if operand.is_floating_point():
        return proxy
    alias: Any = operand.data
    alias.proxy = proxy
    return alias


def is_tracked(operand: Operand) -> bool:
    """Whether a gradient is wanted for `operand`."""
    proxy = _attached(operand)
    return proxy is not None and proxy.requires_grad and torch.is_grad_enabled()


def save_object(ctx: Any, value: object) -> None:
    """Keep `value` for a Function's backward. Unlike an attribute, it is freed with the graph."""
    holder: Any = torch.empty(0, device="meta")
    holder.value = value
    ctx.save_for_backward(holder)


def saved_object(ctx: Any) -> Any:
    """What `save_object` kept."""
    return ctx.saved_tensors[0].value

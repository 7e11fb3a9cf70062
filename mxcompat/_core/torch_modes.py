"""Keeping the caller's PyTorch modes, such as autocast and inference mode, out of our results."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import torch
from torch import Tensor, is_grad_enabled, is_inference_mode_enabled

from .torch_internals import is_autocast_enabled, no_autocast

P = ParamSpec("P")
T = TypeVar("T")


def in_default_modes(function: Callable[P, T]) -> Callable[P, T]:
    """Have `function` run with grad mode on, and with inference mode and autocast off."""

    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        if is_grad_enabled() and not is_inference_mode_enabled() and not is_autocast_enabled():
            return function(*args, **kwargs)
        with torch.inference_mode(False), no_autocast():  # The first also turns grad mode on.
            return function(*args, **kwargs)

    return wrapper


@in_default_modes
def ordinary_alias(tensor: Tensor) -> Tensor:
    """A tensor on the memory of an inference tensor, which can be changed and differentiated."""
    layout = tensor.storage_offset(), tensor.shape, tensor.stride()
    return tensor.new_empty(0).set_(tensor.untyped_storage(), *layout)

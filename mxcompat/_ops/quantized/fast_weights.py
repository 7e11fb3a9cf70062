"""Rounding a float weight to integers once, and not at each call."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TypeVar

import torch
from torch import Tensor

from ..._core import versions
from ..._core.fast_paths import PACKED_WEIGHTS
from ..exporting import capturing

R = TypeVar("R")
Setting = Tensor | bool | None


def _equal(first: Setting, second: Setting) -> bool:
    if isinstance(first, Tensor) and isinstance(second, Tensor):
        return torch.equal(first, second)
    return first is second


def kept_with_weight(derive: Callable[..., R]) -> Callable[..., R]:
    """Decorates `derive(weight, *settings)`, to keep its result until one of them changes.

    The settings are small, and often computed afresh, so they are compared by value.
    """

    @functools.wraps(derive)
    def cached(weight: Tensor, *settings: Setting) -> R:
        tracked = any(isinstance(x, Tensor) and x.requires_grad for x in (weight, *settings))
        if tracked or capturing() or not (PACKED_WEIGHTS.is_active and weight.is_cpu):
            return derive(weight, *settings)
        kept = versions.derived_from(weight)
        if derive in kept and all(map(_equal, kept[derive][0], settings)):
            PACKED_WEIGHTS.hits += 1
        else:
            copies = [x.clone() if isinstance(x, Tensor) else x for x in settings]
            kept[derive] = copies, derive(weight, *settings)
        return kept[derive][1]

    return cached

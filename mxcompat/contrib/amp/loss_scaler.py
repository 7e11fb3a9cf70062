"""Dynamic loss scaling, which keeps small gradients from vanishing in 16 bits."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from typing import Any

from ... import autograd
from ..._array.invoke import run


class LossScaler:
    """A factor that halves after an overflow, and doubles after 2,000 steps without one."""

    def __init__(self) -> None:
        self._loss_scale = self._next_loss_scale = 2.0**16
        self._max_loss_scale = 2.0**24
        self._scale_seq_len = 2000
        self._unskipped = 0

    @property
    def loss_scale(self) -> float:
        """The factor for the next loss."""
        return self._loss_scale

    def has_overflow(self, params: Iterable[Any]) -> bool:
        """Whether a gradient is not finite. As in MXNet, the factor reacts one step later."""
        grads = [param._grad[0] for param in params if param._grad is not None]
        with autograd.pause():
            finite = not grads or bool(run("multi_all_finite", *grads, num_arrays=len(grads)))
        scale = self._loss_scale = self._next_loss_scale
        self._unskipped = self._unskipped + 1 if finite else 0
        if not finite:
            self._next_loss_scale = scale / 2
        elif self._unskipped == self._scale_seq_len:
            self._next_loss_scale, self._unskipped = min(scale * 2, self._max_loss_scale), 0
        if self._next_loss_scale != scale:
            logging.info("AMP: the loss scale goes from %g to %g", scale, self._next_loss_scale)
        return not finite

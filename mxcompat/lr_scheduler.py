"""Learning rates as functions of the number of updates."""

from __future__ import annotations

import itertools
import logging
import math
from collections.abc import Sequence

__all__ = [
    "CosineScheduler",
    "FactorScheduler",
    "LRScheduler",
    "MultiFactorScheduler",
    "PolyScheduler",
]


class LRScheduler:
    """The base of schedules: a warm-up, "linear" or "constant", from `warmup_begin_lr`."""

    def __init__(
        self,
        base_lr: float = 0.01,
        warmup_steps: int = 0,
        warmup_begin_lr: float = 0,
        warmup_mode: str = "linear",
    ) -> None:
        if warmup_steps < 0:
            raise ValueError(f"warmup_steps cannot be negative, and is {warmup_steps}")
        if warmup_begin_lr > base_lr:
            raise ValueError(f"warmup_begin_lr ({warmup_begin_lr}) is above base_lr ({base_lr})")
        if warmup_mode not in ("linear", "constant"):
            raise ValueError(f"warmup_mode must be linear or constant, not {warmup_mode!r}")
        self.base_lr = self.warmup_final_lr = base_lr
        self.warmup_steps, self.warmup_mode = warmup_steps, warmup_mode
        self.warmup_begin_lr = warmup_begin_lr

    def get_warmup_lr(self, num_update: int) -> float:
        """The rate at an update within the warm-up."""
        if num_update >= self.warmup_steps:
            raise ValueError(f"the warm-up of {self.warmup_steps} updates is over by {num_update}")
        rise = self.warmup_final_lr - self.warmup_begin_lr if self.warmup_mode == "linear" else 0
        return self.warmup_begin_lr + rise * num_update / self.warmup_steps

    def __call__(self, num_update: int) -> float:
        """The rate at update `num_update`, which must not fall from one call to the next."""
        if num_update < self.warmup_steps:
            return self.get_warmup_lr(num_update)
        self._advance(num_update)
        return self.base_lr

    def _advance(self, num_update: int) -> None:
        """Bring `base_lr` up to date."""
        raise NotImplementedError(f"{type(self).__name__} must define __call__")


class _Stepwise(LRScheduler):
    """Multiplies the rate by `factor` now and then. `count` is when it last did."""

    def _start(self, steps: Sequence[int], factor: float) -> None:
        if not len(steps) or any(a >= b for a, b in itertools.pairwise(steps)) or steps[0] < 1:
            raise ValueError(f"step must be at least 1, and rise if it is a list; it is {steps}")
        if factor > 1:
            raise ValueError(f"a factor of {factor} would raise the rate; it must be at most 1")
        self.factor, self.count = factor, 0

    def _drop(self, num_update: int, floor: float = -math.inf) -> None:
        self.base_lr = max(self.base_lr * self.factor, floor)
        logging.info("Update[%d]: Change learning rate to %0.5e", num_update, self.base_lr)


class FactorScheduler(_Stepwise):
    """Multiplies the rate by `factor` after every `step` updates, down to `stop_factor_lr`."""

    def __init__(
        self,
        step: int,
        factor: float = 1,
        stop_factor_lr: float = 1e-8,
        base_lr: float = 0.01,
        warmup_steps: int = 0,
        warmup_begin_lr: float = 0,
        warmup_mode: str = "linear",
    ) -> None:
        super().__init__(base_lr, warmup_steps, warmup_begin_lr, warmup_mode)
        self._start([step], factor)
        self.step, self.stop_factor_lr = step, stop_factor_lr

    def _advance(self, num_update: int) -> None:
        while self.count + self.step < num_update:
            self.count += self.step
            self._drop(num_update, self.stop_factor_lr)


class MultiFactorScheduler(_Stepwise):
    """Multiplies the rate by `factor` after each of the updates listed in `step`."""

    def __init__(
        self,
        step: Sequence[int],
        factor: float = 1,
        base_lr: float = 0.01,
        warmup_steps: int = 0,
        warmup_begin_lr: float = 0,
        warmup_mode: str = "linear",
    ) -> None:
        super().__init__(base_lr, warmup_steps, warmup_begin_lr, warmup_mode)
        self._start(step, factor)
        self.step, self.cur_step_ind = step, 0

    def _advance(self, num_update: int) -> None:
        while self.cur_step_ind < len(self.step) and self.step[self.cur_step_ind] < num_update:
            self.count = self.step[self.cur_step_ind]
            self.cur_step_ind += 1
            self._drop(num_update)


class _Annealing(LRScheduler):
    """Moves from the first rate to `final_lr` between the warm-up and `max_update`."""

    def _start(self, max_update: int, final_lr: float) -> None:
        if max_update < 1:
            raise ValueError(f"max_update must be at least 1, not {max_update}")
        self.max_update, self.max_steps = max_update, max_update - self.warmup_steps
        # An optimizer's learning_rate overwrites base_lr but not this, as in MXNet.
        self.base_lr_orig, self.final_lr = self.base_lr, final_lr

    def _remaining(self, progress: float) -> float:
        """The share of the way still to go, as `progress` runs from 0 to 1."""
        raise NotImplementedError

    def _advance(self, num_update: int) -> None:
        if num_update <= self.max_update:
            progress = (num_update - self.warmup_steps) / self.max_steps if self.max_steps else 1
            span = self.base_lr_orig - self.final_lr
            self.base_lr = self.final_lr + span * self._remaining(progress)


class PolyScheduler(_Annealing):
    """Falls to `final_lr` as (1 - progress) ** pwr."""

    def __init__(
        self,
        max_update: int,
        base_lr: float = 0.01,
        pwr: float = 2,
        final_lr: float = 0,
        warmup_steps: int = 0,
        warmup_begin_lr: float = 0,
        warmup_mode: str = "linear",
    ) -> None:
        super().__init__(base_lr, warmup_steps, warmup_begin_lr, warmup_mode)
        self._start(max_update, final_lr)
        self.power = pwr

    def _remaining(self, progress: float) -> float:
        return (1 - progress) ** self.power


class CosineScheduler(_Annealing):
    """Falls to `final_lr` along half a period of a cosine."""

    def __init__(
        self,
        max_update: int,
        base_lr: float = 0.01,
        final_lr: float = 0,
        warmup_steps: int = 0,
        warmup_begin_lr: float = 0,
        warmup_mode: str = "linear",
    ) -> None:
        super().__init__(base_lr, warmup_steps, warmup_begin_lr, warmup_mode)
        self._start(max_update, final_lr)

    def _remaining(self, progress: float) -> float:
        return (1 + math.cos(math.pi * progress)) / 2

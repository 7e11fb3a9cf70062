"""Gradient descent and its variants with momentum."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from typing_extensions import Unpack

from .. import ndarray as nd
from .._array.ndarray import NDArray
from .base import (
    Index,
    Optimizer,
    OptimizerOptions,
    OptionsBesideRate,
    Rule,
    as_sequences,
    dense,
    register,
    subtract_step,
    zeros_like,
)


def aggregation_size(default: int) -> int:
    """How many parameters to update in one call."""
    return int(os.environ.get("MXNET_OPTIMIZER_AGGREGATION_SIZE", default))


def _norm(array: NDArray) -> float:
    return float(array.astype(np.float32, copy=False).norm().asscalar())


class _Momentum(Rule):
    """Keeps a velocity for each parameter, unless `momentum` is 0."""

    momentum: float

    def create_state(self, index: Index, weight: NDArray) -> Any:
        lazy = getattr(self, "lazy_update", True)
        return zeros_like(weight, None if lazy else "default") if self.momentum else None

    def _current_momentum(self) -> float:
        return self.momentum

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        options = {"lr": lr, "wd": wd, "lazy_update": getattr(self, "lazy_update", True)}
        if self.momentum <= 0:
            self._run_update("sgd_update", weight, grad, **options)
        elif state is None:
            raise ValueError(
                f"parameter {index} has no velocity: its state was made for momentum 0"
            )
        else:
            self._run_update(
                "sgd_mom_update", weight, grad, state, momentum=self._current_momentum(), **options
            )


class _MultiPrecisionMomentum(_Momentum):
    """Updates several parameters at one rate, and has states of (velocity, master weight)."""

    def create_state_multi_precision(self, index: Index, weight: NDArray) -> Any:
        state = super().create_state_multi_precision(index, weight)
        return state[::-1] if self._has_master(weight) else state

    def update(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        self._update_impl(index, weight, grad, state, multi_precision=False)

    def update_multi_precision(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        halves = self.multi_precision and self._has_master(as_sequences(index, weight)[1][0])
        self._update_impl(index, weight, grad, state, multi_precision=halves)

    def _rates(
        self, indices: Sequence[Index], weights: Sequence[NDArray], grads: Sequence[NDArray]
    ) -> tuple[list[float], list[float]]:
        return self._get_lrs(indices), self._get_wds(indices)

    def _update_impl(
        self, indices: Any, weights: Any, grads: Any, states: Any, multi_precision: bool = False
    ) -> None:
        indices, weights, grads, states = as_sequences(indices, weights, grads, states)
        self._update_count(indices)
        rates = self._rates(indices, weights, grads)
        for index, weight, grad, state, lr, wd in zip(
            indices, weights, grads, states, *rates, strict=True
        ):
            if multi_precision:
                velocity, master = state
                self._update_one(index, master, dense(grad).astype(np.float32), velocity, lr, wd)
                master.copyto(weight)
            else:
                self._update_one(index, weight, grad, state, lr, wd)


@register
class SGD(_MultiPrecisionMomentum):
    """v = momentum * v - lr * (g + wd * w); w += v.

    With `lazy_update`, the rows that a row-sparse gradient lacks are left as they are.
    """

    def __init__(
        self, momentum: float = 0.0, lazy_update: bool = True, **kwargs: Unpack[OptimizerOptions]
    ) -> None:
        super().__init__(**kwargs)
        self.momentum, self.lazy_update = momentum, lazy_update
        self.aggregate_num = aggregation_size(4)


@register
class ccSGD(SGD):
    """An old name for SGD."""


@register
class NAG(_MultiPrecisionMomentum):
    """SGD with Nesterov's momentum."""

    def __init__(self, momentum: float = 0.0, **kwargs: Unpack[OptimizerOptions]) -> None:
        super().__init__(**kwargs)
        self.momentum = momentum

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return zeros_like(weight, "default") if self.momentum else None

    def _rates(
        self, indices: Sequence[Index], weights: Sequence[NDArray], grads: Sequence[NDArray]
    ) -> tuple[list[float], list[float]]:
        return list(map(self._get_lr, indices)), list(map(self._get_wd, indices))

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        if state is None:
            super()._update_one(index, weight, grad, state, lr, wd)
        else:
            self._run_update(
                "nag_mom_update", weight, grad, state, lr=lr, wd=wd, momentum=self.momentum
            )


@register
class LARS(_MultiPrecisionMomentum):
    """SGD with each layer's rate scaled by eta * |w| / (|g| + wd * |w| + eps).

    Biases, gammas and betas keep the plain rate. `momentum_correction` rescales the velocity when
    the rate changes.
    """

    _decaying = ("_weight",)

    def __init__(
        self,
        momentum: float = 0.0,
        lazy_update: bool = True,
        eta: float = 0.001,
        eps: float = 0,
        momentum_correction: bool = True,
        **kwargs: Unpack[OptimizerOptions],
    ) -> None:
        super().__init__(**kwargs)
        self.momentum, self.momentum_correction = momentum, momentum_correction
        self.lazy_update, self.eta, self.eps = lazy_update, eta, eps
        self.aggregate_num = aggregation_size(4)
        self.last_lr: Any = None
        self.cur_lr: Any = None

    def _get_lrs(self, indices: Sequence[Index]) -> list[float]:
        rate = self._base_rate()
        self.last_lr, self.cur_lr = rate if self.cur_lr is None else self.cur_lr, rate
        return super()._get_lrs(indices)

    def _current_momentum(self) -> float:
        corrected = self.momentum_correction and self.last_lr
        return self.momentum * (self.cur_lr / self.last_lr if corrected else 1)

    def _get_lars(self, i: Index, weight: NDArray, g: NDArray, lr: float, wd: float) -> float:
        if str(self.idx2name.get(i, i)).endswith(("bias", "gamma", "beta")):
            return lr
        size, slope = _norm(weight), _norm(g) * abs(self.rescale_grad)
        return lr * self.eta * size / (slope + wd * size + self.eps) if size and slope else lr

    def _rates(
        self, indices: Sequence[Index], weights: Sequence[NDArray], grads: Sequence[NDArray]
    ) -> tuple[list[float], list[float]]:
        lrs, wds = super()._rates(indices, weights, grads)
        return list(map(self._get_lars, indices, weights, grads, lrs, wds)), wds


@register
class LBSGD(_Momentum):
    """SGD on the mean of `batch_scale` gradients, at a rate that warms up to that many times lr.

    `warmup_strategy` is "linear", "power2" or "sqrt"; or "lars", to scale by each layer's norms.
    """

    def __init__(
        self,
        momentum: float = 0.0,
        multi_precision: bool = False,
        warmup_strategy: str = "linear",
        warmup_epochs: int = 5,
        batch_scale: int = 1,
        updates_per_epoch: int = 32,
        begin_epoch: int = 0,
        num_epochs: int = 60,
        **kwargs: Any,
    ) -> None:
        super().__init__(multi_precision=multi_precision, **kwargs)
        self.momentum, self.batch_scale = momentum, batch_scale
        self.warmup_strategy, self.warmup_epochs = warmup_strategy, warmup_epochs
        self.updates_per_epoch, self.num_epochs = updates_per_epoch, num_epochs
        self.init_updates = begin_epoch * updates_per_epoch
        self.cumgrads: dict[Any, dict[str, Any]] = {}

    def _get_lbmult(self, nup: int) -> float:
        span = self.warmup_epochs * self.updates_per_epoch
        if nup >= span:
            return self.batch_scale
        power = {"linear": 1, "power2": 2, "sqrt": 0.5}.get(self.warmup_strategy)
        if power is None or span <= 1:
            return 1
        return 1 + (self.batch_scale - 1) * (nup / span) ** power

    def _get_lars(self, weight: NDArray, g: NDArray, wd: float) -> float:
        size, slope = _norm(weight) ** 2, _norm(g) ** 2
        return min(max(math.sqrt(size / (slope + wd * size + 1e-18)), 0.01), 100)

    def update(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        # Unlike the other optimizers, this reads the schedule before it counts the update.
        lr, wd = self._get_lr(index), self._get_wd(index)
        self._update_count(index)
        tally = self.cumgrads.setdefault(index, {"cum_grad": 0, "num_cums": self.init_updates})
        tally["cum_grad"] = grad + tally["cum_grad"]
        tally["num_cums"] += 1
        if tally["num_cums"] % self.batch_scale:
            return
        mean, tally["cum_grad"] = tally["cum_grad"] / self.batch_scale, 0
        by_layer = self.warmup_strategy == "lars"
        lr *= self._get_lars(weight, mean, wd) if by_layer else self._get_lbmult(tally["num_cums"])
        self._update_one(index, weight, mean, state, lr, wd)


@register
class Signum(_Momentum):
    """Steps by the sign of the averaged gradient. `wd_lh` is a decay kept out of the average."""

    def __init__(
        self,
        learning_rate: float = 0.01,
        momentum: float = 0.9,
        wd_lh: float = 0.0,
        **kwargs: Unpack[OptionsBesideRate],
    ) -> None:
        super().__init__(learning_rate=learning_rate, **kwargs)
        self.momentum, self.wd_lh = momentum, wd_lh

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        if state is None:
            # With no average to pass through, the two decays act alike.
            self._run_update("signsgd_update", weight, grad, lr=lr, wd=wd + self.wd_lh)
        else:
            options = {"momentum": self.momentum, "wd_lh": self.wd_lh}
            self._run_update("signum_update", weight, grad, state, lr=lr, wd=wd, **options)


@register
class DCASGD(Rule):
    """SGD that corrects a stale gradient by lamda * g² * (w - the previous w)."""

    def __init__(
        self, momentum: float = 0.0, lamda: float = 0.04, **kwargs: Unpack[OptimizerOptions]
    ) -> None:
        super().__init__(**kwargs)
        self.momentum, self.lamda = momentum, lamda

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return zeros_like(weight, "default") if self.momentum else None, weight.copy()

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        velocity, previous = state
        grad, current = self._preprocess_grad(grad), dense(weight)
        step = lr * (grad + wd * current + self.lamda * grad * grad * (current - previous))
        if velocity is not None:
            step -= self.momentum * velocity
            velocity[:] = -step
        weight.copyto(previous)
        subtract_step(weight, step)


@register
class SGLD(Rule):
    """Langevin dynamics: half an SGD step, plus Gaussian noise of variance lr."""

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        noise = nd.random.normal(0, math.sqrt(lr), weight.shape, weight.dtype, weight.context)
        subtract_step(weight, lr / 2 * (self._preprocess_grad(grad) + wd * dense(weight)) - noise)


@register
class Test(Optimizer):
    """Adds the rescaled gradient to the weight, for checking a key-value store."""

    __test__ = False  # Keeps pytest from collecting it.

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return zeros_like(weight, "default")

    def update(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        subtract_step(weight, dense(grad) * -self.rescale_grad)
        weight.copyto(state)

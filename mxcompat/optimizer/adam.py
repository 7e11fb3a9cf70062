"""Optimizers that keep running moments of the gradient, with decay rates beta1 and beta2."""

from __future__ import annotations

import math
from typing import Any

from typing_extensions import Unpack

from .. import ndarray as nd
from .._array.invoke import run
from .._array.ndarray import NDArray
from .base import (
    Index,
    OptimizerOptions,
    OptionsBesideRate,
    Rule,
    dense,
    register,
    subtract_step,
    update_average,
    zeros_like,
)
from .sgd import aggregation_size


class _Moments(Rule):
    beta1: float
    beta2: float
    epsilon: float

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return zeros_like(weight, "default"), zeros_like(weight, "default")

    def _betas(self) -> dict[str, Any]:
        return {"beta1": self.beta1, "beta2": self.beta2, "epsilon": self.epsilon}


@register
class Adam(_Moments):
    """w -= lr * sqrt(1 - beta2ᵗ) / (1 - beta1ᵗ) * m / (sqrt(v) + epsilon).

    Decay joins the gradient before clipping. `lazy_update` is as for SGD.
    """

    def __init__(
        self,
        learning_rate: float = 0.001,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        lazy_update: bool = True,
        **kwargs: Unpack[OptionsBesideRate],
    ) -> None:
        super().__init__(learning_rate=learning_rate, **kwargs)
        self.beta1, self.beta2, self.epsilon, self.lazy_update = beta1, beta2, epsilon, lazy_update

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return tuple(zeros_like(weight, None if self.lazy_update else "default") for _ in range(2))

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        t = self._index_update_count[index]
        lr *= math.sqrt(1 - self.beta2**t) / (1 - self.beta1**t)
        options = {"lazy_update": self.lazy_update, **self._betas()}
        self._run_update("adam_update", weight, grad, *state, lr=lr, wd=wd, **options)


@register
class Adamax(_Moments):
    """Adam with a decaying maximum of |g| in place of the second moment."""

    def __init__(
        self,
        learning_rate: float = 0.002,
        beta1: float = 0.9,
        beta2: float = 0.999,
        **kwargs: Unpack[OptionsBesideRate],
    ) -> None:
        super().__init__(learning_rate=learning_rate, **kwargs)
        self.beta1, self.beta2 = beta1, beta2

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        mean, peak = state
        grad = self._preprocess_grad(grad, wd * dense(weight))
        update_average(mean, grad, self.beta1)
        peak[:] = nd.maximum(self.beta2 * peak, abs(grad))
        subtract_step(
            weight, lr / (1 - self.beta1 ** self._index_update_count[index]) * mean / peak
        )


@register
class Nadam(_Moments):
    """Adam with Nesterov's momentum, which warms up at the pace of `schedule_decay`."""

    def __init__(
        self,
        learning_rate: float = 0.001,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        schedule_decay: float = 0.004,
        **kwargs: Unpack[OptionsBesideRate],
    ) -> None:
        super().__init__(learning_rate=learning_rate, **kwargs)
        self.beta1, self.beta2, self.epsilon = beta1, beta2, epsilon
        self.schedule_decay, self.m_schedule = schedule_decay, 1.0

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        t = self._index_update_count[index]
        now, ahead = (self.beta1 * (1 - 0.96 ** (n * self.schedule_decay) / 2) for n in (t, t + 1))
        # As in MXNet, all the parameters advance this one product.
        self.m_schedule *= now
        mean, variance = state
        grad = self._preprocess_grad(grad, wd * dense(weight))
        update_average(mean, grad, self.beta1)
        update_average(variance, grad * grad, self.beta2)
        direction = (1 - now) / (1 - self.m_schedule) * grad
        direction += ahead / (1 - self.m_schedule * ahead) * mean
        subtract_step(
            weight, lr * direction / ((variance / (1 - self.beta2**t)).sqrt() + self.epsilon)
        )


@register
class FTML(_Moments):
    """Follow the Moving Leader (Zheng and Kwok, 2017)."""

    _clip_key = "clip_grad"

    def __init__(
        self,
        beta1: float = 0.6,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        **kwargs: Unpack[OptimizerOptions],
    ) -> None:
        super().__init__(**kwargs)
        self.beta1, self.beta2, self.epsilon = beta1, beta2, epsilon

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return tuple(zeros_like(weight, "default") for _ in range(3))

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        t = self._index_update_count[index]
        self._run_update("ftml_update", weight, grad, *state, lr=lr, wd=wd, t=t, **self._betas())


@register
class LAMB(_Moments):
    """An Adam step with its own decay, scaled to the weight's norm, which the bounds limit."""

    def __init__(
        self,
        learning_rate: float = 0.001,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-6,
        lower_bound: float | None = None,
        upper_bound: float | None = None,
        bias_correction: bool = True,
        **kwargs: Unpack[OptionsBesideRate],
    ) -> None:
        super().__init__(learning_rate=learning_rate, **kwargs)
        self.beta1, self.beta2, self.epsilon = beta1, beta2, epsilon
        self.lower_bound, self.upper_bound = lower_bound, upper_bound
        self.bias_correction = bias_correction
        self.aggregate_num = max(aggregation_size(45), 1)

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        options = {**self._betas(), **self._gradient_options(), "wd": wd}
        options.update(t=self._index_update_count[index], bias_correction=self.bias_correction)
        step = run("lamb_update_phase1", weight, grad, *state, **options)
        bounds = {"lower_bound": self.lower_bound or -1, "upper_bound": self.upper_bound or -1}
        norms = weight.norm(), step.norm()
        run("lamb_update_phase2", weight, step, *norms, out=weight, lr=lr, **bounds)

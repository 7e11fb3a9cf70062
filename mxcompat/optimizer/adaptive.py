"""Optimizers that divide each coordinate's step by the size of its past gradients."""

from __future__ import annotations

from typing import Any

from typing_extensions import Unpack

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


@register
class AdaGrad(Rule):
    """h += g²; w -= lr * (g / sqrt(h + eps) + wd * w). A row-sparse gradient allows no decay."""

    def __init__(self, eps: float = 1e-7, **kwargs: Unpack[OptimizerOptions]) -> None:
        super().__init__(**kwargs)
        self.float_stable_eps = eps

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return zeros_like(weight)

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        eps = self.float_stable_eps
        if grad.stype == "row_sparse":
            self._run_update(
                "_sparse_adagrad_update", weight, grad, state, lr=lr, wd=wd, epsilon=eps
            )
            return
        grad = self._preprocess_grad(grad)
        history = dense(state) + grad * grad
        history.copyto(state)
        subtract_step(weight, lr * (grad / (history + eps).sqrt() + wd * dense(weight)))


@register
class AdaDelta(Rule):
    """Scales the gradient by the running size of past steps over that of past gradients.

    The learning rate plays no part.
    """

    def __init__(
        self, rho: float = 0.9, epsilon: float = 1e-5, **kwargs: Unpack[OptimizerOptions]
    ) -> None:
        super().__init__(**kwargs)
        self.rho, self.epsilon = rho, epsilon

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return zeros_like(weight, "default"), zeros_like(weight, "default")

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        gradients, steps = state
        grad = self._preprocess_grad(grad)
        update_average(gradients, grad * grad, self.rho)
        step = (steps + self.epsilon).sqrt() / (gradients + self.epsilon).sqrt() * grad
        update_average(steps, step * step, self.rho)
        subtract_step(weight, step + wd * dense(weight))


@register
class RMSProp(Rule):
    """w -= lr * g / sqrt(n + epsilon), where n averages g² with decay `gamma1`.

    `centered` gives Graves's form, which uses the variance and has momentum `gamma2`.
    """

    def __init__(
        self,
        learning_rate: float = 0.001,
        gamma1: float = 0.9,
        gamma2: float = 0.9,
        epsilon: float = 1e-8,
        centered: bool = False,
        clip_weights: float | None = None,
        **kwargs: Unpack[OptionsBesideRate],
    ) -> None:
        super().__init__(learning_rate=learning_rate, **kwargs)
        self.gamma1, self.gamma2, self.epsilon = gamma1, gamma2, epsilon
        self.centered, self.clip_weights = centered, clip_weights

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return tuple(zeros_like(weight) for _ in range(3 if self.centered else 1))

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        options = {"lr": lr, "wd": wd, "gamma1": self.gamma1, "epsilon": self.epsilon}
        options["clip_weights"] = self.clip_weights or -1
        if self.centered:
            self._run_update(
                "rmspropalex_update", weight, grad, *state, gamma2=self.gamma2, **options
            )
        else:
            self._run_update("rmsprop_update", weight, grad, *state, **options)


@register
class Ftrl(Rule):
    """Follow the Regularized Leader (McMahan et al., 2013), with L1 strength `lamda1`."""

    def __init__(
        self,
        lamda1: float = 0.01,
        learning_rate: float = 0.1,
        beta: float = 1,
        **kwargs: Unpack[OptionsBesideRate],
    ) -> None:
        # Here a scheduler keeps its own base rate, as in MXNet.
        super().__init__(**kwargs)
        self.lr, self.lamda1, self.beta = learning_rate, lamda1, beta

    def create_state(self, index: Index, weight: NDArray) -> Any:
        return zeros_like(weight), zeros_like(weight)

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        options = {"lamda1": self.lamda1, "beta": self.beta}
        self._run_update("ftrl_update", weight, grad, *state, lr=lr, wd=wd, **options)

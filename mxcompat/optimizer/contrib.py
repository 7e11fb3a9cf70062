"""Optimizers that MXNet kept apart as experimental."""

from __future__ import annotations

from typing import Any

from typing_extensions import Unpack

from .. import ndarray as nd
from .._array.ndarray import NDArray
from .._core.errors import UsageError
from .base import Index, OptimizerOptions, Rule, dense, register, subtract_step

__all__ = ["GroupAdaGrad"]


@register
class GroupAdaGrad(Rule):
    """AdaGrad for a matrix, with one history for each row and no weight decay."""

    def __init__(self, eps: float = 1e-5, **kwargs: Unpack[OptimizerOptions]) -> None:
        super().__init__(**kwargs)
        self.float_stable_eps = eps

    def create_state(self, index: Index, weight: NDArray) -> Any:
        if weight.ndim != 2:
            raise UsageError(f"GroupAdaGrad needs matrices, and {index} has shape {weight.shape}")
        return nd.zeros((len(weight), 1), weight.context, weight.dtype, weight.stype)

    def _update_one(
        self, index: Index, weight: NDArray, grad: NDArray, state: Any, lr: float, wd: float
    ) -> None:
        if wd:
            raise UsageError(f"GroupAdaGrad has no weight decay, but wd is {wd}")
        eps = self.float_stable_eps
        if grad.stype == "row_sparse":
            self._run_update(
                "_contrib_group_adagrad_update", weight, grad, state, lr=lr, epsilon=eps
            )
            return
        grad = self._preprocess_grad(grad)
        history = dense(state) + (grad * grad).mean(axis=1, keepdims=True)
        history.copyto(state)
        subtract_step(weight, lr * grad / (history + eps).sqrt())

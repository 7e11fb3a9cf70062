"""Optimizers that MXNet kept apart as experimental."""

from __future__ import annotations

from typing import Any

from .. import ndarray as nd
from .._array.ndarray import NDArray
from .._core.errors import UsageError
from .base import Rule, dense, descend, register

__all__ = ["GroupAdaGrad"]


@register
class GroupAdaGrad(Rule):
    """AdaGrad for a matrix, with one history for each row and no weight decay."""

    def __init__(self, eps: float = 1e-5, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.float_stable_eps = eps

    def create_state(self, index: Any, weight: NDArray) -> Any:
        if weight.ndim != 2:
            raise UsageError(f"GroupAdaGrad needs matrices, and {index} has shape {weight.shape}")
        return nd.zeros((len(weight), 1), weight.context, weight.dtype, weight.stype)

    def _update_one(
        self, index: Any, weight: Any, grad: Any, state: Any, lr: float, wd: float
    ) -> None:
        if wd:
            raise UsageError(f"GroupAdaGrad has no weight decay, but wd is {wd}")
        eps = self.float_stable_eps
        if grad.stype == "row_sparse":
            self._run_update(
                "_contrib_group_adagrad_update", weight, grad, state, lr=lr, epsilon=eps
            )
            return
        grad = self._prepared(grad)
        history = dense(state) + (grad * grad).mean(axis=1, keepdims=True)
        history.copyto(state)
        descend(weight, lr * grad / (history + eps).sqrt())

"""What an Estimator does with one batch."""

from __future__ import annotations

from typing import Any

from .... import autograd
from ...utils import split_and_load

__all__ = ["BatchProcessor"]


def _run(net: Any, loss: Any, data: list[Any], labels: list[Any]) -> tuple[Any, ...]:
    predictions = [net(part) for part in data]
    return data, labels, predictions, list(map(loss, predictions, labels))


class BatchProcessor:
    """Both methods give the data, labels, predictions and losses, each as a list by context."""

    def _get_data_and_label(self, batch: Any, ctx: Any, batch_axis: int = 0) -> tuple[Any, Any]:
        return split_and_load(batch[0], ctx, batch_axis), split_and_load(batch[1], ctx, batch_axis)

    def evaluate_batch(self, estimator: Any, val_batch: Any, batch_axis: int = 0) -> Any:
        """Run the validation network and loss."""
        parts = self._get_data_and_label(val_batch, estimator.context, batch_axis)
        return _run(estimator.val_net, estimator.val_loss, *parts)

    def fit_batch(self, estimator: Any, train_batch: Any, batch_axis: int = 0) -> Any:
        """Run forward and backward. A handler then updates the weights."""
        parts = self._get_data_and_label(train_batch, estimator.context, batch_axis)
        with autograd.record():
            results = _run(estimator.net, estimator.loss, *parts)
        autograd.backward(results[-1])
        return results

"""Metrics that average a loss."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .._array.ndarray import NDArray
from .._core.errors import UsageError
from .base import Averaged, EvalMetric, Names, _as_list, alias, check_label_shapes, register


class _Likelihood(Averaged):
    """The mean of -log(p + eps), where p is the probability given to the true class."""

    def __init__(self, eps: float, name: str, output_names: Names, label_names: Names) -> None:
        super().__init__(name, output_names, label_names, eps=eps)
        self.eps = eps

    def _measure(self, label: NDArray, pred: NDArray) -> tuple[Any, Any]:
        truth, rows = check_label_shapes(label.asnumpy().ravel().astype(np.int64), pred.asnumpy())
        return -np.log(_half_to_float(rows[np.arange(len(truth)), truth]) + self.eps).sum(), len(
            truth
        )


def _half_to_float(values: np.ndarray) -> np.ndarray:
    """float16 as float32, in which a small constant does not vanish and a sum does not overflow."""
    return values.astype(np.float32) if values.dtype == np.float16 else values


@register
@alias("ce")
class CrossEntropy(_Likelihood):
    """The mean negative log of the probability given to the true class."""

    def __init__(
        self,
        eps: float = 1e-12,
        name: str = "cross-entropy",
        output_names: Names = None,
        label_names: Names = None,
    ) -> None:
        super().__init__(eps, name, output_names, label_names)


@register
@alias("nll_loss")
class NegativeLogLikelihood(_Likelihood):
    """CrossEntropy under another name."""

    def __init__(
        self,
        eps: float = 1e-12,
        name: str = "nll-loss",
        output_names: Names = None,
        label_names: Names = None,
    ) -> None:
        super().__init__(eps, name, output_names, label_names)


@register
class Perplexity(Averaged):
    """exp of the cross-entropy, over the labels that are not `ignore_label`."""

    def __init__(
        self,
        ignore_label: int | None,
        axis: int = -1,
        name: str = "perplexity",
        output_names: Names = None,
        label_names: Names = None,
    ) -> None:
        super().__init__(name, output_names, label_names, ignore_label=ignore_label, axis=axis)
        self.ignore_label, self.axis = ignore_label, axis

    def _measure(self, label: NDArray, pred: Any) -> tuple[Any, Any]:
        others = list(pred.shape)
        if label.size * others.pop(self.axis) != pred.size:
            raise UsageError(f"labels of shape {label.shape} do not fit predictions {pred.shape}")
        # Picking first spares a copy of the whole vocabulary from the device.
        index = label.as_nd_ndarray().as_in_context(pred.context).reshape(others or [1])
        chances = _half_to_float(pred.as_nd_ndarray().pick(index, axis=self.axis).asnumpy().ravel())
        if self.ignore_label is not None:
            chances = chances[label.asnumpy().ravel() != self.ignore_label]
        return -np.log(np.maximum(chances, 1e-10)).sum(), len(chances)

    def _mean_of(self, total: Any, count: Any) -> Any:
        return math.exp(super()._mean_of(total, count))


@register
class Loss(EvalMetric):
    """The mean of the predictions themselves, for outputs that are losses."""

    _has_global_stats = True

    def __init__(
        self, name: str = "loss", output_names: Names = None, label_names: Names = None
    ) -> None:
        super().__init__(name, output_names, label_names)

    def update(self, _: Any, preds: Any) -> None:
        for losses in _as_list(preds):
            self._add_to_totals(_half_to_float(losses.asnumpy()).sum(), losses.size)


@register
class Torch(Loss):
    """Loss, under the name used with Torch criterions."""

    def __init__(
        self, name: str = "torch", output_names: Names = None, label_names: Names = None
    ) -> None:
        super().__init__(name, output_names, label_names)


@register
class Caffe(Loss):
    """Loss, under the name used with Caffe criterions."""

    def __init__(
        self, name: str = "caffe", output_names: Names = None, label_names: Names = None
    ) -> None:
        super().__init__(name, output_names, label_names)

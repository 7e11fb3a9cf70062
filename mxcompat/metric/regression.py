"""Metrics for real-valued predictions. The errors count each batch once, whatever its size."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .._array.ndarray import NDArray
from .base import Averaged, Names, alias, check_label_shapes, paired, register


def _errors(label: NDArray, pred: NDArray) -> np.ndarray:
    truth, predicted = (x.asnumpy()[:, None] if x.ndim == 1 else x.asnumpy() for x in (label, pred))
    return truth - predicted


@register
class MAE(Averaged):
    """The mean absolute error."""

    def __init__(
        self, name: str = "mae", output_names: Names = None, label_names: Names = None
    ) -> None:
        super().__init__(name, output_names, label_names)

    def _measure(self, label: NDArray, pred: NDArray) -> tuple[Any, Any]:
        return abs(_errors(label, pred)).mean(), 1


@register
class MSE(Averaged):
    """The mean squared error."""

    def __init__(
        self, name: str = "mse", output_names: Names = None, label_names: Names = None
    ) -> None:
        super().__init__(name, output_names, label_names)

    def _measure(self, label: NDArray, pred: NDArray) -> tuple[Any, Any]:
        return (_errors(label, pred) ** 2.0).mean(), 1


@register
class RMSE(Averaged):
    """The root of each batch's mean squared error."""

    def __init__(
        self, name: str = "rmse", output_names: Names = None, label_names: Names = None
    ) -> None:
        super().__init__(name, output_names, label_names)

    def _measure(self, label: NDArray, pred: NDArray) -> tuple[Any, Any]:
        return np.sqrt((_errors(label, pred) ** 2.0).mean()), 1


def _correlation(cross: float, spread: float, other_spread: float) -> float:
    return float(cross) / math.sqrt(spread * other_spread or math.nan)


@register
@alias("pearsonr")
class PearsonCorrelation(Averaged):
    """Pearson's r: the mean over batches ("macro"), or of all samples together ("micro")."""

    _labels: tuple[float, ...]
    _preds: tuple[float, ...]
    _cross: float

    def __init__(
        self,
        name: str = "pearsonr",
        output_names: Names = None,
        label_names: Names = None,
        average: str = "macro",
    ) -> None:
        super().__init__(name, output_names, label_names, average=average)
        self.average = average

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        self.reset_micro()
        super().__setstate__({"average": "macro"} | attributes)
        if "_conv" in attributes:  # As MXNet pickled the micro average.
            self._labels = tuple(attributes[x] for x in ("_label_nums", "_mean_l", "_sse_l"))
            self._preds = tuple(attributes[x] for x in ("_pred_nums", "_mean_p", "_sse_p"))
            self._cross = vars(self).pop("_conv")

    def update(self, labels: Any, preds: Any) -> None:
        for pair in paired(labels, preds):
            check_label_shapes(*pair, shape=True)
            label, pred = (x.asnumpy().ravel().astype(np.float64) for x in pair)
            x, y = label - label.mean(), pred - pred.mean()
            self._add_to_totals(_correlation(x @ y, x @ x, y @ y), 1)
            if self.average != "macro":
                # Welford's method pairs the labels' new mean with the predictions' old one.
                self._labels = self.update_variance(label, *self._labels)
                self.update_cov(label, pred)
                self._preds = self.update_variance(pred, *self._preds)

    def update_variance(self, new_values: np.ndarray, *aggregate: float) -> tuple[float, ...]:
        """A (count, mean, sum of squared deviations), extended by `new_values`."""
        seen, old_mean, squares = aggregate
        count, offsets = seen + len(new_values), new_values - old_mean
        mean = old_mean + offsets.sum() / count
        return count, mean, squares + offsets @ (new_values - mean)

    def update_cov(self, label: np.ndarray, pred: np.ndarray) -> None:
        """Add a batch to the sum of products of deviations."""
        self._cross += (label - self._labels[1]) @ (pred - self._preds[1])

    def _mean_of(self, total: Any, count: Any) -> Any:
        if self.average == "macro" or not count:
            return super()._mean_of(total, count)
        return super()._mean_of(_correlation(self._cross, self._labels[2], self._preds[2]), 1)

    def reset(self) -> None:
        super().reset()
        self.reset_micro()

    def reset_micro(self) -> None:
        """Forget the samples behind the micro average, which `reset_local` keeps."""
        self._labels = self._preds = 0, 0.0, 0.0
        self._cross = 0.0

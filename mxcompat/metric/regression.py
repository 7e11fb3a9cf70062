"""Metrics for real-valued predictions. The errors count each batch once, whatever its size."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .._array.ndarray import NDArray
from .base import Averaged, Names, alias, check_label_shapes, paired, register


def _errors(label: NDArray, pred: NDArray) -> np.ndarray:
    truth, guess = (x.asnumpy()[:, None] if x.ndim == 1 else x.asnumpy() for x in (label, pred))
    return truth - guess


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


class _Scatter:
    """The count, the means and the scatter matrix of two series, merged batch by batch."""

    def __init__(self) -> None:
        self.count, self.means, self.matrix = 0, np.zeros(2), np.zeros((2, 2))

    def add(self, series: np.ndarray) -> _Scatter:
        size, means = series.shape[1], series.mean(axis=1)
        centred, shift = series - means[:, None], means - self.means
        share = size / (self.count + size)
        self.matrix += centred @ centred.T + np.outer(shift, shift) * self.count * share
        self.means += shift * share
        self.count += size
        return self

    @property
    def correlation(self) -> float:
        return float(self.matrix[0, 1]) / math.sqrt(self.matrix.diagonal().prod() or math.nan)


@register
@alias("pearsonr")
class PearsonCorrelation(Averaged):
    """Pearson's r: the mean over batches ("macro"), or of all samples together ("micro")."""

    def __init__(
        self,
        name: str = "pearsonr",
        output_names: Names = None,
        label_names: Names = None,
        average: str = "macro",
    ) -> None:
        super().__init__(name, output_names, label_names, average=average)
        self.average = average

    def update(self, labels: Any, preds: Any) -> None:
        for pair in paired(labels, preds):
            check_label_shapes(*pair, shape=True)
            series = np.array([x.asnumpy().ravel() for x in pair], np.float64)
            self._add(_Scatter().add(series).correlation, 1)
            if self.average != "macro":
                self.sum_metric = self._recent.add(series).correlation * self.num_inst
                self.global_sum_metric = self._all.add(series).correlation * self.global_num_inst

    def reset(self) -> None:
        super().reset()
        self.reset_micro()

    def reset_local(self) -> None:
        super().reset_local()
        self._recent = _Scatter()

    def reset_micro(self) -> None:
        """Forget the samples behind the micro average."""
        self._recent, self._all = _Scatter(), _Scatter()

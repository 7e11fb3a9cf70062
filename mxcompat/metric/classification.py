"""Metrics that compare predicted classes with the true ones."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from .._array.ndarray import NDArray
from .._core.errors import UsageError
from .base import Averaged, EvalMetric, Names, alias, check_label_shapes, paired, register


def _classes(array: NDArray) -> np.ndarray:
    return array.asnumpy().astype(np.int32).ravel()


def _true_and_predicted(label: NDArray, pred: Any, axis: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """The true and the predicted classes. Predictions in another shape than labels are scores."""
    classes = pred if pred.shape == label.shape else pred.argmax(axis=axis)
    return check_label_shapes(_classes(label), _classes(classes))


@register
@alias("acc")
class Accuracy(Averaged):
    """The share of right predictions: classes, or scores for the classes along `axis`."""

    def __init__(
        self,
        axis: int = 1,
        name: str = "accuracy",
        output_names: Names = None,
        label_names: Names = None,
    ) -> None:
        super().__init__(name, output_names, label_names, axis=axis)
        self.axis = axis

    def _measure(self, label: NDArray, pred: NDArray) -> tuple[Any, Any]:
        truth, guess = _true_and_predicted(label, pred, self.axis)
        return np.count_nonzero(truth == guess), len(truth)


@register
@alias("top_k_accuracy", "top_k_acc")
class TopKAccuracy(Averaged):
    """The share of samples whose class is among the `top_k` with the highest scores."""

    def __init__(
        self,
        top_k: int = 1,
        name: str = "top_k_accuracy",
        output_names: Names = None,
        label_names: Names = None,
    ) -> None:
        if top_k < 2:
            raise UsageError(f"top_k must be at least 2, not {top_k}; Accuracy covers 1")
        super().__init__(f"{name}_{top_k}", output_names, label_names, top_k=top_k)
        self.top_k = top_k

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "name": self.name.removesuffix(f"_{self.top_k}")}

    def _measure(self, label: NDArray, pred: NDArray) -> tuple[Any, Any]:
        if pred.ndim != 2:
            raise UsageError(f"TopKAccuracy needs (samples, classes) scores, not {pred.shape}")
        truth, scores = check_label_shapes(_classes(label), pred.asnumpy().astype(np.float32))
        k = min(self.top_k, scores.shape[1])
        best = np.argpartition(scores, -k)[:, -k:]
        return np.count_nonzero(best == truth[:, None]), len(truth)


def _confusion(truth: np.ndarray, guess: np.ndarray, size: int) -> np.ndarray:
    """How often each class (by row) was predicted for each true class (by column)."""
    cells = guess.astype(np.int64) * size + truth
    return np.bincount(cells, minlength=size * size).reshape(size, size).astype(np.float64)


class _BinaryClassificationMetrics:
    """A 2 by 2 confusion matrix, in which class 1 is positive, and the scores made from it."""

    def __init__(self) -> None:
        self.reset_stats()

    def reset_stats(self) -> None:
        self.true_negatives = self.false_negatives = self.false_positives = self.true_positives = 0

    def update_binary_stats(self, label: NDArray, pred: NDArray) -> None:
        truth, guess = check_label_shapes(_classes(label), pred.asnumpy().argmax(axis=1).ravel())
        if len(found := np.unique(truth)) > 2:
            raise ValueError(f"this metric is for two classes, and the labels hold {len(found)}")
        counts = _confusion(truth == 1, guess == 1, 2).astype(int).tolist()
        self.true_negatives += counts[0][0]
        self.false_negatives += counts[0][1]
        self.false_positives += counts[1][0]
        self.true_positives += counts[1][1]

    @property
    def total_examples(self) -> int:
        right = self.true_positives + self.true_negatives
        return right + self.false_positives + self.false_negatives

    @property
    def precision(self) -> float:
        return self.true_positives / (self.true_positives + self.false_positives or 1)

    @property
    def recall(self) -> float:
        return self.true_positives / (self.true_positives + self.false_negatives or 1)

    @property
    def fscore(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)

    def matthewscc(self) -> float:
        right = self.true_positives, self.true_negatives
        wrong = self.false_positives, self.false_negatives
        margins = math.prod(a + b or 1 for a in right for b in wrong)
        return (math.prod(right) - math.prod(wrong)) / math.sqrt(margins)


class _Binary(EvalMetric):
    """A score for two classes: the mean over updates ("macro"), or of all samples ("micro")."""

    _has_global_stats = True

    def __init__(self, name: str, output_names: Names, label_names: Names, average: str) -> None:
        self.average = average
        self.metrics, self._overall = _BinaryClassificationMetrics(), _BinaryClassificationMetrics()
        super().__init__(name, output_names, label_names, average=average)

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(attributes)
        if "_overall" in attributes:
            return
        # MXNet pickled one object with both sets of counts, and for MCC under other names.
        self.average = attributes.get("average") or attributes["_average"]
        self.metrics = attributes.get("metrics") or attributes["_metrics"]
        self._overall, saved = _BinaryClassificationMetrics(), vars(self.metrics)
        for name in vars(self._overall):
            setattr(self._overall, name, saved.get(f"global_{name}", saved[name]))

    def _score(self, counts: _BinaryClassificationMetrics) -> float:
        raise NotImplementedError

    def update(self, labels: Any, preds: Any) -> None:
        for pair in paired(labels, preds):
            self.metrics.update_binary_stats(*pair)
            self._overall.update_binary_stats(*pair)
        if self.average == "macro":
            self._add_to_totals(self._score(self.metrics), 1)
            self.metrics.reset_stats()
            return
        self.num_inst = self.metrics.total_examples
        self.sum_metric = self._score(self.metrics) * self.num_inst
        self.global_num_inst = self._overall.total_examples
        self.global_sum_metric = self._score(self._overall) * self.global_num_inst

    def reset(self) -> None:
        super().reset()
        self.metrics.reset_stats()
        self._overall.reset_stats()

    def reset_local(self) -> None:
        super().reset_local()
        self.metrics.reset_stats()


@register
class F1(_Binary):
    """The harmonic mean of precision and recall, for two classes."""

    def __init__(
        self,
        name: str = "f1",
        output_names: Names = None,
        label_names: Names = None,
        average: str = "macro",
    ) -> None:
        super().__init__(name, output_names, label_names, average)

    def _score(self, counts: _BinaryClassificationMetrics) -> float:
        return counts.fscore


@register
class MCC(_Binary):
    """Matthews's correlation coefficient, for two classes."""

    def __init__(
        self,
        name: str = "mcc",
        output_names: Names = None,
        label_names: Names = None,
        average: str = "macro",
    ) -> None:
        super().__init__(name, output_names, label_names, average)

    def _score(self, counts: _BinaryClassificationMetrics) -> float:
        return counts.matthewscc()


def _correlation(matrix: np.ndarray) -> float:
    count, predicted_counts, actual = matrix.sum(), matrix.sum(axis=1), matrix.sum(axis=0)
    spread = (count**2 - predicted_counts @ predicted_counts) * (count**2 - actual @ actual)
    return float(count * matrix.trace() - predicted_counts @ actual) / math.sqrt(spread or math.nan)


@register
class PCC(EvalMetric):
    """MCC for any number of classes, from the confusion matrix of all samples."""

    #: The local and the global confusion matrix.
    lcm: np.ndarray
    gcm: np.ndarray

    def __init__(
        self,
        name: str = "pcc",
        output_names: Names = None,
        label_names: Names = None,
        has_global_stats: bool = True,
    ) -> None:
        self.k = 2
        super().__init__(name, output_names, label_names, has_global_stats=has_global_stats)

    def update(self, labels: Any, preds: Any) -> None:
        for pair in paired(labels, preds):
            truth, guess = _true_and_predicted(*pair)
            more = max(int(max(truth.max(), guess.max())) + 1 - self.k, 0)
            self.k += more
            batch = _confusion(truth, guess, self.k)
            self.lcm, self.gcm = (np.pad(x, (0, more)) + batch for x in (self.lcm, self.gcm))
        self.num_inst += 1
        self.global_num_inst += 1

    @property
    def sum_metric(self) -> float:
        """The coefficient times the number of updates."""
        return _correlation(self.lcm) * self.num_inst

    @property
    def global_sum_metric(self) -> float:
        """`sum_metric`, since the last `reset`."""
        return _correlation(self.gcm) * self.global_num_inst

    def reset(self) -> None:
        self.reset_local()
        self.gcm = self.lcm.copy()
        self.global_num_inst = 0

    def reset_local(self) -> None:
        self.lcm = np.zeros((self.k, self.k))
        self.num_inst = 0

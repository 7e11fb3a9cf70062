"""The metric protocol, and the metrics that are made from other metrics or from functions."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy

from .. import registry
from .._array.ndarray import NDArray
from .._core.numpy1 import Float64

Names = Sequence[str] | None
#: What `create` takes.
MetricLike: TypeAlias = "EvalMetric | str | Callable[..., Any] | dict[str, Any] | list[Any]"
#: Under NumPy 2, a total that began as Python's 0.0 would take the precision of what is added.
_ZERO = Float64(0)


def _as_list(arrays: Any) -> Any:
    return [arrays] if isinstance(arrays, NDArray) else arrays


def check_label_shapes(
    labels: Any, preds: Any, wrap: bool = False, shape: bool = False
) -> tuple[Any, Any]:
    """Return `labels` and `preds`, or raise ValueError if they do not match.

    Args:
        labels: An array, or a list of them.
        preds: The same for the predictions.
        wrap: Whether a single array is returned in a list.
        shape: Whether to compare the shapes of two arrays, and not just their lengths.

    Example:
        >>> label, pred = mx.nd.ones(8), mx.nd.ones((8, 3))
        >>> labels, preds = mx.metric.check_label_shapes(label, pred, wrap=True)
        >>> len(preds), preds[0].shape
        (1, (8, 3))
    """
    ours, theirs = (x.shape if shape else len(x) for x in (labels, preds))
    if ours != theirs:
        what = "shape" if shape else "length"
        raise ValueError(f"the labels have {what} {ours}, but the predictions have {theirs}")
    return (_as_list(labels), _as_list(preds)) if wrap else (labels, preds)


def paired(labels: Any, preds: Any) -> Iterator[tuple[NDArray, NDArray]]:
    """Each label array with its predictions."""
    return zip(*check_label_shapes(_as_list(labels), _as_list(preds)), strict=True)


def _name_values(name: Any, value: Any) -> list[tuple[str, Any]]:
    names, values = (x if isinstance(x, list) else [x] for x in (name, value))
    return list(zip(names, values, strict=False))


class EvalMetric:
    """The base of metrics, whose value is `sum_metric / num_inst`.

    Subclasses add to those two in `update(labels, preds)`, which gets two lists of arrays. `get`
    gives the name and the value, and `reset` starts again.

    Args:
        name: What the metric is called in logs.
        output_names: The outputs that `update_dict` passes on. By default, all.
        label_names: The labels that it passes on. By default, all.
        **kwargs: Kept for `get_config`. `has_global_stats=True` says that the subclass also adds to
            `global_sum_metric` and `global_num_inst`, which outlast `reset_local`.

    Example:
        >>> class Bias(mx.metric.EvalMetric):
        ...     def update(self, labels, preds):
        ...         self.sum_metric += (preds[0] - labels[0]).sum().asscalar()
        ...         self.num_inst += labels[0].size
        >>> metric = Bias("bias")
        >>> metric.update([mx.nd.array([1, 2])], [mx.nd.array([2, 2])])
        >>> print(*metric.get())
        bias 0.5
    """

    sum_metric: Any
    num_inst: Any
    global_sum_metric: Any
    global_num_inst: Any
    _has_global_stats = False

    def __init__(
        self, name: Any, output_names: Names = None, label_names: Names = None, **kwargs: Any
    ) -> None:
        self.name: Any = str(name)
        self.output_names, self.label_names = output_names, label_names
        self._has_global_stats = kwargs.pop("has_global_stats", self._has_global_stats)
        self._kwargs = kwargs
        self.reset()

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        # Before MXNet 1.5 there were no global totals.
        local = {x: attributes[x] for x in ("sum_metric", "num_inst") if x in attributes}
        vars(self).update({f"global_{name}": total for name, total in local.items()} | attributes)

    def __str__(self) -> str:
        return f"EvalMetric: {dict(self.get_name_value())}"

    def get_config(self) -> dict[str, Any]:
        """The arguments from which `create` makes this metric again."""
        names = {key: getattr(self, key) for key in ("name", "output_names", "label_names")}
        return {**self._kwargs, "metric": type(self).__name__, **names}

    def update(self, labels: Any, preds: Any) -> None:
        """Take in one batch: a list of label arrays and a list of prediction arrays."""
        raise NotImplementedError(f"{type(self).__name__} must define update")

    def update_dict(self, label: Mapping[str, NDArray], pred: Mapping[str, NDArray]) -> None:
        """`update`, with the arrays that `label_names` and `output_names` choose, or with all."""
        labels = [label[key] for key in (label if self.label_names is None else self.label_names)]
        preds = [pred[key] for key in (pred if self.output_names is None else self.output_names)]
        self.update(labels, preds)

    def reset(self) -> None:
        """Forget everything."""
        self.sum_metric = self.global_sum_metric = _ZERO
        self.num_inst = self.global_num_inst = 0

    def reset_local(self) -> None:
        """Forget what `get` reports, but not what `get_global` does."""
        self.sum_metric, self.num_inst = _ZERO, 0

    def _add_to_totals(self, amount: Any, count: Any) -> None:
        self.sum_metric += amount
        self.num_inst += count
        self.global_sum_metric += amount
        self.global_num_inst += count

    def _mean_of(self, total: Any, count: Any) -> Any:
        mean = total / count if count != 0 else math.nan
        return Float64(mean) if isinstance(mean, (float, numpy.generic)) else mean

    def get(self) -> tuple[Any, Any]:
        """The name and the value, which is NaN before any update."""
        return self.name, self._mean_of(self.sum_metric, self.num_inst)

    def get_global(self) -> tuple[Any, Any]:
        """`get`, over everything since the last `reset`."""
        if not self._has_global_stats:
            return self.get()
        return self.name, self._mean_of(self.global_sum_metric, self.global_num_inst)

    def get_name_value(self) -> list[tuple[str, Any]]:
        """`get`, as a list of (name, value) pairs."""
        return _name_values(*self.get())

    def get_global_name_value(self) -> list[tuple[str, Any]]:
        """`get_global`, as a list of (name, value) pairs."""
        return _name_values(*self.get_global()) if self._has_global_stats else self.get_name_value()


register = registry.get_register_func(EvalMetric, "metric")
alias = registry.get_alias_func(EvalMetric, "metric")
_create = registry.get_create_func(EvalMetric, "metric")


def create(metric: MetricLike, *args: Any, **kwargs: Any) -> EvalMetric:
    """A metric from a name, a configuration, a function of NumPy arrays, or a list of these."""
    if isinstance(metric, list):
        return CompositeEvalMetric([create(each, *args, **kwargs) for each in metric])
    if callable(metric) and not isinstance(metric, EvalMetric):
        return CustomMetric(metric, *args, **kwargs)
    return _create(metric, *args, **kwargs)


class Averaged(EvalMetric):
    """The base of built-in metrics to which each pair of arrays adds an amount and a count."""

    _has_global_stats = True

    def update(self, labels: Any, preds: Any) -> None:
        for label, pred in paired(labels, preds):
            self._add_to_totals(*self._measure(label, pred))

    def _measure(self, label: NDArray, pred: NDArray) -> tuple[Any, Any]:
        raise NotImplementedError


@register
@alias("composite")
class CompositeEvalMetric(EvalMetric):
    """Several metrics that are updated as one. `get` gives a list of names and a list of values.

    Args:
        metrics: Metrics, or anything else that `create` takes. `add` appends more.
        name: The name of the whole.
        output_names: The outputs that `update_dict` passes on. By default, all.
        label_names: The labels that it passes on. By default, all.

    Example:
        >>> metric = mx.metric.CompositeEvalMetric(["mae", "mse"])
        >>> metric.update([mx.nd.array([0, 0])], [mx.nd.array([1, 3])])
        >>> {name: float(value) for name, value in metric.get_name_value()}
        {'mae': 2.0, 'mse': 5.0}
    """

    _has_global_stats = True

    def __init__(
        self,
        metrics: Iterable[MetricLike] | None = None,
        name: str = "composite",
        output_names: Names = None,
        label_names: Names = None,
    ) -> None:
        self.metrics: list[EvalMetric] = []
        super().__init__(name, output_names, label_names)
        self.metrics = list(map(create, metrics or ()))

    def add(self, metric: MetricLike) -> None:
        """Append anything that `create` takes."""
        self.metrics.append(create(metric))

    def get_metric(self, index: int) -> EvalMetric:
        """The child at `index`."""
        if not -len(self.metrics) <= index < len(self.metrics):
            raise ValueError(f"there is no metric {index} among {len(self.metrics)}")
        return self.metrics[index]

    def update(self, labels: Any, preds: Any) -> None:
        for child in self.metrics:
            child.update(labels, preds)

    def update_dict(self, labels: Mapping[str, NDArray], preds: Mapping[str, NDArray]) -> None:
        chosen = [
            {key: x for key, x in arrays.items() if names is None or key in names}
            for arrays, names in ((labels, self.label_names), (preds, self.output_names))
        ]
        for child in self.metrics:
            child.update_dict(*chosen)

    def reset(self) -> None:
        for child in self.metrics:
            child.reset()

    def reset_local(self) -> None:
        for child in self.metrics:
            child.reset_local()

    @staticmethod
    def _merge_results(results: Iterable[tuple[Any, Any]]) -> tuple[list[Any], list[Any]]:
        names: list[Any] = []
        values: list[Any] = []
        for name, value in results:
            names.extend([name] if isinstance(name, str) else name)
            values.extend(value if isinstance(value, Iterable) else [value])
        return names, values

    def get(self) -> tuple[Any, Any]:
        return self._merge_results(child.get() for child in self.metrics)

    def get_global(self) -> tuple[Any, Any]:
        return self._merge_results(child.get_global() for child in self.metrics)

    def get_config(self) -> dict[str, Any]:
        return {**super().get_config(), "metrics": [child.get_config() for child in self.metrics]}


@register
class CustomMetric(Averaged):
    """The mean of `feval(label, pred)`, which takes NumPy arrays and may give (sum, count)."""

    def __init__(
        self,
        feval: Callable[..., Any],
        name: str | None = None,
        allow_extra_outputs: bool = False,
        output_names: Names = None,
        label_names: Names = None,
    ) -> None:
        if name is None:
            name = getattr(feval, "__name__", type(feval).__name__)
            name = f"custom({name})" if "<" in name else name
        super().__init__(name, output_names, label_names)
        self._feval, self._allow_extra_outputs = feval, allow_extra_outputs

    def update(self, labels: Any, preds: Any) -> None:
        labels, preds = _as_list(labels), _as_list(preds)
        if self._allow_extra_outputs:
            labels, preds = labels[: len(preds)], preds[: len(labels)]
        super().update(labels, preds)

    def _measure(self, label: NDArray, pred: NDArray) -> tuple[Any, Any]:
        result = self._feval(label.asnumpy(), pred.asnumpy())
        return result if isinstance(result, tuple) else (result, 1)

    def get_config(self) -> dict[str, Any]:
        raise NotImplementedError("a CustomMetric holds a function, and so has no configuration")


def np(
    numpy_feval: Callable[..., Any], name: str | None = None, allow_extra_outputs: bool = False
) -> CustomMetric:
    """A CustomMetric for a function of NumPy labels and predictions."""
    return CustomMetric(numpy_feval, name, allow_extra_outputs)

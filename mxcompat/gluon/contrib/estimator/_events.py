"""The moments of training that a handler can listen to."""

from __future__ import annotations

from typing import Any

from ....metric import CompositeEvalMetric, EvalMetric


class EventHandler:
    """Handlers are called in the order of their `priority`, which is 0 by default."""


class TrainBegin(EventHandler):
    """Listens to the start of training."""

    def train_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        """Called once, before the first epoch."""


class TrainEnd(EventHandler):
    """Listens to the end of training."""

    def train_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        """Called once, after the last epoch."""


class EpochBegin(EventHandler):
    """Listens to the start of each epoch."""

    def epoch_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        """Called before an epoch's first batch."""


class EpochEnd(EventHandler):
    """Listens to the end of each epoch."""

    def epoch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> Any:
        """Called after an epoch's last batch. A true result ends training."""


class BatchBegin(EventHandler):
    """Listens to the start of each batch."""

    def batch_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        """Called with `batch`."""


class BatchEnd(EventHandler):
    """Listens to the end of each batch."""

    def batch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> Any:
        """Called with `batch`, `pred`, `label` and `loss`. A true result ends the epoch."""


class Counting(TrainBegin, BatchEnd, EpochEnd):
    """A handler that counts the batches and epochs of a run."""

    current_batch = current_epoch = 0

    def train_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        self.current_batch = self.current_epoch = 0


def is_due(count: int, period: int | None) -> bool:
    """Whether `count` completes a period, if there is one."""
    return bool(period and count % period == 0)


def list_of(kind: type, what: str, given: Any) -> list[Any]:
    """A new list, from None, one instance of `kind` or several."""
    items = list(given) if isinstance(given, (list, tuple)) else [] if given is None else [given]
    if not all(isinstance(item, kind) for item in items):
        raise ValueError(f"{what} must be one {kind.__name__} or a list of them, not {given!r}")
    return items


def metric_list(metrics: Any) -> list[Any]:
    """The metrics in a `metrics` argument, with a composite one taken apart."""
    if isinstance(metrics, CompositeEvalMetric):
        return [metric for part in metrics.metrics for metric in metric_list(part)]
    return list_of(EvalMetric, "metrics", metrics)

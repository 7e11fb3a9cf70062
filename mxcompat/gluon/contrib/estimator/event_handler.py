"""Handlers: what an Estimator does around its batches and epochs."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import Any

from .... import metric
from ._events import (
    BatchBegin,
    BatchEnd,
    Counting,
    EpochBegin,
    EpochEnd,
    TrainBegin,
    TrainEnd,
    is_due,
    metric_list,
)
from ._events import EventHandler as EventHandler
from ._monitors import CheckpointHandler, EarlyStoppingHandler

__all__ = [
    "BatchBegin", "BatchEnd", "CheckpointHandler", "EarlyStoppingHandler", "EpochBegin",
    "EpochEnd", "GradientUpdateHandler", "LoggingHandler", "MetricHandler", "StoppingHandler",
    "TrainBegin", "TrainEnd", "ValidationHandler",
]  # fmt: skip


class StoppingHandler(Counting):
    """Ends training after the number of epochs or batches that `fit` was given."""

    def __init__(self, max_epoch: int | None = None, max_batch: int | None = None) -> None:
        self.max_epoch, self.max_batch, self.stop_training = max_epoch, max_batch, False

    def train_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        super().train_begin(estimator)
        self.max_epoch, self.max_batch = estimator.max_epoch, estimator.max_batch
        self.stop_training = False

    def batch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> bool:
        self.current_batch += 1
        self.stop_training |= self.current_batch == self.max_batch
        return self.stop_training

    def epoch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> bool:
        self.current_epoch += 1
        self.stop_training |= self.current_epoch == self.max_epoch
        return self.stop_training


class GradientUpdateHandler(BatchEnd):
    """Takes the trainer's step after each batch."""

    def __init__(self, priority: float = -2000) -> None:
        self.priority = priority

    def batch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        losses = kwargs["loss"]
        estimator.trainer.step(sum(map(len, losses)) if isinstance(losses, list) else len(losses))


class MetricHandler(EpochBegin, BatchEnd):
    """Updates `metrics` after each batch, and resets them for each epoch."""

    def __init__(self, metrics: Any, priority: float = -1000) -> None:
        self.metrics, self.priority = metric_list(metrics), priority

    def epoch_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        for each in self.metrics:
            each.reset()

    def batch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        for each in self.metrics:
            each.update(
                kwargs["label"], kwargs["loss" if isinstance(each, metric.Loss) else "pred"]
            )


class ValidationHandler(Counting):
    """Calls `eval_fn` on `val_data` every so many epochs or batches."""

    def __init__(
        self,
        val_data: Any,
        eval_fn: Callable[..., Any],
        epoch_period: int | None = 1,
        batch_period: int | None = None,
        priority: float = -1000,
        event_handlers: Any = None,
    ) -> None:
        self.val_data, self.eval_fn, self.event_handlers = val_data, eval_fn, event_handlers
        self.epoch_period, self.batch_period, self.priority = epoch_period, batch_period, priority

    def _validate_if(self, due: bool, estimator: Any) -> None:
        if due:
            options = {"batch_axis": estimator.batch_axis, "event_handlers": self.event_handlers}
            self.eval_fn(val_data=self.val_data, **options)

    def batch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        self.current_batch += 1
        self._validate_if(is_due(self.current_batch, self.batch_period), estimator)

    def epoch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        self.current_epoch += 1
        self._validate_if(is_due(self.current_epoch, self.epoch_period), estimator)


class LoggingHandler(TrainBegin, TrainEnd, EpochBegin, EpochEnd, BatchBegin, BatchEnd):
    """Logs times and `metrics` for each epoch and, if `log_interval` is a number, for batches.

    Scripts parse these lines, so they have MXNet's format.
    """

    def __init__(
        self, log_interval: int | str = "epoch", metrics: Any = None, priority: float = math.inf
    ) -> None:
        if log_interval != "epoch" and not isinstance(log_interval, int):
            raise ValueError(f'log_interval must be "epoch" or an int, not {log_interval!r}')
        self.log_interval, self.priority = log_interval, priority
        self.metrics = metric_list(metrics)
        self._start()

    def _start(self) -> None:
        self.current_epoch = self.batch_index = self.processed_samples = 0
        self.log_interval_time = 0.0
        self.train_start = self.epoch_start = self.batch_start = time.time()

    def _report(self, estimator: Any, opening: str) -> None:
        values = ", ".join("{}: {:.4f}".format(*each.get()) for each in self.metrics)
        estimator.logger.info(f"{opening} {values}".rstrip(", "))

    def train_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        self._start()
        name, rate = type(estimator.trainer.optimizer).__name__, estimator.trainer.learning_rate
        log, epochs = estimator.logger.info, estimator.max_epoch
        log(f"Training begin: using optimizer {name} with current learning rate {rate:.4f} ")
        log(f"Train for {epochs or estimator.max_batch} {'epochs' if epochs else 'batches'}.")

    def train_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        took = f"{int(time.time() - self.train_start)}s with {self.current_epoch} epochs"
        self._report(estimator, f"Train finished using total {took}.")

    def epoch_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        self.epoch_start, line = time.time(), "Validation Begin"
        if any("training" in each.name for each in self.metrics):
            rate = estimator.trainer.learning_rate
            line = f"[Epoch {self.current_epoch}] Begin, current learning rate: {rate:.4f}"
        estimator.logger.info(line)

    def epoch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        took = time.time() - self.epoch_start
        self._report(estimator, f"[Epoch {self.current_epoch}] Finished in {took:.3f}s,")
        self.current_epoch, self.batch_index = self.current_epoch + 1, 0

    def batch_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        self.batch_start = time.time()

    def batch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        if isinstance(self.log_interval, int):
            self.processed_samples += len(kwargs["batch"][0])
            self.log_interval_time += time.time() - self.batch_start
            if is_due(self.batch_index, self.log_interval):
                where = f"[Epoch {self.current_epoch}][Batch {self.batch_index}]"
                where += f"[Samples {self.processed_samples}]"
                self._report(estimator, f"{where} time/interval: {self.log_interval_time:.3f}s")
                self.log_interval_time = 0.0
        self.batch_index += 1

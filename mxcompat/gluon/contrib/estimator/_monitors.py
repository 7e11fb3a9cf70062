"""Handlers that watch a metric improve: checkpoints and early stopping."""

from __future__ import annotations

import math
import operator
import os
import re
import warnings
from typing import Any

from ...._core.files import transaction_if_ours
from ....metric import CompositeEvalMetric, EvalMetric
from ..._support import UsageError
from ._events import Counting, EpochEnd, TrainBegin, TrainEnd, is_due

_SUFFIXES = (".params", ".states")


class _Watcher:
    """Compares the values of `monitor`: lower is better in mode "min", higher in "max"."""

    monitor: Any
    best: float

    def _set_mode(self, mode: str) -> None:
        if not isinstance(self.monitor, EvalMetric) or isinstance(
            self.monitor, CompositeEvalMetric
        ):
            raise ValueError("monitor must be one of the estimator's train_metrics or val_metrics")
        if mode not in ("min", "max"):
            name, asked = self.monitor.name, mode
            mode = "max" if re.search("acc|f1", name.lower()) else "min"
            category = UserWarning if asked == "auto" else RuntimeWarning
            warnings.warn(f"mode {asked!r} is taken to mean {mode!r} for {name}", category, 3)
        self.monitor_op = operator.lt if mode == "min" else operator.gt
        self.best = self._worst = math.inf if mode == "min" else -math.inf

    def _update_best(self, margin: float = 0) -> bool | None:
        """Whether the metric beats `best` by `margin`, and so replaces it; None without a value."""
        name, value = self.monitor.get()
        if math.isnan(value):
            message = f"{name} has no value: is it among the estimator's metrics?"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
            return None
        if improved := bool(self.monitor_op(value + math.copysign(margin, self._worst), self.best)):
            self.best = value
        return improved


class EarlyStoppingHandler(_Watcher, TrainBegin, EpochEnd, TrainEnd):
    """Ends training once `monitor` has not improved by `min_delta` for `patience` epochs."""

    def __init__(
        self,
        monitor: Any,
        min_delta: float = 0,
        patience: int = 0,
        mode: str = "auto",
        baseline: float | None = None,
    ) -> None:
        self.monitor, self.min_delta = monitor, min_delta
        self.patience, self.baseline = patience, baseline
        self._set_mode(mode)
        self._start()

    def _start(self) -> None:
        self.wait = self.stopped_epoch = self.current_epoch = 0
        self.stop_training = False
        self.best = self._worst if self.baseline is None else self.baseline

    def train_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        self._start()

    def epoch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> bool:
        improved = self._update_best(self.min_delta)
        if improved is not None:
            self.wait = 0 if improved else self.wait + 1
            if not improved and self.wait >= self.patience:
                self.stopped_epoch, self.stop_training = self.current_epoch, True
        self.current_epoch += 1
        return self.stop_training

    def train_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        if self.stop_training:
            name = self.monitor.name
            estimator.logger.info(f"[Epoch {self.stopped_epoch}] Stopped early: {name} has stalled")


class CheckpointHandler(_Watcher, Counting):
    """Saves `PREFIX-epochEbatchB.params` and `.states` periodically, keeping the newest few.

    With `save_best`, the best of them by `monitor` is kept as `PREFIX-best` too.
    """

    def __init__(
        self,
        model_dir: str,
        model_prefix: str = "model",
        monitor: Any = None,
        verbose: int = 0,
        save_best: bool = False,
        mode: str = "auto",
        epoch_period: int | None = 1,
        batch_period: int | None = None,
        max_checkpoints: int = 5,
        resume_from_checkpoint: bool = False,
    ) -> None:
        self.model_dir, self.model_prefix, self.verbose = model_dir, model_prefix, verbose
        self.monitor, self.save_best = monitor, save_best
        self.epoch_period, self.batch_period = epoch_period, batch_period
        self.max_checkpoints, self.resume_from_checkpoint = max_checkpoints, resume_from_checkpoint
        self.saved_checkpoints: list[str] = []
        #: The numbers of the checkpoint that training was resumed from.
        self.trained_epoch = self.trained_batch = -1
        if save_best:
            self._set_mode(mode)
        os.makedirs(model_dir, exist_ok=True)

    def train_begin(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        super().train_begin(estimator)
        if self.save_best:
            self.best = self._worst
        if self.resume_from_checkpoint:
            self._resume(estimator)

    def batch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        if self.current_batch == 0:
            self._save_graph(estimator)
        if is_due(self.current_batch + 1, self.batch_period):
            self._save_checkpoint(estimator)
        self.current_batch += 1

    def epoch_end(self, estimator: Any, *args: Any, **kwargs: Any) -> None:
        if is_due(self.current_epoch + 1, self.epoch_period):
            self._save_checkpoint(estimator)
        self.current_epoch += 1

    def _paths(self, name: str) -> list[str]:
        return [os.path.join(self.model_dir, name + suffix) for suffix in _SUFFIXES]

    def _save_graph(self, estimator: Any) -> None:
        path = os.path.join(self.model_dir, f"{self.model_prefix}-symbol.json")
        if traced := getattr(estimator.net, "_cached_graph", None):
            traced[1].save(path)
        else:
            estimator.logger.info(f"The network is not hybridized, so {path} is not written")

    def _save(self, estimator: Any, name: str) -> None:
        params, states = self._paths(name)
        with transaction_if_ours(estimator.net.save_parameters, estimator.trainer.save_states):
            estimator.net.save_parameters(params)
            estimator.trainer.save_states(states)
        if self.verbose > 0:
            estimator.logger.info(f"[Epoch {self.current_epoch}] Saved {params}")

    def _save_checkpoint(self, estimator: Any) -> None:
        epoch, batch = self.current_epoch + self.trained_epoch + 1, self.current_batch
        if self.resume_from_checkpoint:
            # A name has the count of batches at an epoch's end, but else the last one's number.
            batch += max(self.trained_batch, 0) if estimator.max_epoch else self.trained_batch + 1
        name = f"{self.model_prefix}-epoch{epoch}batch{batch}"
        self._save(estimator, name)
        self.saved_checkpoints = [*(old for old in self.saved_checkpoints if old != name), name]
        if len(self.saved_checkpoints) > self.max_checkpoints:
            for path in filter(os.path.exists, self._paths(self.saved_checkpoints.pop(0))):
                os.remove(path)
        if self.save_best and self._update_best():
            self._save(estimator, f"{self.model_prefix}-best")

    def _resume(self, estimator: Any) -> None:
        by_epoch = bool(estimator.max_epoch)
        unit, other = ("epoch", "batch") if by_epoch else ("batch", "epoch")
        if not getattr(self, f"{unit}_period") or getattr(self, f"{other}_period"):
            raise UsageError(f"to resume training by {unit}, set {unit}_period and no other period")
        pattern = re.compile(re.escape(self.model_prefix) + r"-epoch(\d+)batch(\d+)\.params")
        matches = filter(None, map(pattern.fullmatch, os.listdir(self.model_dir)))
        epoch, batch = max(((int(x[1]), int(x[2])) for x in matches), default=(-1, -1))
        self.trained_epoch, self.trained_batch = epoch, batch
        if epoch < 0:
            estimator.logger.info(f"{self.model_dir} has no checkpoint; training from scratch")
            return
        params, states = self._paths(f"{self.model_prefix}-epoch{epoch}batch{batch}")
        left = getattr(estimator, f"max_{unit}") - 1 - (epoch if by_epoch else batch)
        if left <= 0:
            raise ValueError(f"{params} has already reached the last {unit}: nothing is left to do")
        estimator.net.load_parameters(params, ctx=estimator.context)
        estimator.trainer.load_states(states)
        setattr(estimator, f"max_{unit}", left)
        estimator.logger.warning(f"Resumed from {params}, with {left} {unit}(s) to go")

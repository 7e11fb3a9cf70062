"""Callbacks for `fit`. Their log lines keep MXNet's format, which other tools parse."""

from __future__ import annotations

import logging
import math
import time
from collections.abc import Callable
from typing import Any

from ._core.files import FileName
from .module.base_module import BatchEndParam
from .module.checkpoints import save_checkpoint


def _every(period: int, save: Callable[..., None]) -> Callable[..., None]:
    """An epoch callback that calls `save(epochs done, symbol, args, aux)` each `period` epochs."""

    def callback(iter_no: int, sym: Any = None, arg: Any = None, aux: Any = None) -> None:
        done = iter_no + 1
        if not done % max(int(period), 1):
            save(done, sym, arg, aux)

    return callback


def do_checkpoint(prefix: FileName, period: int = 1) -> Callable[..., None]:
    """An epoch callback that saves the graph and the parameters every `period` epochs."""
    return _every(period, lambda *checkpoint: save_checkpoint(prefix, *checkpoint))


def module_checkpoint(
    mod: Any, prefix: FileName, period: int = 1, save_optimizer_states: bool = False
) -> Callable[..., None]:
    """An epoch callback that has `mod` save itself every `period` epochs."""
    return _every(period, lambda done, *_: mod.save_checkpoint(prefix, done, save_optimizer_states))


def _scores(param: BatchEndParam, reset: bool = False) -> list[tuple[str, float]]:
    if param.eval_metric is None:
        return []
    scores = param.eval_metric.get_name_value()
    if reset:
        param.eval_metric.reset_local()
    return scores


def log_train_metric(period: int, auto_reset: bool = False) -> Callable[[BatchEndParam], None]:
    """A batch callback that logs the metric every `period` batches."""

    def callback(param: BatchEndParam) -> None:
        for score in () if param.nbatch % period else _scores(param, auto_reset):
            logging.info("Iter[%d] Batch[%d] Train-%s=%f", param.epoch, param.nbatch, *score)

    return callback


class Speedometer:
    """Logs the speed and the metric every `frequent` batches; `auto_reset` then restarts it."""

    def __init__(self, batch_size: int, frequent: int = 50, auto_reset: bool = True) -> None:
        self.batch_size, self.frequent, self.auto_reset = batch_size, frequent, auto_reset
        self.init, self.tic, self.last_count = False, 0.0, 0

    def __call__(self, param: BatchEndParam) -> None:
        same_epoch = self.init and param.nbatch >= self.last_count
        self.init, self.last_count = True, param.nbatch
        if same_epoch:
            if param.nbatch % self.frequent:
                return
            self._report(param, time.time() - self.tic)
        self.tic = time.time()

    def _report(self, param: BatchEndParam, seconds: float) -> None:
        speed = self.frequent * self.batch_size / seconds if seconds else math.inf
        if param.eval_metric is None:
            where = f"Iter[{param.epoch}] Batch [{param.nbatch}]"
        else:
            since = param.nbatch - self.frequent if self.auto_reset else 0
            where = f"Epoch[{param.epoch}] Batch [{since}-{param.nbatch}]"
        scores = "".join(f"\t{name}={value:f}" for name, value in _scores(param, self.auto_reset))
        logging.info("%s\tSpeed: %.2f samples/sec%s", where, speed, scores)


class ProgressBar:
    """Logs a bar of `length` characters that fills over `total` batches."""

    def __init__(self, total: int, length: int = 80) -> None:
        self.total, self.bar_len = total, length

    def __call__(self, param: BatchEndParam) -> None:
        bar = ("=" * round(self.bar_len * param.nbatch / self.total)).ljust(self.bar_len, "-")
        logging.info("[%s] %d%%\r", bar, math.ceil(100 * param.nbatch / self.total))


class LogValidationMetricsCallback:
    """Logs the metric at the end of a validation pass."""

    def __call__(self, param: BatchEndParam) -> None:
        for score in _scores(param):
            logging.info("Epoch[%d] Validation-%s=%f", param.epoch, *score)

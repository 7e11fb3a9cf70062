"""`mx.contrib.tensorboard`: metrics as TensorBoard events."""

from __future__ import annotations

from typing import Any

from .._core.errors import require


class LogMetricsCallback:
    """A callback for `fit` that writes each metric, by epoch, to the folder `logging_dir`."""

    def __init__(self, logging_dir: str, prefix: str | None = None) -> None:
        self.prefix = prefix
        writers = require("torch.utils.tensorboard", "tensorboard")
        self.summary_writer = writers.SummaryWriter(logging_dir)

    def __call__(self, param: Any) -> None:
        stem = "" if self.prefix is None else f"{self.prefix}-"
        for name, value in () if param.eval_metric is None else param.eval_metric.get_name_value():
            self.summary_writer.add_scalar(stem + name, value, global_step=param.epoch)

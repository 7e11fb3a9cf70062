"""The data-parallel driver that came before Module, for scripts with their own loop."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from typing import Any

from ._core.context import Context
from .metric import EvalMetric
from .module._annotations import Logger, NamedParams
from .module.executor_group import DataParallelExecutorGroup, _split_input_slice
from .monitor import Monitor
from .symbol import Symbol

__all__ = ["DataParallelExecutorManager", "_split_input_slice"]


class DataParallelExecutorManager:
    """Runs `symbol`, or `sym_gen(batch.bucket_key)`, over several contexts."""

    def __init__(
        self,
        symbol: Symbol,
        ctx: Sequence[Context],
        train_data: Any,
        arg_names: Sequence[str],
        param_names: Sequence[str],
        aux_names: Sequence[str],
        work_load_list: Sequence[float] | None = None,
        logger: Logger | None = None,
        sym_gen: Callable[[Any], Any] | None = None,
    ) -> None:
        self.symbol, self.sym_gen, self.ctx = symbol, sym_gen, ctx
        self.arg_names, self.param_names, self.aux_names = arg_names, param_names, aux_names
        self._loads, self._logger = work_load_list or [1] * len(ctx), logger or logging
        self.execgrp = self.curr_execgrp = group = self._bind(symbol, train_data, None)
        self.execgrp_bucket = {train_data.default_bucket_key: group} if sym_gen else {}
        self.slices, self.aux_arrays = group.slices, group.aux_arrays
        self.param_arrays, self.grad_arrays = group.param_arrays, group.grad_arrays
        self._batch: Any = None

    def _bind(self, symbol: Symbol, source: Any, shared: Any) -> DataParallelExecutorGroup:
        inputs = source.provide_data, source.provide_label
        return DataParallelExecutorGroup(
            symbol,
            self.ctx,
            self._loads,
            *inputs,
            self.param_names,
            True,
            False,
            shared,
            self._logger,
        )

    def install_monitor(self, monitor: Monitor) -> None:
        """Let a Monitor watch every executor."""
        if self.sym_gen is not None:
            raise NotImplementedError("to monitor buckets, use a BucketingModule")
        self.execgrp.install_monitor(monitor)

    def set_params(self, arg_params: NamedParams | None, aux_params: NamedParams | None) -> None:
        """Copy arrays to every context."""
        self.execgrp.set_params(arg_params, aux_params)

    def copy_to(self, arg_params: Any, aux_params: Any) -> None:
        """Copy the mean over the contexts into the arrays of these dicts."""
        self.execgrp.get_params(arg_params, aux_params)

    def load_data_batch(self, data_batch: Any) -> None:
        """Choose the batch for the next `forward`."""
        self._batch = data_batch
        if self.sym_gen is not None:
            key, groups = data_batch.bucket_key, self.execgrp_bucket
            if key not in groups:
                groups[key] = self._bind(self.sym_gen(key), data_batch, self.execgrp)
            self.curr_execgrp = groups[key]

    def forward(self, is_train: bool = False) -> None:
        """Compute the outputs."""
        self.curr_execgrp.forward(self._batch, is_train)

    def backward(self) -> None:
        """Compute the gradients."""
        self.curr_execgrp.backward()

    def update_metric(self, metric: EvalMetric, labels: Any, pre_sliced: bool = False) -> None:
        """Score the last outputs."""
        self.curr_execgrp.update_metric(metric, labels, pre_sliced)

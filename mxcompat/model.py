"""Checkpoints, and FeedForward, the estimator that came before Module."""

from __future__ import annotations

import itertools
import logging
import time
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from . import metric
from ._array.ndarray import NDArray
from ._core.arguments import one_or_many
from ._core.files import FileName
from .callback import LogValidationMetricsCallback
from .initializer import InitializerFunction
from .io import NDArrayIter
from .kvstore.training import (
    _as_store,
    _create_kvstore,
    _create_sparse_kvstore,
    _initialize_kvstore,
    _update_params,
    _update_params_on_kvstore,
)
from .metric.base import MetricLike
from .module import BucketingModule, Module
from .module._annotations import Callbacks, Logger, NamedParams, StoreLike
from .module.base_module import DEFAULT_INITIALIZER, BatchEndParam, _multiple_callbacks
from .module.checkpoints import load_checkpoint, load_params, save_checkpoint
from .module.module import CPU
from .monitor import Monitor
from .optimizer import Optimizer

__all__ = ["BatchEndParam", "FeedForward", "load_checkpoint", "load_params", "save_checkpoint"]
# Libraries that write their own Module import these.
__all__ += ["_create_kvstore", "_create_sparse_kvstore", "_initialize_kvstore"]
__all__ += ["_update_params", "_update_params_on_kvstore"]

_LOG_VALIDATION = LogValidationMetricsCallback()


def _names(descs: Any) -> list[str]:
    return [desc[0] for desc in descs or ()]


def _concat_batches(batches: list[list[np.ndarray]]) -> Any:
    """Each array over all the batches; a lone one is not put in a list."""
    arrays = [np.concatenate(parts) for parts in zip(*batches, strict=True)]
    return arrays[0] if len(arrays) == 1 else arrays


class FeedForward:
    """Trains `symbol`, or a function from bucket keys to symbols. `kwargs` go to the optimizer.

    Data is an iterator, or arrays that are cut into batches of `numpy_batch_size`. An epoch is one
    pass over it, or `epoch_size` batches.
    """

    _predictor: Any = None

    def __init__(
        self,
        symbol: Any,
        ctx: Any = None,
        num_epoch: int | None = None,
        epoch_size: int | None = None,
        optimizer: Optimizer | str = "sgd",
        initializer: InitializerFunction = DEFAULT_INITIALIZER,
        numpy_batch_size: int = 128,
        arg_params: NamedParams | None = None,
        aux_params: NamedParams | None = None,
        allow_extra_params: bool = False,
        begin_epoch: int = 0,
        **kwargs: Any,
    ) -> None:
        warnings.warn(
            "FeedForward has given way to mx.mod.Module", DeprecationWarning, stacklevel=2
        )
        is_graph = hasattr(symbol, "list_arguments")
        self.symbol: Any = symbol if is_graph else None
        self.sym_gen: Any = None if is_graph else symbol
        self.ctx = list(one_or_many(ctx or CPU))
        self.begin_epoch, self.num_epoch, self.epoch_size = begin_epoch, num_epoch, epoch_size
        self.optimizer, self.initializer, self.kwargs = optimizer, initializer, kwargs
        self.arg_params, self.aux_params = arg_params, aux_params
        self.allow_extra_params, self.numpy_batch_size = allow_extra_params, numpy_batch_size

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_predictor": None}

    def _iterator(self, X: Any, y: Any, is_train: bool) -> Any:
        if not isinstance(X, (np.ndarray, NDArray)):
            if not hasattr(X, "provide_data"):
                raise TypeError(f"the data must be an array or a DataIter, not {type(X).__name__}")
            return X
        if y is None and is_train:
            raise ValueError("training on an array needs the labels y")
        y = np.zeros(len(X)) if y is None else np.asarray(y)
        if y.shape not in ((len(X),), (len(X), 1)):
            raise ValueError(f"y must hold one label for each of {len(X)} samples, not {y.shape}")
        size, ending = min(len(X), self.numpy_batch_size), "roll_over" if is_train else "pad"
        return NDArrayIter(X, y.ravel(), size, shuffle=is_train, last_batch_handle=ending)

    # Prediction

    def _bound_for(self, data: Any) -> Module:
        """A module for inference on the first context, with the current parameters."""
        if self.arg_params is None:
            raise ValueError("the model has no parameters; fit it or load it first")
        module = self._predictor
        if module is None or module.data_shapes != data.provide_data:
            module = Module(self.symbol, _names(data.provide_data), None, context=self.ctx[0])
            module.bind(data.provide_data, for_training=False)
        module.set_params(self.arg_params, self.aux_params, True, True, self.allow_extra_params)
        self._predictor = module
        return module

    def predict(
        self, X: Any, num_batch: int | None = None, return_data: bool = False, reset: bool = True
    ) -> Any:
        """The outputs as NumPy arrays, followed by the data and the labels if `return_data`."""
        data = self._iterator(X, None, is_train=False)
        columns: tuple[list[Any], ...] = ([], [], []) if return_data else ([],)
        for outputs, _, batch in self._bound_for(data).iter_predict(data, num_batch, reset):
            columns[0].append([output.asnumpy() for output in outputs])
            for column, arrays in zip(columns[1:], (batch.data, batch.label), strict=False):
                column.append([x.asnumpy()[: len(x) - (batch.pad or 0)] for x in arrays])
        return tuple(map(_concat_batches, columns)) if return_data else _concat_batches(columns[0])

    def score(
        self,
        X: Any,
        eval_metric: MetricLike = "acc",
        num_batch: int | None = None,
        batch_end_callback: Callbacks = None,
        reset: bool = True,
    ) -> Any:
        """The value of a metric over the data."""
        data, eval_metric = self._iterator(X, None, is_train=False), metric.create(eval_metric)
        self._bound_for(data).score(data, eval_metric, num_batch, batch_end_callback, reset=reset)
        return eval_metric.get()[1]

    # Training

    def _training_module(self, data: Any, kvstore: StoreLike, **options: Any) -> Any:
        names = _names(data.provide_data), _names(data.provide_label)
        module: Any
        if (generate := self.sym_gen) is None:
            module = Module(self.symbol, *names, **options)
        else:
            key = data.default_bucket_key
            module = BucketingModule(lambda key: (generate(key), *names), key, **options)
        module.bind(data.provide_data, data.provide_label)
        self.symbol = module.symbol

        def initialize(name: str, array: NDArray) -> None:
            # A plain name selects the older rules, such as those for "upsampling" layers.
            self.initializer(str(name), array)

        module.init_params(initialize, self.arg_params, self.aux_params, allow_missing=True)
        settings = self.kwargs
        if getattr(kvstore, "type", kvstore) in ("dist", "dist_device"):
            # Module averages over the workers only if the type says "_sync".
            kvstore = _as_store(kvstore)
            settings = {"rescale_grad": 1 / (data.batch_size * kvstore.num_workers), **settings}
        module.init_optimizer(kvstore, self.optimizer, settings)
        return module

    def _epoch(self, data: Any) -> Iterator[Any]:
        """One pass over the data, or as many as `epoch_size` takes."""
        for was_reset in itertools.count():
            is_empty = True
            for batch in data:
                is_empty = False
                yield batch
            data.reset()
            if self.epoch_size is None:
                return
            if was_reset and is_empty:
                raise ValueError("the training data has no batches")

    def fit(
        self,
        X: Any,
        y: Any = None,
        eval_data: Any = None,
        eval_metric: MetricLike = "acc",
        epoch_end_callback: Callbacks = None,
        batch_end_callback: Callbacks = None,
        kvstore: StoreLike = "local",
        logger: Logger | None = None,
        work_load_list: Sequence[float] | None = None,
        monitor: Monitor | None = None,
        eval_end_callback: Callbacks = _LOG_VALIDATION,
        eval_batch_end_callback: Callbacks = None,
    ) -> None:
        """Train until before `num_epoch`. `eval_data` is an iterator or (data, labels)."""
        if self.num_epoch is None:
            raise ValueError("the model needs num_epoch before it can be fitted")
        data, logger = self._iterator(X, y, is_train=True), logger or logging
        if isinstance(eval_data, (tuple, list)):
            values, labels = (np.array(x) if isinstance(x, list) else x for x in eval_data)
            eval_data = self._iterator(values, labels, is_train=True)
        eval_metric = metric.create(eval_metric)
        options = {"context": self.ctx, "work_load_list": work_load_list, "logger": logger}
        module = self._training_module(data, kvstore, **options)
        self.arg_params, self.aux_params = module.get_params()
        if monitor is not None:
            module.install_monitor(monitor)
        data.reset()
        for epoch in range(self.begin_epoch, self.num_epoch):
            started = time.time()
            eval_metric.reset()
            batches = itertools.islice(self._epoch(data), self.epoch_size and int(self.epoch_size))
            for nbatch, data_batch in enumerate(batches, 1):
                if monitor is not None:
                    monitor.tic()
                module.forward_backward(data_batch)
                module.update()
                if monitor is not None:
                    monitor.toc_print()
                module.update_metric(eval_metric, data_batch.label)
                report = BatchEndParam(epoch, nbatch, eval_metric, locals())
                _multiple_callbacks(batch_end_callback, report)
            logger.info("Epoch[%d] Time cost=%.3f", epoch, time.time() - started)
            _multiple_callbacks(epoch_end_callback, epoch, self.symbol, *module.get_params())
            if eval_data is not None:
                callbacks = eval_batch_end_callback, eval_end_callback
                module.score(eval_data, eval_metric, None, *callbacks, epoch=epoch)
                eval_data.reset()

    def save(
        self, prefix: FileName, epoch: int | None = None, remove_amp_cast: bool = True
    ) -> None:
        """Write a checkpoint, numbered `num_epoch` unless `epoch` is given."""
        if (epoch := self.num_epoch if epoch is None else epoch) is None:
            raise ValueError("save needs an epoch, since the model has no num_epoch")
        params: tuple[Any, NamedParams] = self.arg_params, self.aux_params or {}
        save_checkpoint(prefix, epoch, self.symbol, *params, remove_amp_cast)

    @staticmethod
    def load(prefix: FileName, epoch: int, ctx: Any = None, **kwargs: Any) -> FeedForward:
        """A model from a checkpoint, ready to predict or to go on from `epoch`."""
        symbol, args, aux = load_checkpoint(prefix, epoch)
        return FeedForward(
            symbol, ctx, arg_params=args, aux_params=aux, begin_epoch=epoch, **kwargs
        )

    @staticmethod
    def create(
        symbol: Any,
        X: Any,
        y: Any = None,
        ctx: Any = None,
        num_epoch: int | None = None,
        epoch_size: int | None = None,
        optimizer: Optimizer | str = "sgd",
        initializer: InitializerFunction = DEFAULT_INITIALIZER,
        eval_data: Any = None,
        eval_metric: MetricLike = "acc",
        epoch_end_callback: Callbacks = None,
        batch_end_callback: Callbacks = None,
        kvstore: StoreLike = "local",
        logger: Logger | None = None,
        work_load_list: Sequence[float] | None = None,
        eval_end_callback: Callbacks = _LOG_VALIDATION,
        eval_batch_end_callback: Callbacks = None,
        **kwargs: Any,
    ) -> FeedForward:
        """A new model, already fitted."""
        model = FeedForward(symbol, ctx, num_epoch, epoch_size, optimizer, initializer, **kwargs)
        training = epoch_end_callback, batch_end_callback, kvstore, logger, work_load_list
        validation = eval_end_callback, eval_batch_end_callback
        model.fit(X, y, eval_data, eval_metric, *training, None, *validation)
        return model

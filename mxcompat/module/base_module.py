"""The interface of modules, and the loops that train, score and predict through it."""

from __future__ import annotations

import itertools
import logging
import time
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from .. import metric
from .. import ndarray as nd
from .._array.ndarray import NDArray
from .._core.arguments import one_or_many
from .._core.errors import UsageError
from .._core.files import FileName
from ..executor import GradReq
from ..initializer import InitializerFunction, Uniform
from ..io import DataBatch, DataDesc
from ..metric import EvalMetric
from ..metric.base import MetricLike
from ..monitor import Monitor
from ..optimizer import Optimizer
from ..symbol import Symbol
from ._annotations import (
    Callbacks,
    InputShapes,
    Logger,
    NamedParams,
    OptimizerParams,
    RowIds,
    StoreLike,
)
from .checkpoints import read_params, write_params

DEFAULT_INITIALIZER = Uniform(0.01)
DEFAULT_OPTIMIZER_PARAMS = (("learning_rate", 0.01),)


class BatchEndParam(NamedTuple):
    """What a callback is told after a batch. `locals` are the variables of the calling loop."""

    epoch: int
    nbatch: int
    eval_metric: Any
    locals: Any


def _multiple_callbacks(callbacks: Any, *args: Any, **kwargs: Any) -> None:
    """Call a function, each of a list of them, or nothing for None."""
    for callback in () if callbacks is None else one_or_many(callbacks):
        callback(*args, **kwargs)


def _raise_or_warn(message: str, throw: bool) -> None:
    if throw:
        raise ValueError(message)
    warnings.warn(message, stacklevel=4)


def _check_input_names(symbol: Symbol, names: Iterable[str], typename: str, throw: bool) -> None:
    """Raise, or warn, if any of `names` is not an argument of `symbol`."""
    arguments = symbol.list_arguments()
    if absent := [name for name in names if name not in arguments]:
        likely = [x for x in arguments if not x.endswith(("_weight", "_bias", "_gamma", "_beta"))]
        _raise_or_warn(
            f"{typename}_names has {absent}, but the symbol's inputs are {likely}", throw
        )


def as_descs(shapes: Any) -> Any:
    """(name, shape) pairs as DataDescs; None stays None."""
    if shapes is None:
        return None
    descs = [x if isinstance(x, DataDesc) else DataDesc(*x) for x in shapes]
    for name, shape in descs:
        if not isinstance(shape, (tuple, list, np.ndarray)):
            raise TypeError(f"the shape of {name} must be a tuple, not {type(shape).__name__}")
    return descs


def _parse_data_desc(
    data_names: Sequence[str],
    label_names: Sequence[str],
    data_shapes: InputShapes,
    label_shapes: InputShapes | None,
) -> tuple[Any, Any]:
    """The data and the labels as DataDescs, checked against the names that the module has."""
    data, labels = as_descs(data_shapes), as_descs(label_shapes)
    for kind, names, descs in (("data", data_names, data), ("label", label_names, labels)):
        if sorted(names) != sorted(given := [x.name for x in descs or ()]):
            _raise_or_warn(
                f"{kind}_shapes describes {given}, but {kind}_names is {names}", kind == "data"
            )
    return data, labels


class BaseModule:
    """A computation with parameters. Bind it, initialize it, and then run batches through it.

    A batch is a DataBatch, or a list with one for each context. Methods with `merge_multi_context`
    return a list of arrays for each output, one from each context, if that is False.
    """

    def __init__(self, logger: Logger = logging) -> None:
        self.logger = logger
        self.binded = self.params_initialized = self.optimizer_initialized = False
        self.for_training = self.inputs_need_grad = False
        self._symbol: Any = None
        self._total_exec_bytes = 0

    def _require_ready(self, params: bool = True, optimizer: bool = False) -> None:
        """Raise unless the module is bound, and has what else is asked for."""
        if not self.binded:
            raise UsageError("the module is not bound yet; call bind first")
        if params and not self.params_initialized:
            raise UsageError("the module has no parameters yet; call init_params or set_params")
        if optimizer and not self.optimizer_initialized:
            raise UsageError("the module has no optimizer yet; call init_optimizer first")

    def _is_already_done(self, method: str, done: bool, force: bool) -> bool:
        """Whether a call of `method` is to be skipped, because its work is done."""
        if done and not force:
            self.logger.warning("%s was called before, and does nothing unless forced", method)
        return done and not force

    def _not_implemented(self, what: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} does not implement {what}")

    # Loops

    def forward_backward(self, data_batch: Any) -> None:
        """Compute the outputs and the gradients for a batch."""
        self.forward(data_batch, is_train=True)
        self.backward()

    def _update_metric_with(self, eval_metric: EvalMetric, batch: Any) -> None:
        if isinstance(batch, list):
            self.update_metric(eval_metric, [part.label for part in batch], pre_sliced=True)
        else:
            self.update_metric(eval_metric, batch.label)

    def _forward_batches(
        self, eval_data: Any, num_batch: int | None, reset: bool, sparse_row_id_fn: RowIds
    ) -> Iterator[tuple[int, Any]]:
        """Each batch with its number, once it has been run forward."""
        self._require_ready()
        if reset:
            eval_data.reset()
        limit = None if num_batch is None or num_batch < 0 else int(num_batch)
        for number, batch in enumerate(itertools.islice(eval_data, limit)):
            self.prepare(batch, sparse_row_id_fn=sparse_row_id_fn)
            self.forward(batch, is_train=False)
            yield number, batch

    def score(
        self,
        eval_data: Any,
        eval_metric: MetricLike,
        num_batch: int | None = None,
        batch_end_callback: Callbacks = None,
        score_end_callback: Callbacks = None,
        reset: bool = True,
        epoch: int = 0,
        sparse_row_id_fn: RowIds = None,
    ) -> list[tuple[str, float]]:
        """The (name, value) pairs of a metric over an iterator, padding included."""
        eval_metric = metric.create(eval_metric)
        eval_metric.reset()
        nbatch = -1
        for nbatch, eval_batch in self._forward_batches(
            eval_data, num_batch, reset, sparse_row_id_fn
        ):
            self._update_metric_with(eval_metric, eval_batch)
            report = BatchEndParam(epoch, nbatch, eval_metric, locals())
            _multiple_callbacks(batch_end_callback, report)
        report = BatchEndParam(epoch, nbatch + 1, eval_metric, locals())
        _multiple_callbacks(score_end_callback, report)
        # As in MXNet these are NumPy's float64, a kind of float that also has `round` and the like.
        scores = eval_metric.get_name_value()
        return [(name, np.float64(x) if type(x) is float else x) for name, x in scores]

    def iter_predict(
        self,
        eval_data: Any,
        num_batch: int | None = None,
        reset: bool = True,
        sparse_row_id_fn: RowIds = None,
    ) -> Iterator[tuple[list[NDArray], int, Any]]:
        """(outputs without padding, number, batch) for each batch. The next overwrites them."""
        for number, batch in self._forward_batches(eval_data, num_batch, reset, sparse_row_id_fn):
            pad = batch.pad or 0
            yield [output[: len(output) - pad] for output in self.get_outputs()], number, batch

    def predict(
        self,
        eval_data: Any,
        num_batch: int | None = None,
        merge_batches: bool = True,
        reset: bool = True,
        always_output_list: bool = False,
        sparse_row_id_fn: RowIds = None,
    ) -> Any:
        """The outputs for an iterator: joined, or a list for each batch. An array is one batch."""
        if isinstance(eval_data, (NDArray, np.ndarray)):
            data = eval_data if isinstance(eval_data, NDArray) else nd.array(eval_data)
            self.forward(DataBatch([data]), is_train=False)
            return self.get_outputs()[0].copy()
        if not hasattr(eval_data, "reset"):
            raise ValueError(
                f"predict takes an array or a DataIter, not {type(eval_data).__name__}"
            )
        steps = self.iter_predict(eval_data, num_batch, reset, sparse_row_id_fn)
        batches = [[output.copy() for output in outputs] for outputs, _, _ in steps]
        if not batches or not merge_batches:
            return batches
        if len(set(map(len, batches))) > 1:
            raise UsageError("the batches differ in their number of outputs, and cannot be merged")
        merged = [nd.concatenate(list(parts)) for parts in zip(*batches, strict=True)]
        return merged if always_output_list or len(merged) > 1 else merged[0]

    def fit(
        self,
        train_data: Any,
        eval_data: Any = None,
        eval_metric: MetricLike = "acc",
        epoch_end_callback: Callbacks = None,
        batch_end_callback: Callbacks = None,
        kvstore: StoreLike = "local",
        optimizer: Optimizer | str = "sgd",
        optimizer_params: OptimizerParams = DEFAULT_OPTIMIZER_PARAMS,
        eval_end_callback: Callbacks = None,
        eval_batch_end_callback: Callbacks = None,
        initializer: InitializerFunction | None = DEFAULT_INITIALIZER,
        arg_params: NamedParams | None = None,
        aux_params: NamedParams | None = None,
        allow_missing: bool = False,
        force_rebind: bool = False,
        force_init: bool = False,
        begin_epoch: int = 0,
        num_epoch: int | None = None,
        validation_metric: MetricLike | None = None,
        monitor: Monitor | None = None,
        sparse_row_id_fn: RowIds = None,
    ) -> None:
        """Bind, initialize, and train from `begin_epoch` until before `num_epoch`.

        An epoch's callbacks take (epoch, symbol, arg_params, aux_params); the others take a
        BatchEndParam.
        """
        if num_epoch is None:
            raise UsageError("fit needs num_epoch, the epoch to stop before")
        shapes = {"data_shapes": train_data.provide_data, "label_shapes": train_data.provide_label}
        self.bind(**shapes, for_training=True, force_rebind=force_rebind)
        if monitor is not None:
            self.install_monitor(monitor)
        self.init_params(
            initializer=initializer,
            arg_params=arg_params,
            aux_params=aux_params,
            allow_missing=allow_missing,
            force_init=force_init,
        )
        self.init_optimizer(kvstore=kvstore, optimizer=optimizer, optimizer_params=optimizer_params)
        validation_metric = eval_metric if validation_metric is None else validation_metric
        eval_metric = metric.create(eval_metric)

        # A subclass may have a `score` without this parameter.
        row_ids: dict[str, Any] = {"sparse_row_id_fn": sparse_row_id_fn} if sparse_row_id_fn else {}

        for epoch in range(begin_epoch, num_epoch):
            started = time.time()
            scores = self._train_epoch(
                epoch, train_data, eval_metric, batch_end_callback, monitor, sparse_row_id_fn
            )
            self._log_scores(epoch, "Train", scores)
            self.logger.info("Epoch[%d] Time cost=%.3f", epoch, time.time() - started)
            # The round trip averages the auxiliary states over the contexts.
            params = self.get_params()
            self.set_params(*params)
            _multiple_callbacks(epoch_end_callback, epoch, self.symbol, *params)
            if eval_data is not None:
                scores = self.score(
                    eval_data,
                    validation_metric,
                    batch_end_callback=eval_batch_end_callback,
                    score_end_callback=eval_end_callback,
                    epoch=epoch,
                    **row_ids,
                )
                self._log_scores(epoch, "Validation", scores)
            train_data.reset()

    def _log_scores(self, epoch: int, stage: str, scores: Iterable[tuple[str, float]]) -> None:
        for name, value in scores:
            self.logger.info("Epoch[%d] %s-%s=%f", epoch, stage, name, value)

    def _train_epoch(
        self,
        epoch: int,
        train_data: Any,
        eval_metric: EvalMetric,
        callbacks: Callbacks,
        monitor: Monitor | None,
        sparse_row_id_fn: RowIds,
    ) -> list[tuple[str, float]]:
        eval_metric.reset()
        batches = iter(train_data)
        if (next_batch := next(batches, None)) is None:
            raise ValueError(f"train_data has no batches in epoch {epoch}; it may need a reset")
        if sparse_row_id_fn is not None:
            self.prepare(next_batch, sparse_row_id_fn=sparse_row_id_fn)
        for nbatch in itertools.count():
            data_batch = next_batch
            if monitor is not None:
                monitor.tic()
            self.forward_backward(data_batch)
            self.update()
            self._update_metric_with(eval_metric, data_batch)
            if (next_batch := next(batches, None)) is not None:
                self.prepare(next_batch, sparse_row_id_fn=sparse_row_id_fn)
            else:
                # Read now, since a callback may reset the metric.
                scores = eval_metric.get_global_name_value()
            if monitor is not None:
                monitor.toc_print()
            _multiple_callbacks(callbacks, BatchEndParam(epoch, nbatch, eval_metric, locals()))
            if next_batch is None:
                break
        return scores

    # Inputs and outputs

    @property
    def symbol(self) -> Any:
        """The graph that the module runs, if it has one."""
        return self._symbol

    @property
    def data_names(self) -> Sequence[str]:
        """The names of the data inputs."""
        raise self._not_implemented("data_names")

    @property
    def output_names(self) -> Sequence[str]:
        """The names of the outputs."""
        raise self._not_implemented("output_names")

    @property
    def data_shapes(self) -> Any:
        """The (name, shape) of each data input, as bound."""
        raise self._not_implemented("data_shapes")

    @property
    def label_shapes(self) -> Any:
        """The (name, shape) of each label, or None if bound without any."""
        raise self._not_implemented("label_shapes")

    @property
    def output_shapes(self) -> Any:
        """The (name, shape) of each output."""
        raise self._not_implemented("output_shapes")

    # Parameters and states

    def get_params(self) -> tuple[dict[str, NDArray], dict[str, NDArray]]:
        """The arguments and the auxiliary states, as two dicts of arrays on the CPU."""
        raise self._not_implemented("get_params")

    def init_params(
        self,
        initializer: InitializerFunction | None = DEFAULT_INITIALIZER,
        arg_params: NamedParams | None = None,
        aux_params: NamedParams | None = None,
        allow_missing: bool = False,
        force_init: bool = False,
        allow_extra: bool = False,
    ) -> None:
        """Copy parameters from the dicts given. `initializer` fills those allowed to be missing."""
        raise self._not_implemented("init_params")

    def set_params(
        self,
        arg_params: NamedParams | None,
        aux_params: NamedParams | None,
        allow_missing: bool = False,
        force_init: bool = True,
        allow_extra: bool = False,
    ) -> None:
        """Copy parameters from the dicts given."""
        self.init_params(
            initializer=None,
            arg_params=arg_params,
            aux_params=aux_params,
            allow_missing=allow_missing,
            force_init=force_init,
            allow_extra=allow_extra,
        )

    def save_params(self, fname: FileName) -> None:
        """Write the parameters to a .params file."""
        write_params(fname, *self.get_params())

    def load_params(self, fname: FileName) -> None:
        """Set the parameters from a .params file."""
        self.set_params(*read_params(fname))

    def get_states(self, merge_multi_context: bool = True) -> list[Any]:
        """The inputs that are carried from batch to batch, such as a recurrent state."""
        self._require_ready()
        return []

    def set_states(self, states: Any = None, value: float | None = None) -> None:
        """Set the states from arrays laid out as `get_states` gives them, or all to `value`."""
        self._require_ready()
        if states or value:
            raise UsageError(f"{type(self).__name__} has no states to set")

    # Steps

    def bind(
        self,
        data_shapes: InputShapes,
        label_shapes: InputShapes | None = None,
        for_training: bool = True,
        inputs_need_grad: bool = False,
        force_rebind: bool = False,
        shared_module: Any = None,
        grad_req: GradReq = "write",
    ) -> None:
        """Allocate for inputs of these shapes, using the parameters of any `shared_module`."""
        raise self._not_implemented("bind")

    def init_optimizer(
        self,
        kvstore: StoreLike = "local",
        optimizer: Optimizer | str = "sgd",
        optimizer_params: OptimizerParams = DEFAULT_OPTIMIZER_PARAMS,
        force_init: bool = False,
    ) -> None:
        """Choose the optimizer. One given by name divides gradients by the batch size."""
        raise self._not_implemented("init_optimizer")

    def install_monitor(self, mon: Monitor) -> None:
        """Let a Monitor watch every executor."""
        raise self._not_implemented("install_monitor")

    def prepare(self, data_batch: Any, sparse_row_id_fn: RowIds = None) -> None:
        """Get ready for a batch: fetch the rows `sparse_row_id_fn(batch)[name]` of each weight."""
        if sparse_row_id_fn is not None:
            warnings.warn(f"{type(self).__name__} has no use for sparse_row_id_fn", stacklevel=2)

    def forward(self, data_batch: Any, is_train: bool | None = None) -> None:
        """Compute the outputs. `is_train` defaults to how the module was bound."""
        raise self._not_implemented("forward")

    def backward(self, out_grads: NDArray | Sequence[NDArray] | None = None) -> None:
        """Compute the gradients. Outputs that are not losses need `out_grads`."""
        raise self._not_implemented("backward")

    def update(self) -> None:
        """Apply the optimizer to the last gradients."""
        raise self._not_implemented("update")

    def get_outputs(self, merge_multi_context: bool = True) -> list[Any]:
        """The outputs of the last `forward`."""
        raise self._not_implemented("get_outputs")

    def get_input_grads(self, merge_multi_context: bool = True) -> list[Any]:
        """The gradients for the data, if the module was bound with `inputs_need_grad`."""
        raise self._not_implemented("get_input_grads")

    def update_metric(self, eval_metric: EvalMetric, labels: Any, pre_sliced: bool = False) -> None:
        """Score the last outputs. If `pre_sliced`, `labels` has a list for each context."""
        raise self._not_implemented("update_metric")


class Container(BaseModule):
    """A module whose inputs go to one inner module, and whose outputs come from one."""

    def _inner(self, position: int) -> Any:
        """The module at the input end, for 0, or at the output end, for -1."""
        raise NotImplementedError

    def _bound(self, position: int = 0, params: bool = True) -> Any:
        self._require_ready(params)
        return self._inner(position)

    @property
    def data_shapes(self) -> Any:
        return self._bound(params=False).data_shapes

    @property
    def output_shapes(self) -> Any:
        return self._bound(-1, params=False).output_shapes

    def get_outputs(self, merge_multi_context: bool = True) -> list[Any]:
        return self._bound(-1).get_outputs(merge_multi_context)

    def get_input_grads(self, merge_multi_context: bool = True) -> list[Any]:
        return self._bound().get_input_grads(merge_multi_context)

    def _refuse_sharing(self, shared_module: Any) -> None:
        if shared_module is not None:
            raise UsageError(f"a {type(self).__name__} cannot be bound with a shared_module")

"""Module: one graph, trained on one or more contexts."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import ndarray as nd
from .. import optimizer as opt
from .._array.ndarray import NDArray
from .._core.arguments import one_or_many
from .._core.context import Context
from .._core.errors import MXNetError, UsageError
from .._core.files import FileName, transaction_if_ours
from ..executor import GradReq
from ..initializer import InitDesc, InitializerFunction
from ..io import DataDesc
from ..kvstore import training
from ..metric import EvalMetric
from ..monitor import Monitor
from ..optimizer.updater import load_states, save_states
from ..symbol import Symbol
from ._annotations import (
    InputShapes,
    Logger,
    NamedParams,
    OptimizerParams,
    Placements,
    RowIds,
    StoreLike,
)
from .base_module import (
    DEFAULT_INITIALIZER,
    DEFAULT_OPTIMIZER_PARAMS,
    BaseModule,
    _check_input_names,
    _parse_data_desc,
)
from .checkpoints import epoch_file, load_checkpoint
from .executor_group import DataParallelExecutorGroup

CPU = Context("cpu")


def _checked_names(symbol: Symbol, kind: str, names: Any) -> list[str]:
    names = [names] if isinstance(names, str) else list(names or ())
    _check_input_names(symbol, names, kind, throw=kind != "label")
    return names


def _resized(descs: Sequence[DataDesc], shapes: Sequence[Any]) -> list[DataDesc]:
    pairs = zip(descs, shapes, strict=False)
    return [DataDesc(desc.name, shape, desc.dtype, desc.layout) for desc, shape in pairs]


def _shapes_in(batch: Any, field: str) -> list[tuple[int, ...]]:
    """The shapes of a batch's data or labels. A list of batches counts as their concatenation."""
    if not isinstance(batch, list):
        return [array.shape for array in getattr(batch, field, None) or ()]
    first, *others = (_shapes_in(part, field) for part in batch)
    if any(shapes != first for shapes in others):
        raise UsageError(f"the batches in a list must have the same shapes, not {[first, *others]}")
    return [(shape[0] * len(batch), *shape[1:]) for shape in first]


class Module(BaseModule):
    """Trains a graph, or predicts with it. Each batch is divided among the contexts.

    `fit` does everything. By hand, call `bind`, `init_params` and `init_optimizer`, and then
    `forward`, `backward` and `update` for each batch.

    Args:
        symbol: The graph. Its arguments are parameters, unless they are named below as inputs.
        data_names: The names of the data inputs.
        label_names: The names of the labels, or None if there are none.
        logger: Where progress is logged.
        context: A context, or a list of them.
        work_load_list: The share of a batch that each context gets. By default, equal shares.
        fixed_param_names: The parameters that are not trained.
        state_names: The inputs that `set_states` fills, such as a recurrent state.
        group2ctxs: The contexts for each `ctx_group` of the graph.
        compression_params: The gradient compression of the key-value store.

    Example:
        >>> scores = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2)
        >>> module = mx.mod.Module(mx.sym.SoftmaxOutput(scores, name="softmax"))
        >>> batches = mx.io.NDArrayIter(mx.nd.array([[-9], [9]]), mx.nd.array([0, 1]), batch_size=2)
        >>> module.fit(batches, num_epoch=3)
        >>> module.predict(batches).argmax(axis=1)
        [0. 1.]
        <NDArray 2 @cpu(0)>
    """

    def __init__(
        self,
        symbol: Symbol,
        data_names: Sequence[str] | None = ("data",),
        label_names: Sequence[str] | None = ("softmax_label",),
        logger: Logger = logging,
        context: Context | Sequence[Context] = CPU,
        work_load_list: Sequence[float] | None = None,
        fixed_param_names: Sequence[str] | None = None,
        state_names: Sequence[str] | None = None,
        group2ctxs: Placements = None,
        compression_params: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(logger)
        self._symbol, self._context = symbol, list(one_or_many(context))
        self._work_load_list = work_load_list or [1] * len(self._context)
        if len(self._work_load_list) != len(self._context):
            raise UsageError(
                f"work_load_list {work_load_list} does not match the contexts {context}"
            )
        self._group2ctxs, self._compression_params = group2ctxs, compression_params
        self._data_names = _checked_names(symbol, "data", data_names)
        self._label_names = _checked_names(symbol, "label", label_names)
        self._state_names = _checked_names(symbol, "state", state_names)
        self._fixed_param_names = _checked_names(symbol, "fixed_param", fixed_param_names)
        inputs = {*self._data_names, *self._label_names, *self._state_names}
        self._param_names = [name for name in symbol.list_arguments() if name not in inputs]
        self._aux_names, self._output_names = symbol.list_auxiliary_states(), symbol.list_outputs()
        # The parameters on the CPU, which lag behind the executors' while dirty.
        self._arg_params: Any = None
        self._aux_params: Any = None
        self._params_dirty = False
        self._grad_req: Any = None
        self._preload_opt_states: FileName | None = None
        self._use_optimizer(None, None, None, None)
        self._reset_bind()

    # Checkpoints

    @staticmethod
    def load(
        prefix: FileName, epoch: int, load_optimizer_states: bool = False, **kwargs: Any
    ) -> Module:
        """A module from a checkpoint. Optimizer states are read later, by `init_optimizer`."""
        symbol, *params = load_checkpoint(prefix, epoch)
        module = Module(symbol, **kwargs)
        module._preload(*params)
        if load_optimizer_states:
            module._preload_opt_states = epoch_file(prefix, epoch, "states")
        return module

    def _preload(self, arg_params: Any, aux_params: Any) -> None:
        """Hold parameters for `bind` to use."""
        self._arg_params, self._aux_params, self.params_initialized = arg_params, aux_params, True

    def save_checkpoint(
        self,
        prefix: FileName,
        epoch: int,
        save_optimizer_states: bool = False,
        remove_amp_cast: bool = True,
    ) -> None:
        """Write the graph and the parameters, and PREFIX-0001.states if asked."""
        params, states = epoch_file(prefix, epoch), epoch_file(prefix, epoch, "states")
        with transaction_if_ours(self.save_params, self.save_optimizer_states):
            self._symbol.save(f"{prefix}-symbol.json", remove_amp_cast=remove_amp_cast)
            self.save_params(params)
            if save_optimizer_states:
                self.save_optimizer_states(states)
        logging.info('Saved checkpoint to "%s"', params)
        if save_optimizer_states:
            logging.info('Saved optimizer state to "%s"', states)

    def save_optimizer_states(self, fname: FileName) -> None:
        """Write the optimizer's arrays, such as its momentum."""
        self._require_ready(optimizer=True)
        if self._update_on_kvstore:
            self._kvstore.save_optimizer_states(fname)
        else:
            save_states(self._updater, fname)

    def load_optimizer_states(self, fname: FileName) -> None:
        """Read what `save_optimizer_states` wrote, here or in MXNet."""
        self._require_ready(optimizer=True)
        if self._update_on_kvstore:
            self._kvstore.load_optimizer_states(fname)
        else:
            load_states(self._updater, fname)

    # Inputs and outputs

    @property
    def data_names(self) -> list[str]:
        return self._data_names

    @property
    def label_names(self) -> list[str]:
        """The names of the labels."""
        return self._label_names

    @property
    def output_names(self) -> list[str]:
        return self._output_names

    @property
    def data_shapes(self) -> Any:
        self._require_ready(params=False)
        return self._data_shapes

    @property
    def label_shapes(self) -> Any:
        self._require_ready(params=False)
        return self._label_shapes

    @property
    def output_shapes(self) -> Any:
        return self._group(params=False).get_output_shapes()

    # Binding

    def _group(self, params: bool = True) -> Any:
        self._require_ready(params)
        return self._exec_group

    def _reset_bind(self) -> None:
        self.binded = False
        self._exec_group: Any = None
        self._data_shapes: Any = None
        self._label_shapes: Any = None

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
        if self._is_already_done("bind", self.binded, force_rebind):
            return
        if inputs_need_grad and not for_training:
            raise UsageError("inputs_need_grad needs for_training=True")
        if self.binded and self._params_dirty:
            self._sync_params_from_devices()
        shared_group = shared_module and shared_module._group()
        if shared_group and len(shared_group.execs) < len(self._context):
            raise UsageError("shared_module has fewer contexts than this module")
        descs = _parse_data_desc(self.data_names, self.label_names, data_shapes, label_shapes)
        self._exec_group = group = DataParallelExecutorGroup(
            self._symbol,
            self._context,
            self._work_load_list,
            *descs,
            self._param_names,
            for_training,
            inputs_need_grad,
            shared_group,
            self.logger,
            self._fixed_param_names,
            grad_req,
            self._state_names,
            self._group2ctxs,
        )
        self._data_shapes, self._label_shapes = descs
        self.for_training, self.inputs_need_grad = for_training, inputs_need_grad
        self._grad_req, self._total_exec_bytes = grad_req, group._total_exec_bytes
        if shared_module is not None:
            self._preload(shared_module._arg_params, shared_module._aux_params)
            if shared_module.optimizer_initialized:
                self.borrow_optimizer(shared_module)
        elif self.params_initialized:
            group.set_params(self._arg_params, self._aux_params)
            self._warn_of_blanks()
        else:
            self._arg_params, self._aux_params = {}, {}
            group.get_params(self._arg_params, self._aux_params)
        self.binded = True

    def _warn_of_blanks(self) -> None:
        known = self._arg_params.keys() | self._aux_params.keys()
        names = self._param_names + self._aux_names
        if blanks := [name for name in names if name not in known and not name.endswith("label")]:
            warnings.warn(f"no values were loaded for {blanks}, which stay zero", stacklevel=3)

    def reshape(self, data_shapes: InputShapes, label_shapes: InputShapes | None = None) -> None:
        """Take inputs of other shapes, with the same parameters."""
        descs = _parse_data_desc(self.data_names, self.label_names, data_shapes, label_shapes)
        self._group(params=False).reshape(*descs)
        self._data_shapes, self._label_shapes = descs

    def install_monitor(self, mon: Monitor) -> None:
        self._group(params=False).install_monitor(mon)

    # Parameters and states

    def get_params(self) -> tuple[dict[str, NDArray], dict[str, NDArray]]:
        if not self.params_initialized:
            self._require_ready()
        if self._params_dirty:
            self._sync_params_from_devices()
        return self._arg_params, self._aux_params

    def _sync_params_from_devices(self) -> None:
        self._exec_group.get_params(self._arg_params, self._aux_params)
        for name, array in self._arg_params.items() if self._update_on_kvstore else ():
            if array.stype == "row_sparse":  # Only the store has all its rows.
                rows = nd.arange(len(array), dtype=np.int64)
                self._kvstore.row_sparse_pull(name, array, row_ids=rows)
        self._params_dirty = False

    def _keeps_params(self, force_init: bool) -> bool:
        if keeps := self.params_initialized and not force_init:
            warnings.warn(
                "the parameters are kept; force_init=True would replace them", stacklevel=3
            )
        return keeps

    def init_params(
        self,
        initializer: InitializerFunction | None = DEFAULT_INITIALIZER,
        arg_params: NamedParams | None = None,
        aux_params: NamedParams | None = None,
        allow_missing: bool = False,
        force_init: bool = False,
        allow_extra: bool = False,
    ) -> None:
        if self._keeps_params(force_init):
            return
        group = self._group(params=False)
        if self._params_dirty and initializer is None and (allow_missing or aux_params is None):
            self._sync_params_from_devices()
        work = [
            (name, array, given)
            for own, given in ((self._arg_params, arg_params), (self._aux_params, aux_params))
            for name, array in sorted(own.items())
        ]
        # All is checked first, so that a refusal changes nothing.
        for name, array, given in work:
            if given is not None and name in given:
                if given[name].shape != array.shape:
                    raise MXNetError(
                        f"{name} must have shape {array.shape}, not {given[name].shape}"
                    )
            elif not allow_missing and (given is not None or initializer is None):
                raise MXNetError(f"no value was given for {name}, and allow_missing is False")
            elif given is None and initializer is None and not self.params_initialized:
                raise MXNetError(f"{name} has neither a value nor an initializer")
        attrs = self._symbol.attr_dict()
        for name, array, given in work:
            if given is not None and name in given:
                if given[name] is not array:
                    given[name].copyto(array)
            elif initializer is not None:
                initializer(InitDesc(name, attrs.get(name)), array)
        group.set_params(self._arg_params, self._aux_params, allow_extra)
        self.params_initialized, self._params_dirty = True, False

    def set_params(
        self,
        arg_params: NamedParams | None,
        aux_params: NamedParams | None,
        allow_missing: bool = False,
        force_init: bool = True,
        allow_extra: bool = False,
    ) -> None:
        if not allow_missing:
            super().set_params(arg_params, aux_params, False, force_init, allow_extra)
        elif not self._keeps_params(force_init):
            self._group(params=False).set_params(arg_params, aux_params, allow_extra)
            self.params_initialized = self._params_dirty = True

    def get_states(self, merge_multi_context: bool = True) -> list[Any]:
        return self._group().get_states(merge_multi_context)

    def set_states(self, states: Any = None, value: float | None = None) -> None:
        self._group().set_states(states, value)

    # The optimizer

    def _use_optimizer(self, optimizer: Any, kvstore: Any, on_kvstore: Any, updater: Any) -> None:
        self._optimizer, self._updater = optimizer, updater
        self._kvstore, self._update_on_kvstore = kvstore, on_kvstore
        self.optimizer_initialized = optimizer is not None
        #: The parameters in the order in which the optimizer numbers them.
        self._numbered = self._param_names

    def init_optimizer(
        self,
        kvstore: StoreLike = "local",
        optimizer: opt.Optimizer | str = "sgd",
        optimizer_params: OptimizerParams = DEFAULT_OPTIMIZER_PARAMS,
        force_init: bool = False,
    ) -> None:
        group = self._group()
        if self._is_already_done("init_optimizer", self.optimizer_initialized, force_init):
            return
        if group.batch_size is None:
            raise UsageError("training needs an input with a batch axis N in its layout")
        arg_params, _ = self.get_params()
        store, on_store = training._create_kvstore(kvstore, len(self._context), arg_params)
        copies = 1 if on_store else len(self._context)
        idx2name = dict(enumerate(name for name in self._param_names for _ in range(copies)))
        is_summed = store and (
            store.type in ("nccl", "horovod") or ("dist" in store.type and "_sync" in store.type)
        )
        scale = 1 / (group.batch_size * (store.num_workers if is_summed else 1))
        if isinstance(optimizer, str):
            options = {"rescale_grad": scale, **dict(optimizer_params)}
            optimizer = opt.create(optimizer, sym=self.symbol, param_idx2name=idx2name, **options)
        elif not isinstance(optimizer, opt.Optimizer):
            raise TypeError(f"optimizer must be an Optimizer or the name of one, not {optimizer!r}")
        else:
            optimizer.idx2name = optimizer.idx2name or idx2name
            if (actual := optimizer.rescale_grad) != scale:
                warnings.warn(
                    f"rescale_grad is {actual}, not 1 / batch size = {scale}", stacklevel=2
                )
        if store:
            if self._compression_params:
                store.set_gradient_compression(self._compression_params)
            if on_store:
                store.set_optimizer(optimizer)
            names = self._param_names
            training._initialize_kvstore(store, group.param_arrays, arg_params, names, on_store)
        updater = None if on_store else opt.get_updater(optimizer)
        self._use_optimizer(optimizer, store, on_store, updater)
        if self._preload_opt_states is not None:
            self.load_optimizer_states(self._preload_opt_states)
            self._preload_opt_states = None

    def borrow_optimizer(self, shared_module: Module) -> None:
        """Use the optimizer and the states of a module that has the same parameters."""
        owner = shared_module
        owner._require_ready(optimizer=True)
        self._use_optimizer(
            owner._optimizer, owner._kvstore, owner._update_on_kvstore, owner._updater
        )
        if set(self._param_names) <= set(owner._numbered):
            self._numbered = owner._numbered

    def update(self) -> None:
        self._require_ready(optimizer=True)
        group, names = self._exec_group, self._numbered
        weights, grads = group.param_arrays, group.grad_arrays
        if grads is None:
            raise UsageError("update needs a module that was bound with for_training=True")
        if names != group.param_names:
            # Another bucket may list the parameters in another order, or have more.
            tables = (dict(zip(group.param_names, x, strict=True)) for x in (weights, grads))
            weights, grads = ([table.get(name, [None]) for name in names] for table in tables)
        self._params_dirty = True
        if self._update_on_kvstore:
            training._update_params_on_kvstore(weights, grads, self._kvstore, names)
        else:
            devices = len(self._context)
            training._update_params(weights, grads, self._updater, devices, self._kvstore, names)

    # Running

    def prepare(self, data_batch: Any, sparse_row_id_fn: RowIds = None) -> None:
        group = self._group(params=False)
        if sparse_row_id_fn is None:
            return
        if not self._update_on_kvstore:
            warnings.warn("sparse_row_id_fn is unused: no kvstore holds the weights", stacklevel=2)
            return
        for name, rows in sparse_row_id_fn(data_batch).items():
            copies = group.param_arrays[group.param_names.index(name)]
            if copies[0].stype == "row_sparse":
                self._kvstore.row_sparse_pull(name, copies, row_ids=rows)
            else:
                warnings.warn(f"sparse_row_id_fn names {name}, which is dense", stacklevel=2)

    def forward(self, data_batch: Any, is_train: bool | None = None) -> None:
        group = self._group()
        shapes = _shapes_in(data_batch, "data")
        if shapes != [tuple(desc.shape) for desc in self._data_shapes]:
            if len(shapes) < len(self._data_shapes):
                raise ValueError(f"the batch has {len(shapes)} data array(s) for {self.data_names}")
            data = getattr(data_batch, "provide_data", None) or _resized(self._data_shapes, shapes)
            labels = getattr(data_batch, "provide_label", None)
            labels = labels or _resized(self._label_shapes or (), _shapes_in(data_batch, "label"))
            self.reshape(data, labels or None)
        group.forward(data_batch, is_train)

    def backward(self, out_grads: NDArray | Sequence[NDArray] | None = None) -> None:
        self._group().backward(out_grads)

    def get_outputs(self, merge_multi_context: bool = True) -> list[Any]:
        return self._group().get_outputs(merge_multi_context)

    def get_input_grads(self, merge_multi_context: bool = True) -> list[Any]:
        return self._group().get_input_grads(merge_multi_context)

    def update_metric(self, eval_metric: EvalMetric, labels: Any, pre_sliced: bool = False) -> None:
        self._group().update_metric(eval_metric, labels, pre_sliced)

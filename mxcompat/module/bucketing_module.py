"""BucketingModule: a graph for each kind of batch, all with one set of parameters."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .. import ndarray as nd
from .. import symbol as sym
from .._array.ndarray import NDArray
from .._core.context import Context
from .._core.errors import UsageError
from .._core.files import FileName, transaction_if_ours
from ..executor import GradReq
from ..initializer import InitializerFunction
from ..metric import EvalMetric
from ..monitor import Monitor
from ..name import NameManager
from ..optimizer import Optimizer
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
from .base_module import DEFAULT_INITIALIZER, DEFAULT_OPTIMIZER_PARAMS, Container
from .checkpoints import epoch_file, load_params
from .module import CPU, Module


class BucketingModule(Container):
    """Runs each batch through `sym_gen(batch.bucket_key)`: (symbol, data names, label names).

    The default bucket must have every parameter. The other arguments are those of Module.
    """

    def __init__(
        self,
        sym_gen: Callable[[Any], Any],
        default_bucket_key: Any = None,
        logger: Logger = logging,
        context: Context | Sequence[Context] = CPU,
        work_load_list: Sequence[float] | None = None,
        fixed_param_names: Sequence[str] | None = None,
        state_names: Sequence[str] | None = None,
        group2ctxs: Placements = None,
        compression_params: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(logger)
        if default_bucket_key is None:
            raise UsageError("a BucketingModule needs a default_bucket_key")
        self._sym_gen, self._default_bucket_key = sym_gen, default_bucket_key
        self._context, self._work_load_list = context, work_load_list
        self._fixed_param_names, self._state_names = fixed_param_names or [], state_names or []
        self._group2ctxs, self._compression_params = group2ctxs, compression_params
        self._params_dirty = False
        self._monitor: Any = None
        self._grad_req: Any = None
        self._reset_bind()
        # An unbound module checks the names now, and answers for them until `bind`.
        self._draft = self._new_module(*self._call_sym_gen(default_bucket_key))

    def _reset_bind(self) -> None:
        self.binded = False
        self._buckets: dict[Any, Module] = {}
        self._curr_module: Any = None
        self._curr_bucket_key: Any = None

    def _call_sym_gen(self, *args: Any, **kwargs: Any) -> Any:
        # Automatic names count from 0 in each bucket, so that its parameters match the others'.
        with NameManager():
            return self._sym_gen(*args, **kwargs)

    def _new_module(self, symbol: Symbol, data_names: Any, label_names: Any) -> Module:
        return Module(
            symbol,
            data_names,
            label_names,
            self.logger,
            self._context,
            self._work_load_list,
            self._fixed_param_names,
            self._state_names,
            self._group2ctxs,
            self._compression_params,
        )

    def _bucket(self, key: Any) -> Module:
        return self._buckets.get(key) or self._new_module(*self._call_sym_gen(key))

    def _inner(self, position: int) -> Any:
        return self._curr_module or self._draft

    @property
    def symbol(self) -> Any:
        return self._bound(params=False).symbol

    @property
    def data_names(self) -> Sequence[str]:
        return self._inner(0).data_names

    @property
    def output_names(self) -> Sequence[str]:
        return self._inner(0).output_names

    @property
    def label_shapes(self) -> Any:
        return self._bound(params=False).label_shapes

    # Binding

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
        self._refuse_sharing(shared_module)
        params = self.get_params() if self.params_initialized else None
        previous = self._curr_module
        if self.binded:
            self._reset_bind()
        key = self._default_bucket_key
        module = self._bucket(key)
        if params is not None:
            module._preload(*params)
        module.bind(data_shapes, label_shapes, for_training, inputs_need_grad, grad_req=grad_req)
        if self.optimizer_initialized:
            module.borrow_optimizer(previous)
        self.for_training, self.inputs_need_grad = for_training, inputs_need_grad
        self._curr_module = self._buckets[key] = module
        self._curr_bucket_key, self._grad_req, self.binded = key, grad_req, True

    def switch_bucket(
        self,
        bucket_key: Any,
        data_shapes: InputShapes,
        label_shapes: InputShapes | None = None,
    ) -> None:
        """Make a bucket the current one, binding it to these shapes if it is new."""
        self._require_ready(params=False)
        module = self._bucket(bucket_key)
        if not module.binded:
            default = self._buckets[self._default_bucket_key]
            modes = self.for_training, self.inputs_need_grad
            module.bind(data_shapes, label_shapes, *modes, False, default, self._grad_req)
            if self._monitor is not None:
                module.install_monitor(self._monitor)
            self._buckets[bucket_key] = module
        self._curr_module, self._curr_bucket_key = module, bucket_key

    def _switch_to(self, batch: Any) -> Any:
        self._require_ready()
        self.switch_bucket(batch.bucket_key, batch.provide_data, batch.provide_label)
        return self._curr_module

    def install_monitor(self, mon: Monitor) -> None:
        self._require_ready(params=False)
        self._monitor = mon
        for module in self._buckets.values():
            if module.binded:
                module.install_monitor(mon)

    # Parameters and states

    def _default(self) -> Module:
        """The bucket that has every parameter, told of what the others have changed."""
        module = self._buckets[self._default_bucket_key]
        module._params_dirty |= self._params_dirty
        self._params_dirty = False
        return module

    def get_params(self) -> tuple[dict[str, NDArray], dict[str, NDArray]]:
        if not self.params_initialized:
            self._require_ready()
        return self._default().get_params()

    def init_params(
        self,
        initializer: InitializerFunction | None = DEFAULT_INITIALIZER,
        arg_params: NamedParams | None = None,
        aux_params: NamedParams | None = None,
        allow_missing: bool = False,
        force_init: bool = False,
        allow_extra: bool = False,
    ) -> None:
        if force_init or not self.params_initialized:
            self._require_ready(params=False)
            flags = allow_missing, force_init, allow_extra
            self._default().init_params(initializer, arg_params, aux_params, *flags)
            self.params_initialized = True

    def set_params(
        self,
        arg_params: NamedParams | None,
        aux_params: NamedParams | None,
        allow_missing: bool = False,
        force_init: bool = True,
        allow_extra: bool = False,
    ) -> None:
        self._require_ready(params=False)
        self._default().set_params(arg_params, aux_params, allow_missing, force_init, allow_extra)
        self.params_initialized = True

    def get_states(self, merge_multi_context: bool = True) -> list[Any]:
        return self._bound().get_states(merge_multi_context)

    def set_states(self, states: Any = None, value: float | None = None) -> None:
        self._bound().set_states(states, value)

    # Running

    def init_optimizer(
        self,
        kvstore: StoreLike = "local",
        optimizer: Optimizer | str = "sgd",
        optimizer_params: OptimizerParams = DEFAULT_OPTIMIZER_PARAMS,
        force_init: bool = False,
    ) -> None:
        self._require_ready()
        if self._is_already_done("init_optimizer", self.optimizer_initialized, force_init):
            return
        owner = self._default()
        owner.init_optimizer(kvstore, optimizer, optimizer_params, force_init)
        for module in self._buckets.values():
            module.borrow_optimizer(owner)
        self.optimizer_initialized = True

    def prepare(self, data_batch: Any, sparse_row_id_fn: RowIds = None) -> None:
        # The last batch's outputs must stay current, for metrics and callbacks.
        current = self._curr_bucket_key
        self._switch_to(data_batch).prepare(data_batch, sparse_row_id_fn)
        self.switch_bucket(current, ())

    def forward(self, data_batch: Any, is_train: bool | None = None) -> None:
        self._switch_to(data_batch).forward(data_batch, is_train)

    def backward(self, out_grads: NDArray | Sequence[NDArray] | None = None) -> None:
        self._bound().backward(out_grads)

    def update(self) -> None:
        self._bound().update()
        self._params_dirty = True

    def update_metric(self, eval_metric: EvalMetric, labels: Any, pre_sliced: bool = False) -> None:
        self._bound().update_metric(eval_metric, labels, pre_sliced)

    # Checkpoints

    def save_checkpoint(self, prefix: FileName, epoch: int, remove_amp_cast: bool = False) -> None:
        """Write the parameters, each bucket's graph, and the integer keys in PREFIX.buckets."""
        with transaction_if_ours(self.save_params):
            self.save_params(epoch_file(prefix, epoch))
            for key, module in self._buckets.items():
                module.symbol.save(f"{prefix}-{key}-symbol.json", remove_amp_cast=remove_amp_cast)
            nd.save(f"{prefix}.buckets", nd.array(list(self._buckets), dtype=np.int32))

    @staticmethod
    def load(
        prefix: FileName,
        epoch: int,
        sym_gen: Any = None,
        default_bucket_key: Any = None,
        **kwargs: Any,
    ) -> BucketingModule:
        """A module from what `save_checkpoint` wrote."""
        keys = nd.load(f"{prefix}.buckets")[0].asnumpy().astype(int).tolist()
        symbols = {key: sym.load(f"{prefix}-{key}-symbol.json") for key in keys}
        params = load_params(prefix, epoch)
        return BucketingModule.load_dict(symbols, sym_gen, default_bucket_key, *params, **kwargs)

    @staticmethod
    def load_dict(
        sym_dict: Mapping[Any, Any] | None = None,
        sym_gen: Any = None,
        default_bucket_key: Any = None,
        arg_params: NamedParams | None = None,
        aux_params: NamedParams | None = None,
        **kwargs: Any,
    ) -> BucketingModule:
        """A module from graphs by key, and parameters. `sym_gen` gives names and other buckets."""
        if sym_dict is None or sym_gen is None or arg_params is None or aux_params is None:
            raise UsageError("loading needs the graphs, sym_gen, arg_params and aux_params")
        result = BucketingModule(sym_gen, default_bucket_key, **kwargs)
        result._buckets[default_bucket_key] = result._draft
        for key, symbol in sym_dict.items():
            result._buckets[key] = result._new_module(symbol, *result._call_sym_gen(key)[1:])
        result._curr_module = result._buckets[default_bucket_key]
        result._curr_module._preload(arg_params, aux_params)
        result.params_initialized = True
        return result

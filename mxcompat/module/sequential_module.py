"""SequentialModule: modules in a chain."""

from __future__ import annotations

import collections
import copy
import logging
from collections.abc import Sequence
from typing import Any

from .._array.ndarray import NDArray
from .._core.errors import UsageError
from ..executor import GradReq
from ..initializer import InitializerFunction
from ..metric import EvalMetric
from ..monitor import Monitor
from ..optimizer import Optimizer
from ._annotations import InputShapes, Logger, NamedParams, OptimizerParams, StoreLike
from .base_module import DEFAULT_INITIALIZER, DEFAULT_OPTIMIZER_PARAMS, Container


class SequentialModule(Container):
    """Feeds each module's outputs to the next as its data."""

    META_TAKE_LABELS = "take_labels"
    META_AUTO_WIRING = "auto_wiring"

    def __init__(self, logger: Logger = logging) -> None:
        super().__init__(logger)
        self._modules: list[Any] = []
        self._metas: list[dict[str, Any]] = []
        self._label_shapes: Any = None

    def add(self, module: Any, **kwargs: Any) -> SequentialModule:
        """Append a module, and return the chain.

        With `take_labels` it sees the labels. With `auto_wiring` its data need not have the names
        of the outputs before it.
        """
        known = {getattr(self, name) for name in dir(type(self)) if name.startswith("META_")}
        if unknown := sorted(kwargs.keys() - known):
            raise TypeError(f"add takes {sorted(known)}, not {unknown}")
        self._modules.append(module)
        self._metas.append(kwargs)
        self.binded = self.params_initialized = self.optimizer_initialized = False
        return self

    def _inner(self, position: int) -> Any:
        return self._modules[position]

    def _modules_with_labels(self) -> list[Any]:
        pairs = zip(self._modules, self._metas, strict=True)
        return [module for module, meta in pairs if meta.get(self.META_TAKE_LABELS)]

    @property
    def data_names(self) -> Sequence[str]:
        return self._modules[0].data_names if self._modules else []

    @property
    def output_names(self) -> Sequence[str]:
        return self._modules[-1].output_names if self._modules else []

    @property
    def label_shapes(self) -> Any:
        self._require_ready(params=False)
        return self._label_shapes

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
        if not self._modules:
            raise UsageError("the SequentialModule is empty; add modules before binding it")
        labelled = self._modules_with_labels()
        for position, (module, meta) in enumerate(zip(self._modules, self._metas, strict=True)):
            if meta.get(self.META_AUTO_WIRING):
                data_shapes = list(zip(module.data_names, (x[1] for x in data_shapes), strict=True))
            labels = label_shapes if module in labelled else None
            needs_grad = inputs_need_grad or (for_training and position > 0)
            module.bind(data_shapes, labels, for_training, needs_grad, force_rebind, None, grad_req)
            data_shapes = module.output_shapes
        self._label_shapes = label_shapes if labelled else None
        self.for_training, self.inputs_need_grad, self.binded = for_training, inputs_need_grad, True

    def get_params(self) -> tuple[dict[str, NDArray], dict[str, NDArray]]:
        self._require_ready()
        by_kind = zip(*(module.get_params() for module in self._modules), strict=True)
        arguments, auxiliary = (
            {name: x for part in parts for name, x in part.items()} for parts in by_kind
        )
        return arguments, auxiliary

    def init_params(
        self,
        initializer: InitializerFunction | None = DEFAULT_INITIALIZER,
        arg_params: NamedParams | None = None,
        aux_params: NamedParams | None = None,
        allow_missing: bool = False,
        force_init: bool = False,
        allow_extra: bool = False,
    ) -> None:
        if self.params_initialized and not force_init:
            return
        self._require_ready(params=False)
        uses: collections.Counter[str] = collections.Counter()
        for module in self._modules:
            flags = allow_missing, force_init, allow_extra
            module.init_params(initializer, arg_params, aux_params, *flags)
            uses.update(name for params in module.get_params() for name in params)
        if repeated := [name for name, count in uses.items() if count > 1]:
            raise UsageError(f"more than one module in the chain has the parameters {repeated}")
        self.params_initialized = True

    def init_optimizer(
        self,
        kvstore: StoreLike = "local",
        optimizer: Optimizer | str = "sgd",
        optimizer_params: OptimizerParams = DEFAULT_OPTIMIZER_PARAMS,
        force_init: bool = False,
    ) -> None:
        self._require_ready()
        if not self._is_already_done("init_optimizer", self.optimizer_initialized, force_init):
            for module in self._modules:
                module.init_optimizer(kvstore, optimizer, optimizer_params, force_init)
            self.optimizer_initialized = True

    def install_monitor(self, mon: Monitor) -> None:
        self._require_ready(params=False)
        for module in self._modules:
            module.install_monitor(mon)

    def forward(self, data_batch: Any, is_train: bool | None = None) -> None:
        self._require_ready()
        labelled, previous = self._modules_with_labels(), None
        for module in self._modules:
            batch = copy.copy(data_batch)
            if previous is not None:
                batch.data = previous.get_outputs()
                shapes = (array.shape for array in batch.data)
                batch.provide_data = list(zip(module.data_names, shapes, strict=False))
            if module not in labelled:
                batch.provide_label = None
            module.forward(batch, is_train=is_train)
            previous = module

    def backward(self, out_grads: NDArray | Sequence[NDArray] | None = None) -> None:
        self._require_ready()
        for module in self._modules[:0:-1]:
            module.backward(out_grads)
            out_grads = module.get_input_grads()
        self._modules[0].backward(out_grads)

    def update(self) -> None:
        self._require_ready(optimizer=True)
        for module in self._modules:
            module.update()

    def update_metric(self, eval_metric: EvalMetric, labels: Any, pre_sliced: bool = False) -> None:
        self._require_ready()
        for module in self._modules_with_labels():
            module.update_metric(eval_metric, labels, pre_sliced)

"""A Module that trains with variance-reduced gradients."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ... import ndarray as nd
from ..._array.ndarray import NDArray
from ..._core.context import Context
from ..._core.errors import UsageError
from ...executor import GradReq
from ...module._annotations import InputShapes, Logger, OptimizerParams, Placements, StoreLike
from ...module.base_module import DEFAULT_OPTIMIZER_PARAMS
from ...module.module import CPU, Module
from ...optimizer import Optimizer
from ...symbol import Symbol
from .svrg_optimizer import FULL, _SVRGOptimizer


class SVRGModule(Module):
    """Steps along g(w) - g(s) + G(s), where s is a snapshot of the weights w.

    g is the gradient on a batch, and G is its mean over all batches. `fit` renews s and G every
    `update_freq` epochs; a hand-written loop calls `update_full_grads`.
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
        update_freq: int | None = None,
    ) -> None:
        if not isinstance(update_freq, int):
            raise TypeError(f"update_freq must be a whole number of epochs, not {update_freq!r}")
        if update_freq < 1:
            raise ValueError(f"update_freq must be at least 1, not {update_freq}")
        self.update_freq = update_freq
        first = symbol, data_names, label_names, logger, context, work_load_list, fixed_param_names
        #: Runs the snapshot.
        self._mod_aux = Module(*first, state_names, group2ctxs, compression_params)
        super().__init__(*first, state_names, group2ctxs, compression_params)
        #: For each context, its share of G by name. It is empty until there is a snapshot.
        self._param_dict: list[dict[str, Any]] = []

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
        common = data_shapes, label_shapes, for_training, inputs_need_grad, force_rebind
        super().bind(*common, shared_module, grad_req)
        if for_training and (force_rebind or not self._mod_aux.binded):
            self._mod_aux.bind(*common, None, grad_req)

    def init_optimizer(
        self,
        kvstore: StoreLike = "local",
        optimizer: Optimizer | str = "sgd",
        optimizer_params: OptimizerParams = DEFAULT_OPTIMIZER_PARAMS,
        force_init: bool = False,
    ) -> None:
        before = self._kvstore
        options = {**dict(optimizer_params), "default_optimizer": optimizer}
        super().init_optimizer(kvstore, _SVRGOptimizer.__name__, options, force_init)
        if self._kvstore not in (None, before):
            for name, grads, _ in self._gradients():
                self._kvstore.init(name + FULL, nd.zeros(grads[0].shape, dtype=grads[0].dtype))

    def _gradients(self) -> Iterator[tuple[str, Any, Any]]:
        """Each trained parameter's name, with g(w) and g(s) on each context."""
        own, snapshot = self._group(), self._mod_aux._group(params=False)
        for row in zip(own.param_names, own.grad_arrays, snapshot.grad_arrays, strict=True):
            if row[1][0] is not None:
                yield row

    def forward(self, data_batch: Any, is_train: bool | None = None) -> None:
        super().forward(data_batch, is_train)
        if self._param_dict and (self.for_training if is_train is None else is_train):
            self._mod_aux.forward(data_batch, is_train=True)

    def backward(self, out_grads: NDArray | Sequence[NDArray] | None = None) -> None:
        super().backward(out_grads)
        if self._param_dict:
            self._mod_aux.backward(out_grads)

    def update(self) -> None:
        """Correct the gradients and step. Until there is a snapshot, they are used as they are."""
        for name, current, earlier in self._gradients() if self._param_dict else ():
            for grad, old, shares in zip(current, earlier, self._param_dict, strict=True):
                (grad - old + shares[name]).copyto(grad)
        super().update()

    def update_full_grads(self, train_data: Any) -> None:
        """Take the snapshot s, and compute G in one pass over `train_data`."""
        if not self._mod_aux.binded:
            raise UsageError("full gradients need a module that was bound with for_training=True")
        self._mod_aux.set_params(*self.get_params())
        train_data.reset()
        sums: dict[str, list[Any]] = {}
        batches = 0.0
        for batch in train_data:
            self._mod_aux.forward_backward(batch)
            batches += 1 - (batch.pad or 0) / train_data.batch_size
            for name, _, grads in self._gradients():
                so_far = sums.get(name, [0] * len(grads))
                sums[name] = [g.tostype("default") + x for g, x in zip(grads, so_far, strict=True)]
        if not batches:
            raise ValueError("train_data has no batches")
        self._param_dict = [{} for _ in self._context]
        for name, parts in sums.items():
            means = [part / batches for part in parts]
            if self._kvstore:
                self._kvstore.pushpull(name + FULL, means)
                means = [mean / (len(means) * self._kvstore.num_workers) for mean in means]
            for shares, mean in zip(self._param_dict, means, strict=True):
                shares[name] = mean

    def _train_epoch(self, epoch: int, train_data: Any, *args: Any, **kwargs: Any) -> Any:
        if epoch % self.update_freq == 0 or not self._param_dict:
            self.update_full_grads(train_data)
        train_data.reset()
        return super()._train_epoch(epoch, train_data, *args, **kwargs)

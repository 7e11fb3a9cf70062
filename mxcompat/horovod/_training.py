"""Data-parallel training: one start for all the workers, and gradients averaged over them.

The gradient arrays receive the sum, and the optimizer's `rescale_grad` does the dividing. Horovod
does the same, except in builds with NCCL 2.10 or later.
"""

from __future__ import annotations

import functools
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from .._array.ndarray import NDArray
from .._core.context import Context
from .._core.errors import MXValueError
from ..gluon import Parameter, ParameterDict, Trainer
from ..optimizer import Optimizer
from ..optimizer.base import as_sequences
from ._job import ProcessSet, global_process_set, size
from .compression import Compression, Compressor
from .mpi_ops import broadcast_, grouped_allreduce_


class _Averaging:
    """Sums gradients over a set of workers, after dividing them by `predivide`."""

    def __init__(self, process_set: ProcessSet, predivide: float) -> None:
        is_member = process_set.included()
        if (count := process_set.size()) is None:
            raise MXValueError(f"{process_set} must first be given to init or add_process_set")
        self._process_set, self._predivide = process_set, predivide
        self.is_needed = is_member and count > 1
        #: What turns the sum into the mean. Where nothing is summed, nothing was divided either.
        self.scale = (predivide if self.is_needed else 1) / count

    def sum(self, grads: Sequence[NDArray], name: str) -> None:
        if self.is_needed:
            grouped_allreduce_(grads, False, name, 0, 1 / self._predivide, 1, self._process_set)


class DistributedOptimizer(Optimizer):
    """Wraps `optimizer` so that it takes each step with the mean of the workers' gradients.

    Gradients are divided by `gradient_predivide_factor` before they are summed, which keeps a sum
    in float16 from overflowing. `num_groups` is a tuning hint.
    """

    def __init__(
        self,
        optimizer: Optimizer,
        gradient_predivide_factor: float = 1.0,
        num_groups: int = 0,
        process_set: ProcessSet = global_process_set,
    ) -> None:
        self._optimizer = optimizer
        self._averaging = _Averaging(process_set, gradient_predivide_factor)
        optimizer.rescale_grad *= self._averaging.scale

    def __getattr__(self, name: str) -> Any:
        if name == "_optimizer":  # A copy is asked for attributes before it has any.
            raise AttributeError(name)
        return getattr(self._optimizer, name)

    def create_state(self, index: Any, weight: NDArray) -> Any:
        return self._optimizer.create_state(index, weight)

    def create_state_multi_precision(self, index: Any, weight: NDArray) -> Any:
        return self._optimizer.create_state_multi_precision(index, weight)

    def update(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        self._averaging.sum(as_sequences(index, grad)[1], str(index))
        self._optimizer.update(index, weight, grad, state)

    def update_multi_precision(self, index: Any, weight: Any, grad: Any, state: Any) -> None:
        self._averaging.sum(as_sequences(index, grad)[1], str(index))
        self._optimizer.update_multi_precision(index, weight, grad, state)

    def set_learning_rate(self, lr: float) -> None:
        self._optimizer.set_learning_rate(lr)

    def set_lr_mult(self, args_lr_mult: Mapping[Any, float]) -> None:
        self._optimizer.set_lr_mult(args_lr_mult)

    def set_wd_mult(self, args_wd_mult: Mapping[Any, float]) -> None:
        self._optimizer.set_wd_mult(args_wd_mult)


class DistributedTrainer(Trainer):
    """A Trainer that averages gradients over the workers. Give `step` one worker's batch size.

    Gradients pass through `compression`. `prefix` tells the trainers of a script apart, and the
    other arguments are those of `DistributedOptimizer`.
    """

    def __init__(
        self,
        params: ParameterDict | Mapping[str, Parameter] | Sequence[Parameter],
        optimizer: Optimizer | str,
        optimizer_params: Mapping[str, object] | None = None,
        compression: type[Compressor] = Compression.none,
        gradient_predivide_factor: float = 1.0,
        prefix: str | None = None,
        num_groups: int = 0,
        process_set: ProcessSet = global_process_set,
    ) -> None:
        scale_before = 1.0
        if isinstance(optimizer, DistributedOptimizer):
            warnings.warn("DistributedTrainer takes a plain optimizer; unwrapping it", stacklevel=2)
            scale_before, optimizer = optimizer._averaging.scale, optimizer._optimizer
        super().__init__(params, optimizer, optimizer_params, kvstore=None)
        if len(self._contexts) > 1:
            raise MXValueError(f"a Horovod worker trains on one context, not {self._contexts}")
        self._averaging = _Averaging(process_set, gradient_predivide_factor)
        self._scale *= self._averaging.scale / scale_before
        self._compression, self._prefix = compression, prefix or ""

    def _allreduce_grads(self) -> None:
        if not self._averaging.is_needed:
            return
        grads = [param.list_grad()[0] for param in self._params if param.grad_req != "null"]
        compressed = [self._compression.compress(grad) for grad in grads]
        self._averaging.sum([array for array, _ in compressed], f"{self._prefix}gradients")
        for grad, pair in zip(grads, compressed, strict=True):
            if (restored := self._compression.decompress(*pair)) is not grad:
                grad._write(restored._data)


def _broadcast_parameter(param: Parameter, root_rank: int, name: str) -> None:
    for copy in param.list_data():
        broadcast_(copy, root_rank, name)


def _initialize_and_broadcast(
    param: Parameter, root_rank: int, name: str, data: NDArray, ctx_list: Sequence[Context]
) -> None:
    """Stands in for `Parameter._init_impl` once."""
    del vars(param)["_init_impl"]
    param._init_impl(data, ctx_list)
    _broadcast_parameter(param, root_rank, name)


def broadcast_parameters(
    params: ParameterDict | Mapping[str, Parameter | NDArray],
    root_rank: int = 0,
    prefix: str | None = None,
) -> None:
    """Give every worker the values of the worker `root_rank`.

    A Parameter that still waits for its shape is broadcast when the first batch initializes it.
    """
    if not isinstance(params, (Mapping, ParameterDict)):
        raise MXValueError(f"params must be a dict or a ParameterDict, not {type(params).__name__}")
    if size() == 1:
        return
    for key in sorted(params):
        value, name = params[key], f"{prefix or ''}{key}"
        if not isinstance(value, Parameter):
            broadcast_(value, root_rank, name)
        elif value._deferred_init:
            hook = functools.partial(_initialize_and_broadcast, value, root_rank, name)
            vars(value)["_init_impl"] = hook
        else:
            _broadcast_parameter(value, root_rank, name)

"""Trainer: applies an optimizer to parameters, summing their gradients over contexts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .. import autograd
from .. import optimizer as optimizers
from .._core import files
from ..context import Context
from ..kvstore.base import KVStoreBase
from ..kvstore.training import _create_kvstore, _create_sparse_kvstore, _exchange_all
from ..ndarray import NDArray
from ._parameters.single import available
from ._support import UsageError
from .parameter import Parameter, ParameterDict

__all__ = ["Trainer"]


class Trainer:
    """Applies an optimizer to parameters. Call `step(batch_size)` after each backward pass.

    `step` sums each gradient over the contexts, divides it by the batch size, and updates.

    Args:
        params: The parameters, usually `net.collect_params()`.
        optimizer: An Optimizer, or the name of one, such as "sgd" or "adam".
        optimizer_params: With a name, the arguments of that optimizer.
        kvstore: The key-value store that sums gradients over contexts or workers and keeps the rows
            of sparse parameters: an instance, the name of a type, or None.
        compression_params: The store's gradient compression, as for `set_gradient_compression`.
        update_on_kvstore: Whether the optimizer runs once in the store, and not on each context. By
            default that follows from the store and the parameters.

    Example:
        >>> w = mx.gluon.Parameter("w", shape=(1,), init="ones")
        >>> w.initialize()
        >>> trainer = mx.gluon.Trainer([w], "sgd", {"learning_rate": 0.5})
        >>> with mx.autograd.record():
        ...     loss = w.data() * mx.nd.array([2, 4])
        >>> loss.backward()
        >>> trainer.step(batch_size=2)
        >>> w.data()
        [-0.5]
        <NDArray 1 @cpu(0)>
    """

    def __init__(
        self,
        params: ParameterDict | Mapping[str, Parameter] | Sequence[Parameter],
        optimizer: optimizers.Optimizer | str,
        optimizer_params: Mapping[str, Any] | None = None,
        kvstore: KVStoreBase | str | None = "device",
        compression_params: Mapping[str, Any] | None = None,
        update_on_kvstore: bool | None = None,
    ) -> None:
        if isinstance(params, (dict, ParameterDict)):
            # Saved states are keyed by position, so this order is part of their format.
            params = [params[name] for name in sorted(params)]
        if not isinstance(params, (list, tuple)):
            raise ValueError(f"params must be a list or a dict, not {type(params).__name__}")
        for param in params:
            if not isinstance(param, Parameter):
                raise ValueError(f"params must hold Parameters, not {type(param).__name__}")
            param._set_trainer(self)
        self._params: list[Parameter] = list(params)
        self._param2idx = {param.name: index for index, param in enumerate(params)}
        self._contexts = self._check_contexts()
        self._init_optimizer(optimizer, optimizer_params or {})
        self._scale = self._optimizer.rescale_grad
        self._compression_params = compression_params
        self._kvstore_params: dict[str, Any] = {
            "kvstore": kvstore,
            "update_on_kvstore": update_on_kvstore,
        }
        self._reset_kvstore()

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(attributes)
        self._contexts = available(self._contexts)
        self._optimizer.param_dict = dict(enumerate(self._params))  # It is pickled without them.
        for updater in self._updaters:
            updater.states_synced = dict.fromkeys(updater.states, False)

    def _check_contexts(self) -> list[Context]:
        if not self._params:
            raise UsageError("there are no parameters to train; pass the net's collect_params()")
        first, *others = self._params
        for param in others:
            if param.list_ctx() != first.list_ctx():
                raise UsageError(
                    f"all parameters need the same contexts, but {first.name!r} is on "
                    f"{first.list_ctx()} and {param.name!r} is on {param.list_ctx()}"
                )
        return first.list_ctx()

    def _init_optimizer(self, optimizer: Any, optimizer_params: Mapping[str, Any]) -> None:
        by_index = dict(enumerate(self._params))
        if not isinstance(optimizer, optimizers.Optimizer):
            optimizer = optimizers.create(optimizer, param_dict=by_index, **optimizer_params)
        elif optimizer_params:
            raise UsageError("optimizer_params goes with an optimizer's name, not with an instance")
        optimizer.param_dict = by_index
        self._optimizer = optimizer
        self._updaters = [optimizers.get_updater(optimizer) for _ in self._contexts]

    @property
    def optimizer(self) -> optimizers.Optimizer:
        """The optimizer."""
        return self._optimizer

    @property
    def learning_rate(self) -> float:
        """The optimizer's current learning rate."""
        return self._optimizer.learning_rate

    def set_learning_rate(self, lr: float) -> None:
        """Change the optimizer's learning rate."""
        self._optimizer.set_learning_rate(lr)

    # The store

    def _reset_kvstore(self) -> None:
        self._kv_initialized = False
        self._kvstore: Any = None
        self._update_on_kvstore: bool | None = None
        self._params_to_init = list(self._params)

    def _forget_stored(self, param: Parameter) -> None:
        """`param` is being overwritten, so a store that holds its master copy must start anew."""
        if self._update_on_kvstore and param not in self._params_to_init:
            self._reset_kvstore()

    def _init_kvstore(self) -> None:
        kind, asked = self._kvstore_params["kvstore"], self._kvstore_params["update_on_kvstore"]
        if any(param._stype != "default" for param in self._params):
            if asked is False:
                raise ValueError("sparse parameters cannot have update_on_kvstore=False")
            store, on_store = _create_sparse_kvstore(kind)
        else:
            arrays = {param.name: param._data[0] for param in self._params if param._data}
            store, on_store = _create_kvstore(kind, len(self._contexts), arrays)
            dense = all(param._grad_stype == "default" for param in self._params)
            on_store = on_store and dense if asked is None else asked
        if store is not None:
            if on_store and not store.is_capable("optimizer"):
                raise ValueError(f"a {type(store).__name__} cannot have update_on_kvstore=True")
            if self._compression_params:
                store.set_gradient_compression(self._compression_params)
            if on_store:
                store.set_optimizer(self._optimizer)
            self._kvstore, self._update_on_kvstore = store, on_store
        self._kv_initialized = True

    def _init_params(self) -> None:
        """Put into the store each parameter that has got its values since the last call."""
        waiting = []
        for param in self._params_to_init if self._kvstore else ():
            if param._deferred_init:
                waiting.append(param)
                continue
            index, copies = self._param2idx[param.name], param._check_and_get(param._data, list)
            if param._stype == "default":
                self._kvstore.broadcast(index, copies[0], copies)
            else:
                self._kvstore.init(index, copies[0])
        self._params_to_init = waiting

    def _get_ready(self) -> None:
        if not self._kv_initialized:
            self._init_kvstore()
        if self._params_to_init:
            self._init_params()

    def _row_sparse_pull(
        self, parameter: Parameter, out: Any, row_id: NDArray, full_idx: bool = False
    ) -> None:
        index = self._param2idx[parameter.name]
        with autograd.pause():  # Rows are fetched in the middle of a forward pass.
            self._get_ready()
            if full_idx:
                self._kvstore.pull(index, out=out, ignore_sparse=False)
            else:
                self._kvstore.row_sparse_pull(index, out=out, row_ids=row_id)

    # Stepping

    def step(self, batch_size: float, ignore_stale_grad: bool = False) -> None:
        """Sum the gradients over contexts, divide them by `batch_size` and update.

        A gradient that no backward pass has written since the last step raises, unless
        `ignore_stale_grad` is set: then its parameter is skipped.
        """
        self._optimizer.rescale_grad = self._scale / float(batch_size)
        self._get_ready()
        self._allreduce_grads()
        self._update(ignore_stale_grad)

    def allreduce_grads(self) -> None:
        """The first half of `step`: give every context the sum of the gradients."""
        self._require_local_updates("allreduce_grads")
        self._allreduce_grads()

    def update(self, batch_size: float, ignore_stale_grad: bool = False) -> None:
        """The second half of `step`, for after the summed gradients have been changed."""
        self._require_local_updates("update")
        self._optimizer.rescale_grad = self._scale / float(batch_size)
        self._update(ignore_stale_grad)

    def _require_local_updates(self, method: str) -> None:
        self._get_ready()
        if self._update_on_kvstore:
            raise UsageError(f"{method}() needs a Trainer made with update_on_kvstore=False")

    def _allreduce_grads(self) -> None:
        if not self._kvstore:
            return
        rows = []
        for index, param in enumerate(self._params):
            if param.grad_req != "null":
                grads = param.list_grad()
                results = param._data if self._update_on_kvstore else grads
                rows.append((index, grads, results, -index))
        _exchange_all(self._kvstore, rows)

    def _update(self, ignore_stale_grad: bool = False) -> None:
        scaler = getattr(self, "_amp_loss_scaler", None)  # Set by `amp.init_trainer`.
        if scaler is not None and scaler.has_overflow(self._params):
            return
        trained = [
            (index, param, param._check_and_get(param._data, list))
            for index, param in enumerate(self._params)
            if param.grad_req != "null"
        ]
        batches = []
        for slot, ctx in enumerate(self._contexts):
            batch = []
            for index, param, copies in trained:
                if copies[slot]._fresh_grad:
                    batch.append((index, param._grad[slot], copies[slot]))
                elif not ignore_stale_grad:
                    raise UserWarning(
                        f"the gradient of Parameter {param.name!r} on {ctx} is stale: no backward "
                        "pass has reached it since the last step. If this batch was meant to use "
                        "only part of the model, pass ignore_stale_grad=True"
                    )
            batches.append(batch)
        if self._update_on_kvstore:
            return
        for updater, batch in zip(self._updaters, batches, strict=True):
            if batch:
                indices, grads, weights = zip(*batch, strict=True)
                updater(indices, grads, weights)
                for weight in weights:
                    weight._fresh_grad = False

    # Files

    def save_states(self, fname: files.FileName) -> None:
        """Save the optimizer and its states, such as momenta."""
        self._get_ready()
        if self._params_to_init:
            raise UsageError("states cannot be saved while parameters still wait for their shapes")
        if self._update_on_kvstore:
            self._kvstore.save_optimizer_states(fname, dump_optimizer=True)
            return
        with files.replacing(fname) as stream:
            stream.write(self._updaters[0].get_states(dump_optimizer=True))

    def load_states(self, fname: files.FileName) -> None:
        """Replace the optimizer and its states by saved ones. lr_mult and wd_mult stay."""
        self._get_ready()
        if self._update_on_kvstore:
            self._kvstore.load_optimizer_states(fname)
            self._optimizer = self._kvstore._updater.optimizer
        else:
            with files.reading(fname) as stream:
                saved = stream.read()
                for updater in self._updaters:
                    updater.set_states(saved)
                    self._optimizer = updater.optimizer = self._updaters[0].optimizer
        self._optimizer.param_dict = dict(enumerate(self._params))
        self._resume_counts()

    def _resume_counts(self) -> None:
        """Go on counting updates on these devices: the optimizer has them by the saving device."""
        counts: dict[Any, int] = {}
        for saved in self._optimizer._all_index_update_counts.values():
            counts |= {key: max(count, counts.get(key, 0)) for key, count in saved.items()}
        devices = {0, *(ctx.device_id for ctx in self._contexts)}  # A store may update on cpu(0).
        self._optimizer._all_index_update_counts = {device: dict(counts) for device in devices}
        self._optimizer._set_current_context(self._contexts[0].device_id)

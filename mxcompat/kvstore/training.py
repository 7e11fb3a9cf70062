"""How a training loop uses a store. Parameters come as one list of arrays each, by device.

`mx.model` exports these under the same names, which libraries import.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .._array.ndarray import NDArray
from .base import KVStoreBase
from .kvstore import create

PerDevice = Sequence[Sequence[Any]]

# With a parameter larger than this, "local" updates on the devices. Saved states show which.
_LARGE = 16 * 2**20


def _as_store(kvstore: Any) -> Any:
    if not isinstance(kvstore, (str, KVStoreBase)):
        raise TypeError(f"kvstore must be a KVStore or the name of one, not {kvstore!r}")
    return create(kvstore) if isinstance(kvstore, str) else kvstore


def _create_sparse_kvstore(kvstore: Any) -> tuple[Any, bool]:
    """A store for row_sparse weights, which must be updated on it, and so True."""
    store = _as_store(kvstore)
    if not store.is_capable(KVStoreBase.OPTIMIZER):
        raise TypeError(f"sparse weights need a kvstore that runs optimizers, not {store.type!r}")
    return store, True


def _create_kvstore(
    kvstore: Any, num_device: int, arg_params: Mapping[str, Any]
) -> tuple[Any, bool]:
    """The store, or None if none is needed, and whether the optimizer should run on it."""
    if kvstore is None or (isinstance(kvstore, str) and num_device == 1 and "dist" not in kvstore):
        return None, False
    store = _as_store(kvstore)
    wanted = bool(int(os.environ.get("MXNET_UPDATE_ON_KVSTORE", "1")))
    large = kvstore == "local" and any(x.size > _LARGE for x in arg_params.values())
    return store, wanted and not large and store.is_capable(KVStoreBase.OPTIMIZER)


def _initialize_kvstore(
    kvstore: Any,
    param_arrays: PerDevice,
    arg_params: Mapping[str, NDArray],
    param_names: Sequence[str],
    update_on_kvstore: bool,
) -> None:
    """Put each parameter in the store."""
    for name, copies in zip(param_names, param_arrays, strict=True):
        value = arg_params[name]
        # Custom stores need not have `init`.
        if value.stype == "default" and (update_on_kvstore or not hasattr(kvstore, "init")):
            kvstore.broadcast(name, value, out=copies)
        else:
            kvstore.init(name, value)


def _trained(param_arrays: PerDevice, grad_arrays: PerDevice) -> Iterator[tuple[int, Any, Any]]:
    for position, (weights, grads) in enumerate(zip(param_arrays, grad_arrays, strict=True)):
        if grads[0] is not None:
            yield position, weights, grads


def _exchange(kvstore: Any, name: str | int, grads: Any, out: Any, priority: int) -> None:
    if grads[0].stype == out[0].stype == "default":
        kvstore.pushpull(name, grads, out=out, priority=priority)
        return
    kvstore.push(name, grads, priority=priority)
    # Sparse weights are fetched later, a few rows at a time, by `Module.prepare`.
    if out is grads or out[0].stype == "default":
        kvstore.pull(name, out=out, priority=priority, ignore_sparse=False)


def _update_params_on_kvstore(
    param_arrays: PerDevice, grad_arrays: PerDevice, kvstore: Any, param_names: Sequence[str]
) -> None:
    """Push the gradients to the store's optimizer, and fetch the new weights."""
    for position, weights, grads in _trained(param_arrays, grad_arrays):
        _exchange(kvstore, param_names[position], grads, weights, -position)


def _update_params(
    param_arrays: PerDevice,
    grad_arrays: PerDevice,
    updater: Any,
    num_device: int,
    kvstore: Any = None,
    param_names: Any = None,
) -> None:
    """Sum the gradients through the store, if there is one, and update on every device."""
    trained = list(_trained(param_arrays, grad_arrays))
    for position, _, grads in trained if kvstore else ():
        _exchange(kvstore, param_names[position], grads, grads, -position)
    for device in range(num_device if trained else 0):
        rows = [(i * num_device + device, g[device], w[device]) for i, w, g in trained]
        updater(*zip(*rows, strict=True))

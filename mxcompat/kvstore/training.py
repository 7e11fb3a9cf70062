"""How a training loop uses a store. Parameters come as one list of arrays each, by device.

`mx.model` exports these under the same names, which libraries import.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from .._array.ndarray import NDArray
from ._workers import spans_workers
from .base import KVStoreBase
from .kvstore import KVStore, create

PerDevice = Sequence[Sequence[Any]]

# With a parameter larger than this, "local" updates on the devices. Saved states show which.
_LARGE = 16 * 2**20


def _as_store(kvstore: Any) -> Any:
    if not isinstance(kvstore, (str, KVStoreBase)):
        raise TypeError(f"kvstore must be a KVStore or the name of one, not {kvstore!r}")
    return create(kvstore) if isinstance(kvstore, str) else kvstore


def _is_shared(kvstore: Any) -> bool:
    return isinstance(kvstore, KVStore) and kvstore.num_workers > 1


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
    alone = isinstance(kvstore, str) and num_device == 1 and not spans_workers(kvstore)
    if kvstore is None or alone:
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
    """Put each parameter in the store. All workers start from the first one's values."""
    # Custom stores need not have `init`.
    fetches = update_on_kvstore or _is_shared(kvstore) or not hasattr(kvstore, "init")
    for name, copies in zip(param_names, param_arrays, strict=True):
        value = arg_params[name]
        if value.stype == "default" and fetches:
            kvstore.broadcast(name, value, out=copies)
        else:
            kvstore.init(name, value)


def _params_with_grads(
    param_arrays: PerDevice, grad_arrays: PerDevice
) -> Iterator[tuple[int, Any, Any]]:
    for position, (weights, grads) in enumerate(zip(param_arrays, grad_arrays, strict=True)):
        if grads[0] is not None:
            yield position, weights, grads


def _exchange(kvstore: Any, name: str | int, grads: Any, out: Any, priority: int) -> None:
    if grads[0].stype == out[0].stype == "default":
        kvstore.pushpull(name, grads, out=out, priority=priority)
        return
    kvstore.push(name, grads, priority=priority)
    _fetch(kvstore, name, grads, out, priority)


def _fetch(kvstore: Any, name: str | int, grads: Any, out: Any, priority: int) -> None:
    # Sparse weights are fetched later, a few rows at a time, by `Module.prepare`.
    if out is grads or out[0].stype == "default":
        kvstore.pull(name, out=out, priority=priority, ignore_sparse=False)


def _exchange_all(kvstore: Any, rows: Iterable[tuple[str | int, Any, Any, int]]) -> None:
    """Push gradients and fetch the results, for rows of (key, gradients, results, priority)."""
    rows, step = list(rows), _exchange
    if _is_shared(kvstore):  # One push of all the keys lets them travel in buckets.
        kvstore.push([row[0] for row in rows], [row[1] for row in rows])
        step = _fetch
    for row in rows:
        step(kvstore, *row)


def _update_params_on_kvstore(
    param_arrays: PerDevice, grad_arrays: PerDevice, kvstore: Any, param_names: Sequence[str]
) -> None:
    """Push the gradients to the store's optimizer, and fetch the new weights."""
    trained = _params_with_grads(param_arrays, grad_arrays)
    _exchange_all(kvstore, ((param_names[i], grads, weights, -i) for i, weights, grads in trained))


def _update_params(
    param_arrays: PerDevice,
    grad_arrays: PerDevice,
    updater: Any,
    num_device: int,
    kvstore: Any = None,
    param_names: Any = None,
) -> None:
    """Sum the gradients through the store, if there is one, and update on every device."""
    trained = list(_params_with_grads(param_arrays, grad_arrays))
    if kvstore:
        _exchange_all(kvstore, ((param_names[i], grads, grads, -i) for i, _, grads in trained))
    for device in range(num_device if trained else 0):
        rows = [(i * num_device + device, g[device], w[device]) for i, w, g in trained]
        updater(*zip(*rows, strict=True))

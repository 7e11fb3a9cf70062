"""The built-in store, for the devices of one process or for all the workers of a job."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from .. import autograd
from .. import ndarray as nd
from .._array.invoke import run
from .._array.ndarray import NDArray
from .._core import handles
from .._core.errors import MXNetError, MXValueError
from .._core.files import FileName
from ..optimizer import SGLD, Optimizer
from ..optimizer.updater import get_updater, load_states, save_states
from ._workers import workers_for
from .base import Key, Keys, KVStoreBase, Values, known_capability, total

NO_DISTRIBUTION = "there are no parameter servers: each worker keeps the values and updates them"


def _pairs(key: Any, value: Any) -> Iterator[tuple[Any, Any]]:
    """Each array of `value` with its key. A list of keys goes with a list as long."""
    if isinstance(key, (list, tuple)):
        if not isinstance(value, (list, tuple)) or len(key) != len(value):
            raise ValueError(f"{len(key)} keys need a list of as many arrays, or of lists of them")
        for pair in zip(key, value, strict=True):
            yield from _pairs(*pair)
        return
    if not isinstance(key, (str, int, np.integer)):
        raise TypeError(f"a key must be an int or a str, not {type(key).__name__}")
    for array in value if isinstance(value, (list, tuple)) else (value,):
        if not isinstance(array, NDArray):
            raise TypeError(f"key {key!r} needs NDArrays, not {type(array).__name__}")
        yield key, array


def _settings(optimizer: Any) -> str:
    """What may change between steps, and would let the workers' weights drift apart."""
    if optimizer is None:
        return "without an optimizer"
    return f"with lr={float(optimizer.lr)} and rescale_grad={float(optimizer.rescale_grad)}"


class KVStore(KVStoreBase, handles.Handled):
    """Arrays by key, all ints or all strings. A key may come with an array from each device.

    In a distributed store, each worker keeps all the values and runs the optimizer on the same
    sums. So `init` and `push` wait for the other workers, and `pull` does not.
    """

    def __init__(self, handle: Any = "local") -> None:
        """A new store of the type named, or another view of the store behind a C API handle."""
        if not isinstance(handle, str):
            self.__dict__ = vars(handles.resolve(handle, KVStore))
            return
        self._type, self._workers = handle, workers_for(handle)
        self._values: dict[Any, NDArray] = {}
        self._updater: Any = None
        self._threshold: float | None = None
        self._residuals: dict[tuple[Any, int], Any] = {}

    @property
    def type(self) -> str:
        return self._type

    @property
    def rank(self) -> int:
        return self._workers.rank if self._workers else 0

    @property
    def num_workers(self) -> int:
        return self._workers.size if self._workers else 1

    def is_capable(self, capability: str) -> bool:
        return known_capability(capability)

    def _stored(self, key: Key) -> NDArray:
        if key not in self._values:
            raise MXNetError(f"the kvstore has no key {key!r}; init it first")
        return self._values[key]

    def init(self, key: Keys, value: Values) -> None:
        """Store a copy of each value under its key, which must be new. Worker 0's values count."""
        added: dict[Any, NDArray] = {}
        for name, array in _pairs(key, value):
            if name in self._values or name in added:
                raise MXNetError(f"the kvstore already has the key {name!r}")
            other = next(iter(self._values or added), name)
            if isinstance(other, str) != isinstance(name, str):
                raise MXNetError(f"one kvstore cannot have keys such as {other!r} and {name!r}")
            added[name] = array.copy()
        self._values.update(self._workers.first(added) if self._workers else added)

    def push(self, key: Keys, value: Values, priority: int = 0) -> None:
        """Sum each key's arrays. The sum goes to the optimizer, or else replaces the value."""
        groups: dict[Any, list[NDArray]] = {}
        for name, array in _pairs(key, value):
            shape = self._stored(name).shape
            if array.stype == "csr" or array.shape != shape:
                wanted = f"dense or row_sparse arrays of shape {shape}"
                raise MXValueError(f"key {name!r} takes {wanted}, not {array.stype} {array.shape}")
            groups.setdefault(name, []).append(array)
        sums = {name: self._local_sum(name, arrays) for name, arrays in groups.items()}
        optimizer = getattr(self._updater, "optimizer", None)
        if self._workers:
            sums = self._workers.total(sums, f"push {_settings(optimizer)}")
        for name, merged in sums.items():
            if self._updater is None:
                self._values[name] = merged.copy() if merged is groups[name][0] else merged
                continue
            if merged._place.is_gpu and not self._values[name]._place.is_gpu:
                self._values[name] = self._values[name].copyto(merged.context)
            stored = self._values[name]
            self._updater(name, merged.as_in_context(stored.context), stored)
        if self._workers and isinstance(optimizer, SGLD):  # Each worker has drawn its own noise.
            self._values.update(self._workers.first({name: self._values[name] for name in sums}))

    def _local_sum(self, name: Key, arrays: list[NDArray]) -> NDArray:
        if self._threshold is None:
            return total(arrays)
        # Compression applies to what travels: from each worker, or else from each device.
        senders = [total(arrays)] if self._workers else arrays
        return total([self._quantized((name, i), x) for i, x in enumerate(senders)])

    def pull(
        self, key: Keys, out: Values | None = None, priority: int = 0, ignore_sparse: bool = True
    ) -> None:
        """Copy each key's value into `out`, passing over sparse arrays if `ignore_sparse`."""
        for name, target in _pairs(key, out):
            stored = self._stored(name)
            if ignore_sparse and target.stype != "default":
                warnings.warn(f"pull skips the sparse {name!r}; use row_sparse_pull", stacklevel=2)
            else:
                with autograd.pause():  # As in MXNet, a variable may be overwritten.
                    stored.copyto(target)

    def broadcast(self, key: Keys, value: Values, out: Values, priority: int = 0) -> None:
        self.init(key, value)
        self.pull(key, out)

    def pushpull(
        self, key: Keys, value: Values, out: Values | None = None, priority: int = 0
    ) -> None:
        self.push(key, value)
        self.pull(key, value if out is None else out)

    def row_sparse_pull(
        self, key: Keys, out: Values | None = None, priority: int = 0, row_ids: Values | None = None
    ) -> None:
        """Copy the rows `row_ids`, in any order and with repeats, into row_sparse arrays."""
        targets = list(_pairs(key, out))
        wanted = [row_ids] if isinstance(row_ids, NDArray) else row_ids
        if not isinstance(wanted, (list, tuple)):
            raise TypeError("row_ids must be an NDArray or a list of them")
        wanted = [ids for _, ids in _pairs([0] * len(wanted), wanted)]
        if len(wanted) not in (1, len(targets)):
            raise ValueError(f"row_ids holds {len(wanted)} arrays, and out holds {len(targets)}")
        for position, (name, target) in enumerate(targets):
            stored = self._stored(name)
            if {stored.stype, target.stype} != {"row_sparse"}:
                found = f"{name!r} is {stored.stype} and out is {target.stype}"
                raise MXNetError(f"row_sparse_pull needs row_sparse arrays, but {found}")
            rows = np.unique(wanted[position % len(wanted)].asnumpy().astype(np.int64))
            with autograd.pause():
                run("_sparse_retain", stored, nd.array(rows, stored.context, np.int64)).copyto(
                    target
                )

    def set_gradient_compression(self, compression_params: Mapping[str, Any]) -> None:
        """With {"type": "2bit", "threshold": t}, push only -t, 0 or t, and carry the rest over."""
        if "device" not in self.type and "dist" not in self.type:
            raise MXNetError(f"compression needs a 'device' or 'dist' kvstore, not {self.type!r}")
        options = {"threshold": 0.5, **compression_params}
        if options.keys() != {"type", "threshold"} or options["type"] != "2bit":
            raise MXValueError(f"compression takes type '2bit' and a threshold, not {options}")
        if float(options["threshold"]) <= 0:
            raise MXValueError(f"the threshold must be positive, not {options['threshold']}")
        self._threshold = float(options["threshold"])

    def _quantized(self, slot: tuple[Any, int], array: Any) -> NDArray:
        assert self._threshold is not None
        owed = array + self._residuals.get(slot, 0)
        sent = ((owed >= self._threshold) - (owed <= -self._threshold)) * self._threshold
        self._residuals[slot] = owed - sent
        return sent

    def set_optimizer(self, optimizer: Optimizer) -> None:
        self._set_updater(get_updater(optimizer))

    def _set_updater(self, updater: Callable[[Any, NDArray, NDArray], None]) -> None:
        """Have each push call `updater(key, pushed, stored)`."""
        self._updater = updater

    def _stateful_updater(self) -> Any:
        if self._updater is None:
            raise MXNetError("this kvstore has no optimizer states; call set_optimizer first")
        return self._updater

    def save_optimizer_states(self, fname: FileName, dump_optimizer: bool = False) -> None:
        save_states(self._stateful_updater(), fname, dump_optimizer)

    def load_optimizer_states(self, fname: FileName) -> None:
        load_states(self._stateful_updater(), fname)

    def _barrier(self) -> None:
        """Wait for the other workers."""
        if self._workers:
            self._workers.meet("a barrier")


def create(name: str = "local") -> Any:
    """A new key-value store, which sums the arrays that are pushed to it under one key.

    Args:
        name: The type. "local" and "device" are alike, and span the contexts of one process. Types
            such as "dist_sync" span the workers of a job, and so does "nccl" in a process that was
            started as one of them. It may also name a registered subclass of KVStoreBase.

    Example:
        >>> store, total = mx.kv.create("local"), mx.nd.zeros(2)
        >>> store.init("w", total)
        >>> store.push("w", [mx.nd.ones(2, mx.cpu(i)) for i in range(3)])
        >>> store.pull("w", out=total)
        >>> total
        [3. 3.]
        <NDArray 2 @cpu(0)>
    """
    if not isinstance(name, str):
        raise TypeError(f"a kvstore is created by name, not from {type(name).__name__}")
    custom = KVStoreBase.kv_registry.get(name.lower())
    return custom() if custom else KVStore(name.lower())

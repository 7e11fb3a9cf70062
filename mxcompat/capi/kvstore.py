"""KVStore. Each function comes with int keys and, as `...Ex`, with strings."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Annotated, Any

from .._array.ndarray import NDArray
from .._core import handles
from .._core.errors import MXNetError
from ..kvstore.kvstore import KVStore
from .environment import get_variable, set_variable
from .marshal import (
    Address,
    CFunction,
    ConstPointer,
    Name,
    Pointer,
    UInt,
    address,
    as_bytes,
    callback,
    ctype_of,
    pairs,
)
from .table import F, export, export_free

Keys = Annotated[ConstPointer[Any], "keys"]
_HANDLES = (ctypes.c_void_p,) * 3
_IntUpdater = Annotated[CFunction, callback("MXKVStoreUpdater*", None, ctypes.c_int, *_HANDLES)]
_StrUpdater = Annotated[
    CFunction, callback("MXKVStoreStrUpdater*", None, ctypes.c_char_p, *_HANDLES)
]
_Controller = Annotated[int, address("MXKVStoreServerController*")]
_NO_SERVERS = "there are no parameter servers: each worker keeps the values and updates them"


def _keyed(name: str, **settings: Any) -> Callable[[F], F]:
    """Export a function for both kinds of key."""
    by_int = export(name, keys=ctype_of(ConstPointer[int], {}), **settings)
    by_str = export(f"{name}Ex", keys=ctype_of(Pointer[str], {}), **settings)
    return lambda body: by_int(by_str(body))


export_free(KVStore, "MXKVStoreFree")


@export("MXKVStoreCreate")
def create(type: str, out: Pointer[KVStore]) -> None:
    """A store of a type such as "local" or "device"."""
    out.set(KVStore(type.lower()))


@_keyed("MXKVStoreInit")
def init(handle: KVStore, num: UInt, keys: Keys, vals: Pointer[NDArray]) -> None:
    """Store a copy of each value under a new key."""
    handle.init(keys.read(num), vals.read(num))


@_keyed("MXKVStorePush")
def push(handle: KVStore, num: UInt, keys: Keys, vals: Pointer[NDArray], priority: int) -> None:
    """Sum each key's arrays. The sum goes to the updater, or else replaces the value."""
    handle.push(keys.read(num), vals.read(num), priority)


@_keyed("MXKVStorePull", ignore_sparse=True)
@_keyed("MXKVStorePullWithSparse")
def pull(
    handle: KVStore,
    num: UInt,
    keys: Keys,
    vals: Pointer[NDArray],
    priority: int,
    ignore_sparse: bool,
) -> None:
    """Copy each key's value into its array."""
    handle.pull(keys.read(num), vals.read(num), priority, ignore_sparse)


@_keyed("MXKVStorePullRowSparse")
def pull_rows(
    handle: KVStore,
    num: UInt,
    keys: Keys,
    vals: Pointer[NDArray],
    row_ids: ConstPointer[NDArray],
    priority: int,
) -> None:
    """Copy some rows of each key's value into its row-sparse array."""
    handle.row_sparse_pull(keys.read(num), vals.read(num), priority, row_ids.read(num))


@_keyed("MXKVStoreBroadcast", store=KVStore.init)
@_keyed("MXKVStorePushPull", store=KVStore.push)
def store_and_pull(
    handle: KVStore,
    vnum: UInt,
    vkeys: Keys,
    onum: UInt,
    okeys: Keys,
    vals: Pointer[NDArray],
    outs: Pointer[NDArray],
    priority: int,
    store: Any,
) -> None:
    """An init (Broadcast) or a push (PushPull), and then a pull."""
    store(handle, vkeys.read(vnum), vals.read(vnum))
    handle.pull(okeys.read(onum), outs.read(onum), priority)


@export("MXKVStoreSetUpdater", str_updater=None)
@export("MXKVStoreSetUpdaterEx")
def set_updater(
    handle: KVStore,
    updater: _IntUpdater | None,
    str_updater: _StrUpdater | None,
    updater_handle: Address,
) -> None:
    """Have each push call `updater(key, pushed, stored, updater_handle)`, which frees the two.

    Without `str_updater`, a string key is given as its number in the order of the inits.
    """
    stored_keys = handle._values

    def update(key: Any, pushed: NDArray, stored: NDArray) -> None:
        function = updater
        if isinstance(key, str) and str_updater is not None:
            function, key = str_updater, as_bytes(key)
        elif isinstance(key, str):
            key = list(stored_keys).index(key)
        if function is None:
            raise MXNetError(f"the updater for keys such as {key!r} is null")
        function(key, handles.issue(pushed.detach()), handles.issue(stored), updater_handle)

    handle._set_updater(update)


@export("MXKVStoreSetGradientCompression")
def set_compression(
    handle: KVStore, num_params: UInt, keys: Pointer[str], vals: Pointer[str]
) -> None:
    """Quantize what is pushed."""
    handle.set_gradient_compression(pairs(num_params, keys, vals))


@export("MXKVStoreGetType")
def get_type(handle: KVStore, type: Pointer[Name]) -> None:
    """The type that the store was created with."""
    type.set(handle.type)


@export("MXKVStoreGetRank")
def get_rank(handle: KVStore, ret: Pointer[int]) -> None:
    """This worker's number."""
    ret.set(handle.rank)


@export("MXKVStoreGetGroupSize")
def count_workers(handle: KVStore, ret: Pointer[int]) -> None:
    """The number of workers."""
    ret.set(handle.num_workers)


@export("MXKVStoreIsWorkerNode", role="worker")
@export("MXKVStoreIsServerNode", role="server")
@export("MXKVStoreIsSchedulerNode", role="scheduler")
def has_role(ret: Pointer[int], role: str) -> None:
    """Whether DMLC_ROLE gives this process the role. Without it, the process is a worker."""
    ret.set((get_variable("DMLC_ROLE") or "worker") == role)


@export("MXInitPSEnv")
def configure_job(num_vars: UInt, keys: Pointer[str], vals: Pointer[str]) -> None:
    """Set the environment variables, such as DMLC_ROLE, that describe a distributed job."""
    for name, value in pairs(num_vars, keys, vals).items():
        set_variable(name, value)


def _require_local(store: KVStore) -> None:
    if "dist" in store.type:
        raise MXNetError(f"{_NO_SERVERS}. Call MXKVStoreSetUpdater on every worker")


@export("MXKVStoreSendCommmandToServers")
def send_command(handle: KVStore, cmd_id: int, cmd_body: str) -> None:
    """Succeeds on a local store, which has no servers to tell, and fails on a distributed one."""
    _require_local(handle)


@export("MXKVStoreRunServer")
def run_server(handle: KVStore, controller: _Controller, controller_handle: Address) -> None:
    """Returns at once: a server has nothing to do, since the workers keep the values."""


@export("MXKVStoreBarrier")
def barrier(handle: KVStore) -> None:
    """Wait for the other workers."""
    handle._barrier()


@export("MXKVStoreSetBarrierBeforeExit")
def set_barrier_before_exit(handle: KVStore, barrier_before_exit: int) -> None:
    """Choose whether to wait at exit for other workers. A lone worker has none to wait for."""
    if barrier_before_exit and handle.num_workers > 1:
        raise MXNetError("waiting at exit is not supported; call MXKVStoreBarrier last instead")


@export("MXKVStoreGetNumDeadNode")
def count_dead(handle: KVStore, node_id: int, number: Pointer[int], timeout_sec: int = 60) -> None:
    """How many other nodes have stopped answering. A lone worker has no others."""
    if handle.num_workers > 1:
        raise MXNetError("dead nodes are not counted; the next push fails if a worker is lost")
    number.set(0)

"""The state of the process and the thread: seeds, devices and modes."""

from __future__ import annotations

import ctypes
import functools
from typing import Annotated, Any

import torch

from .. import __version__, context, engine, runtime
from .._core import places, streams
from .._core.state import ThreadState, state
from . import codes
from .marshal import Name, Pointer, Size, UInt64, address, give_list
from .table import FUNCTIONS, export

_INT_MAX = 2**31 - 1


@export("MXGetVersion")
def get_version(out: Pointer[int]) -> None:
    """MXNet's version, with two digits for each part."""
    out.set(int("".join(part.zfill(2) for part in __version__.split("."))))


_Features = Annotated[int, address("const struct LibFeature*")]


class _Feature(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("enabled", ctypes.c_bool))


@functools.cache
def _features() -> Any:
    found = [_Feature(name.encode(), enabled) for name, enabled in runtime.feature_list()]
    return (_Feature * len(found))(*found)


@export("MXLibInfoFeatures")
def get_features(features: Pointer[_Features], size: Pointer[Size]) -> None:
    """An array of LibFeature: what `mx.runtime` reports."""
    features.set(ctypes.addressof(_features()))
    size.set(len(_features()))


@export("MXRandomSeed")
def seed(seed: int) -> None:
    """Seed every context, each differently."""
    places.seed(seed)


@export("MXRandomSeedContext")
def seed_context(seed: int, dev_type: int, dev_id: int) -> None:
    """Seed one context."""
    places.seed(seed, codes.context(dev_type, dev_id))


@export("MXNotifyShutdown")
def notify_shutdown() -> None:
    """Finish queued work."""
    streams.wait_all()


FUNCTIONS["MXNotifyShutdown"].releases = True


@export("MXSetNumOMPThreads")
def set_threads(thread_num: int) -> None:
    """Set the number of threads that one operator may use."""
    torch.set_num_threads(thread_num)


@export("MXEngineSetBulkSize")
def set_bulk_size(bulk_size: int, prev_bulk_size: Pointer[int]) -> None:
    """A tuning hint for MXNet's scheduler."""
    prev_bulk_size.set(engine.set_bulk_size(bulk_size))


@export("MXGetGPUCount")
def count_gpus(out: Pointer[int]) -> None:
    """How many GPUs there are."""
    out.set(context.num_gpus())


@export("MXGetGPUMemoryInformation")
def gpu_memory_as_int(dev: int, free_mem: Pointer[int], total_mem: Pointer[int]) -> None:
    """The free and the total bytes of a GPU, as far as an int goes."""
    for pointer, size in zip((free_mem, total_mem), context.gpu_memory_info(dev), strict=True):
        pointer.set(min(size, _INT_MAX))


@export("MXGetGPUMemoryInformation64")
def gpu_memory(dev: int, free_mem: Pointer[UInt64], total_mem: Pointer[UInt64]) -> None:
    """The free and the total bytes of a GPU."""
    for pointer, size in zip((free_mem, total_mem), context.gpu_memory_info(dev), strict=True):
        pointer.set(size)


@export("MXStorageEmptyCache")
def empty_cache(dev_type: int, dev_id: int) -> None:
    """Hand a context's unused memory back."""
    codes.context(dev_type, dev_id).empty_cache()


@export("MXIsNumpyShape")
def is_numpy_shape(curr: Pointer[int]) -> None:
    """Whether NumPy's shapes are off (0), on for this thread (1) or on for every thread (2)."""
    curr.set(state.np_shape and 1 + ThreadState.np_shape)


@export("MXSetIsNumpyShape")
def set_numpy_shape(is_np_shape: int, prev: Pointer[int]) -> None:
    """Change what `MXIsNumpyShape` reports."""
    is_numpy_shape(prev)
    state.np_shape, ThreadState.np_shape = bool(is_np_shape), is_np_shape == 2


@export("MXNetFuncListGlobalNames")
def list_packed_functions(out_size: Pointer[int], out_array: Pointer[list[Name]]) -> None:
    """An empty list: operators are reached through `MXImperativeInvoke` alone."""
    give_list(out_size, out_array, [])

"""The numbers by which the C API names devices, dtypes, storage types and gradient requests."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

import torch

from .._array.base import NO_DATA
from .._array.records import STORAGE_TYPES
from .._core import dtypes
from .._core.context import Context
from .._core.errors import MXValueError

T = TypeVar("T")


def named(what: str, code: int, choices: Mapping[int, T]) -> T:
    """The choice that `code` stands for."""
    if code not in choices:
        raise MXValueError(f"{what} {code} is not one of {list(choices)}")
    return choices[code]


def context(dev_type: int, dev_id: int) -> Context:
    """The context with these numbers. A negative id means the device in use."""
    kind = named("device type", dev_type, Context.devtype2str)
    if dev_id >= 0 or kind in ("cpu", "cpu_shared"):
        return Context(kind, max(dev_id, 0))
    if not torch.cuda.is_available():
        raise MXValueError(f"{kind}({dev_id}) means the current CUDA device, and there is none")
    return Context(kind, torch.cuda.current_device())


def element_type(flag: int) -> torch.dtype:
    """The dtype with this flag."""
    return named("dtype", flag, dtypes.BY_FLAG)


def storage_type(code: int) -> str:
    """The name of a storage type."""
    return named("storage type", code, dict(enumerate(STORAGE_TYPES)))


def request(code: int) -> str:
    """The grad_req that an OpReqType stands for."""
    return named("gradient request", code, {0: "null", 1: "write", 2: "write", 3: "add"})


def is_none(array: Any) -> bool:
    """Whether `array` has yet to be given a shape and contents."""
    return array._contents is NO_DATA


def dtype_flag(dtype: Any) -> int:
    """The flag of a dtype; -1 for None."""
    return -1 if dtype is None else dtypes.FLAG[dtypes.to_torch(dtype)]


def storage_code(array: Any) -> int:
    """The number of an array's storage type; -1 if it has no contents."""
    return -1 if is_none(array) else STORAGE_TYPES.index(array.stype)

"""Errors in values that are on a GPU, which are raised when the host next waits for it.

A kernel that meets a bad index ends all use of the GPU in the process, and asking the GPU first
would stall the host. So the kernel gets a harmless value instead, and a flag stays on the device.
MXNet's own errors surface as late.
"""

from __future__ import annotations

import os
import threading

import torch
from torch import Tensor

from .errors import MXIndexError, MXNetError

_lock = threading.Lock()
#: For each device, and each error that may have happened there, whether it has.
_flags: dict[torch.device, dict[tuple[type[MXNetError], str], Tensor]] = {}


def require(holds: Tensor, kind: type[MXNetError], message: str) -> Tensor:
    """Have the error raised later unless all of `holds` is true. Returns `holds`."""
    failed = ~holds.all()
    if not holds.is_meta:
        with _lock:
            flags = _flags.setdefault(holds.device, {})
            earlier = flags.get((kind, message))
            flags[kind, message] = failed if earlier is None else earlier | failed
    return holds


def positions(indices: Tensor, size: int, what: str, *, from_end: bool = False) -> Tensor:
    """`indices` as integers that fit an axis of `size`, and may be negative if `from_end`."""
    message = f"{what} holds an index that is out of bounds for an axis of size {size}"
    if not size and indices.numel():
        raise MXIndexError(message)
    given = indices.long()
    fitted = given.clamp(-size * from_end, size - 1)
    require(fitted == given, MXIndexError, message)
    return fitted


def raise_pending(device: torch.device | None = None) -> None:
    """Raise one of the errors that have happened on a device, or on any, and forget the rest."""
    for each in list(_flags) if device is None else [device]:
        with _lock:
            flags = _flags.pop(each, None)
        if flags and True in (failed := torch.stack(list(flags.values())).tolist()):
            kind, message = list(flags)[failed.index(True)]
            raise kind(f"{message} (in earlier work on {each}, whose results are not valid)")


if hasattr(os, "register_at_fork"):  # A child cannot reach its parent's GPUs.
    os.register_at_fork(after_in_child=_flags.clear)

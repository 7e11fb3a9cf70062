"""Knowing that a tensor is unchanged, so that what was derived from it can be kept.

The marks live on the storage, which all views and aliases share. PyTorch's version counter is
not enough: an alias made with `.data` has its own.
"""

from __future__ import annotations

import operator
from collections.abc import Hashable, Sequence
from typing import Any

from torch import Tensor

from .torch_internals import write_count

#: Replaced whenever any storage's version is, so that while it lasts no storage needs a look.
_global_version = object()


class _Version:
    """One state of a storage, with what has been derived from it."""

    def __init__(self) -> None:
        self.derived: dict[Hashable, Any] = {}


def bump_version(tensor: Tensor) -> Tensor:
    """Note that `tensor` has been written to, and return it.

    This comes after the write: what another thread derives during it must not be kept.
    """
    global _global_version
    if tensor.untyped_storage().__dict__.pop("version", None):
        _global_version = object()
    return tensor


def export(tensor: Tensor) -> Tensor:
    """Note that others can write to `tensor` from now on, unseen, and return it."""
    tensor.untyped_storage().exported = True  # type: ignore[attr-defined]
    return bump_version(tensor)


def _version_of(tensor: Tensor) -> Any:
    """A value that stays equal for as long as the contents do; None if that cannot be known."""
    storage = tensor.untyped_storage()
    marks = storage.__dict__
    if "version" not in marks:
        if "exported" in marks or storage.is_shared() or tensor.is_inference():
            return None
        marks["version"] = _Version()
    return marks["version"], tensor.data_ptr(), write_count(tensor)


def derived_from(tensor: Tensor) -> dict[Hashable, Any]:
    """A place for what is derived from `tensor`. It lasts until that changes or is freed."""
    found = _version_of(tensor)
    if found is None:
        return {}
    version, address, writes = found
    key = address, tensor.shape, tensor.stride()
    if version.derived.get(key, (None,))[0] != writes:
        version.derived[key] = writes, {}
    return version.derived[key][1]


class Snapshot:
    """The state of some tensors. It is `reliable` unless they can change unseen."""

    def __init__(self, tensors: Sequence[Tensor]) -> None:
        self._versions = list(map(_version_of, tensors))
        self.reliable = None not in self._versions
        self._last: tuple[Any, ...] = None, (), ()

    def holds_for(self, tensors: Sequence[Tensor]) -> bool:
        """Whether `tensors` are sure to have the contents that this was taken of."""
        version, (last_version, last, counters) = _global_version, self._last
        same = version is last_version and all(map(operator.is_, tensors, last))
        if same and list(map(write_count, tensors)) == counters:
            return True
        if not self.reliable or list(map(_version_of, tensors)) != self._versions:
            return False
        self._last = version, tensors, list(map(write_count, tensors))
        return True

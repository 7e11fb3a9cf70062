"""Knowing that a tensor is unchanged, so that what was derived from it can be kept.

The marks live on the storage, which all views and aliases share. PyTorch's version counter is
not enough: an alias made with `.data` has its own.
"""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from torch import Tensor

#: Replaced whenever any stamp is cleared, so that while it lasts no stamp needs a look.
_era = object()


def touch(tensor: Tensor) -> Tensor:
    """Note that `tensor` is about to be written to, and return it."""
    global _era
    if tensor.untyped_storage().__dict__.pop("stamp", None):
        _era = object()
    return tensor


def export(tensor: Tensor) -> Tensor:
    """Note that others can write to `tensor` from now on, unseen, and return it."""
    tensor.untyped_storage().exported = True  # type: ignore[attr-defined]
    return touch(tensor)


def _stamp(tensor: Tensor) -> Any:
    """A value that stays equal for as long as the contents do; None if that cannot be known."""
    storage = tensor.untyped_storage()
    marks = storage.__dict__
    if "stamp" not in marks:
        if "exported" in marks or storage.is_shared() or tensor.is_inference():
            return None
        marks["stamp"] = object()
    return marks["stamp"], tensor.data_ptr(), tensor._version


class Snapshot:
    """The state of some tensors. It is `reliable` unless they can change unseen."""

    def __init__(self, tensors: Sequence[Tensor]) -> None:
        self._stamps = list(map(_stamp, tensors))
        self.reliable = None not in self._stamps
        self._last: tuple[Any, ...] = None, (), ()

    def holds_for(self, tensors: Sequence[Tensor]) -> bool:
        """Whether `tensors` are sure to have the contents that this was taken of."""
        era, (last_era, last, versions) = _era, self._last
        same = era is last_era and all(map(operator.is_, tensors, last))
        if same and [tensor._version for tensor in tensors] == versions:
            return True
        if not self.reliable or list(map(_stamp, tensors)) != self._stamps:
            return False
        self._last = era, tensors, [tensor._version for tensor in tensors]
        return True

"""Knowing that a tensor is unchanged, so that what was derived from it can be kept.

The marks live on the storage, which all views and aliases share. PyTorch's version counter is
not enough: an alias made with `.data` has its own.
"""

from __future__ import annotations

from typing import Any

from torch import Tensor


def touch(tensor: Tensor) -> Tensor:
    """Note that `tensor` is about to be written to, and return it."""
    tensor.untyped_storage().stamp = None  # type: ignore[attr-defined]
    return tensor


def export(tensor: Tensor) -> Tensor:
    """Note that others can write to `tensor` from now on, unseen, and return it."""
    tensor.untyped_storage().exported = True  # type: ignore[attr-defined]
    return tensor


def stamp(tensor: Tensor) -> Any:
    """A value that stays equal for as long as the contents do; None if that cannot be known."""
    storage = tensor.untyped_storage()
    marks = storage.__dict__
    if marks.get("stamp") is None:
        if storage.is_shared() or tensor.is_inference():
            return None
        marks["stamp"] = object()
    return None if "exported" in marks else (marks["stamp"], tensor.data_ptr(), tensor._version)

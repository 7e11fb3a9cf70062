"""Files of `mx.np` arrays."""

from __future__ import annotations

from typing import Any

from .._array import saving
from .._array.dialects import converted
from .._core.files import FileName
from .._core.state import state

__all__ = ["load", "save"]


def _require_numpy_mode(name: str) -> None:
    if not (state.np_shape and state.np_array):
        raise ValueError(f"npx.{name} works only in NumPy mode: call npx.set_np() first")


def save(file: FileName, arr: Any) -> None:
    """Save an `ndarray`, a list of them or a dict of them. A failed save leaves the old file."""
    _require_numpy_mode("save")
    saving.save(file, arr)


def load(file: FileName) -> Any:
    """The arrays in a file, NumPy's `.npy` and `.npz` too: a dict if they have names, or a list."""
    _require_numpy_mode("load")
    return converted(saving.load(file), numpy=True)

"""The `mx.np.ndarray` class."""

from __future__ import annotations

from ..._array.base import NUMPY_CLASSES
from ..._array.ndarray import NDArray


class ndarray(NDArray):  # noqa: N801
    """An array with NumPy's rules for shapes, dtypes and indexing."""

    __slots__ = ()
    _numpy = True


NUMPY_CLASSES["array"] = ndarray

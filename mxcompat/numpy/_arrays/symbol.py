"""The symbol class of `mx.np`."""

from __future__ import annotations

from ..._array.base import NUMPY_CLASSES
from ...symbol.core import Symbol


class _Symbol(Symbol):
    """What stands for an `ndarray` in a hybridized block."""

    __slots__ = ()
    _numpy = True


NUMPY_CLASSES["symbol"] = _Symbol

"""The symbol class of `mx.np`, and reading a graph as one."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import Any

import numpy as onp

from ..._array.numpy import functions as np
from ..._array.numpy.invoke import call
from ..._array.numpy.methods import NumpyMethods
from ..._core.annotations import DTypeLike
from ..._core.files import FileName
from ..._core.public_paths import public_in
from .. import symbol
from ..core import Symbol

# Codes of `npx.reshape`.
_KEEP, _DROP, _KEEP_REST = -2, -3, -4


def _span(item: Any) -> tuple[int | None, int | None, int | None]:
    """The begin, end and step that select `item` along one axis."""
    if isinstance(item, (int, onp.integer)):
        return int(item), int(item) + 1 or None, 1
    if not isinstance(item, slice):
        raise IndexError(f"a symbol can be indexed only by integers and slices, not by {item!r}")
    if item.step == 0:
        raise ValueError("a slice cannot have a step of zero")
    return item.start, item.stop, item.step


@public_in("mxcompat.symbol.numpy")
class _Symbol(NumpyMethods, Symbol):  # type: ignore[misc]
    """What stands for an `ndarray` in a hybridized block. With several outputs, a list of such."""

    __slots__ = ()
    # NumPy then leaves `numpy_scalar * symbol` to us.
    __array_ufunc__ = None

    # A graph has nothing to overwrite, so `x += y` rebinds `x`.
    __iadd__, __isub__ = NumpyMethods.__add__, NumpyMethods.__sub__  # type: ignore[assignment]
    __imul__, __itruediv__ = NumpyMethods.__mul__, NumpyMethods.__truediv__  # type: ignore[assignment]

    copy, sort = np.copy, np.sort  # type: ignore[assignment]

    @property
    def num_outputs(self) -> int:
        """How many outputs there are."""
        return len(self._outputs)

    def _members(self) -> list[Any]:
        if self.num_outputs == 1:
            raise TypeError(f"{self} is one array, whose length is not known, and not a list")
        return [member.as_np_ndarray() for member in self.as_nd_ndarray()]

    def __len__(self) -> int:
        return len(self._members())

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members())

    def __getitem__(self, key: Any) -> Any:
        """Some outputs of a group; else part of the array, chosen by integers and slices."""
        if self.num_outputs > 1:
            outputs = key if isinstance(key, slice) else operator.index(key)
            return super().__getitem__(outputs).as_np_ndarray()
        items = key if isinstance(key, tuple) else (key,)
        if not items:
            return self
        begin, end, step = zip(*map(_span, items), strict=True)
        part = call("_npi_slice", self, begin=begin, end=end, step=step)
        codes = [_KEEP if isinstance(item, slice) else _DROP for item in items]
        return call("_npi_reshape", part, newshape=(*codes, _KEEP_REST)) if _DROP in codes else part

    def __setitem__(self, key: Any, value: Any) -> None:
        raise NotImplementedError("a symbol cannot be assigned to; build the result with np.where")

    def __copy__(self) -> Symbol:
        return super().__copy__().as_np_ndarray()

    def _cast(self, dtype: DTypeLike, copy: bool) -> Any:
        return call("_npi_cast", self, dtype=dtype)


def load(fname: FileName) -> Any:
    """The graph in a JSON file."""
    return symbol.load(fname).as_np_ndarray()


def load_json(json_str: str) -> Any:
    """`load`, from the text of a file."""
    return symbol.load_json(json_str).as_np_ndarray()

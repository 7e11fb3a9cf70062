"""The `mx.np.ndarray` class."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as onp
import torch
from typing_extensions import Self

from ..._core import dtypes
from ..._core.annotations import DTypeLike, Number, ShapeLike
from ..._core.context import Context
from ..._core.places import Place
from ..._core.public_paths import public_in
from .. import indexing
from ..base import NO_DATA, NDArrayBase
from ..ndarray import NDArray
from . import dispatch, keys
from . import functions as np
from .methods import NumpyMethods

_DTYPES = {dtype: onp.dtype(kind) for dtype, kind in dtypes.NUMPY.items()}


def _in_place(function: Callable[..., Any]) -> Callable[[ndarray, NDArray | Number], ndarray]:
    return lambda self, other: function(self, other, out=self)


def _as_ndarray(array: Any) -> ndarray:
    """Change the class of a new array, which nothing else refers to yet, to `ndarray`."""
    array.__class__ = ndarray
    return array


@public_in("mxcompat.numpy")
class ndarray(NumpyMethods, NDArray):  # type: ignore[misc]
    """An array with NumPy's rules for shapes, dtypes and indexing. Make one with `np.array`.

    Unlike in NumPy, only a contiguous selection is a view: all else copies, even `reshape`.
    """

    __slots__ = ()

    __array_function__ = dispatch.array_function
    __array_ufunc__ = dispatch.array_ufunc

    __iadd__ = _in_place(np.add)
    __isub__ = _in_place(np.subtract)
    __imul__ = _in_place(np.multiply)
    __itruediv__ = __idiv__ = _in_place(np.true_divide)
    __imod__ = _in_place(np.mod)
    __imatmul__ = _in_place(np.matmul)
    __iand__ = _in_place(np.bitwise_and)
    __ior__ = _in_place(np.bitwise_or)
    __ixor__ = _in_place(np.bitwise_xor)

    @property
    def dtype(self) -> Any:
        """The `numpy.dtype` of the elements."""
        return None if self._data is NO_DATA else _DTYPES[self._data.dtype]

    # Indexing

    def __getitem__(self, key: Any) -> ndarray:
        return _as_ndarray(indexing.get_item(self, keys.resolved(key, self._data.shape)))

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(value, NDArrayBase) and not value._numpy:
            raise TypeError("convert a classic NDArray with as_np_ndarray() to assign it")
        # Initializers write `array[:] = ...`, even where there is no axis.
        key = key if type(key) is slice else keys.resolved(key, self._data.shape)
        indexing.set_item(self, key, value)

    def reshape_view(self, *shape: ShapeLike, **kwargs: Any) -> ndarray:
        """A view in another shape, as `NDArray.reshape` gives."""
        return _as_ndarray(NDArray.reshape(self, *shape, **kwargs))

    def sort(self, axis: int = -1, kind: str | None = None, order: None = None) -> None:  # type: ignore[override]
        """Sort in place."""
        self[...] = np.sort(self, axis, kind, order)

    # Python's values

    def item(self, *args: Any) -> Any:
        """The only element, or the one at a position, as a Python number."""
        return self.asnumpy().item(*args)

    def tolist(self) -> Any:
        """The elements as nested lists of Python numbers."""
        return self.asnumpy().tolist()

    def _number(self) -> Any:
        if self.size != 1:
            raise TypeError(f"an array of shape {self.shape} is not a single number")
        return self.item()

    def __bool__(self) -> bool:
        return bool(self.as_nd_ndarray())

    def __float__(self) -> float:
        return float(self._number())

    def __int__(self) -> int:
        return int(self._number())

    def __index__(self) -> int:
        if self.ndim or self.dtype.kind not in "iu":
            raise TypeError(f"a {self.dtype} array of shape {self.shape} is not an integer")
        return int(self)

    def __repr__(self) -> str:
        if self._data is NO_DATA:
            return "array(None)"
        text = repr(self.asnumpy())[:-1]
        if self.size:  # NumPy 2 names the shape of whatever it abridges.
            text = re.sub(r",\s+shape=\(.*?\)", "", text)
        if self.dtype == onp.float32:
            text = re.sub(r",\s+dtype=float32", "", text)
        elif self.dtype != bool and "dtype=" not in text:
            text += f", dtype={self.dtype}"
        return f"{text})" if self.ctx.device_type == "cpu" else f"{text}, ctx={self.ctx})"

    def __str__(self) -> str:
        plain = self.ctx.device_type == "cpu" or not self.ndim
        return str(self.asnumpy()) + ("" if plain else f" @{self.ctx}")

    def __format__(self, spec: str) -> str:
        if self.ndim and spec:
            raise TypeError(f"the format {spec!r} needs an array with no axes, not {self.shape}")
        return str(self) if self.ndim else format(self.item(), spec)

    # Copies

    def _converted(self, place: Place, dtype: torch.dtype) -> ndarray:
        return _as_ndarray(super()._converted(place, dtype))

    def _cast(self, dtype: DTypeLike, copy: bool) -> NDArray:
        return NDArray.astype(self, dtype, copy)

    def copy(self, order: str = "C") -> ndarray:
        """A copy on the same context."""
        if order != "C":
            raise NotImplementedError(f"only order='C' is supported, not {order!r}")
        return self.copyto(self.ctx)

    def as_in_ctx(self, ctx: Context) -> Self:
        """This array if it is on `ctx`, else a copy there."""
        return self.as_in_context(ctx)

    def detach(self) -> ndarray:
        """An array on the same memory, with no history."""
        return _as_ndarray(super().detach())

    def attach_grad(self, grad_req: str = "write") -> None:  # type: ignore[override]
        """Make this array a variable, with a zeroed gradient buffer."""
        super().attach_grad(grad_req)


#: What the functions of `mx.np` take in place of an array. Their stubs use it.
ArrayLike: TypeAlias = ndarray | Number | onp.ndarray | list[Any] | tuple[Any, ...]

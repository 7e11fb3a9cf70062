"""The sparse array classes."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import numpy as np
import torch
from torch import Tensor

from ..._core import dtypes, streams
from ..._core.annotations import DTypeLike
from ..._core.context import Context
from ..._core.errors import (
    MXIndexError,
    MXNetError,
    NotSupportedForSparseNDArray,
    require,
)
from ..._core.places import Place
from ..._core.public_paths import public_in
from ..._core.torch_modes import in_default_modes
from ..._ops.framework.call import prepare
from ..._ops.integer_gradients import StraightThrough
from ..._ops.proxies import is_tracked, new_proxy, proxy_of
from ..._ops.sparse import gradients, layout
from ..._ops.sparse.layout import CSR, ROWS, Operand, Sparse
from ..._ops.tensor.conversion import convert
from .. import arithmetic, tape
from ..base import SPARSE_CLASSES, NDArrayBase, wrap, wrap_contents
from ..invoke import execute, run
from ..ndarray import NDArray
from ..records import Record


def _keeping_sparse(name: str, general: arithmetic.Arithmetic) -> Callable[[Any, Any], Any]:
    def function(lhs: Any, rhs: Any) -> Any:
        if isinstance(lhs, NDArray) and isinstance(rhs, NDArray) and lhs.shape == rhs.shape:
            return run(name, lhs, rhs)
        return general.apply(lhs, rhs)

    function.__doc__ = f"`{name}` for arrays of one shape; otherwise broadcast, or with a number."
    return function


add = _keeping_sparse("elemwise_add", arithmetic.ADD)
subtract = _keeping_sparse("elemwise_sub", arithmetic.SUBTRACT)
multiply = _keeping_sparse("elemwise_mul", arithmetic.MULTIPLY)
divide = _keeping_sparse("elemwise_div", arithmetic.DIVIDE)


def _in_place(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda self, other: operation(self, other).copyto(self)


@public_in("mxcompat.ndarray.sparse")
class BaseSparseNDArray(NDArray):
    """An array that stores only some of its elements. All others are zero."""

    _is_sparse = True
    _stype: str
    _stored: Sparse
    _proxy: Tensor

    # The dense view that the rest of the core sees

    @property
    def _data(self) -> Tensor:  # type: ignore[override]
        try:
            return self._stored.to_dense()
        except (IndexError, RuntimeError):
            self.check_format()  # As in MXNet, parts are not checked when the array is made.
            raise

    @property
    @in_default_modes
    def _tracked(self) -> Tensor:
        return gradients.dense(self._tracked_contents)

    @_tracked.setter
    def _tracked(self, operand: Operand) -> None:
        self._proxy = proxy_of(operand)

    @property
    def _contents(self) -> Sparse:  # type: ignore[override]
        return self._stored

    @property
    def _tracked_contents(self) -> Sparse:  # type: ignore[override]
        return self._stored.tracked_by(self._proxy)

    def _fitted(self, values: Operand) -> Sparse:
        """A copy of `values` with this array's storage type, dtype and device."""
        if isinstance(values, Tensor) and values.shape != self.shape:
            values = values.expand(self.shape)
        source = layout.compressed(values, self.stype).to(self._place.device)
        return source.holding(convert(source.values, self._stored.dtype).clone())

    @in_default_modes
    def _write(self, values: Operand) -> None:
        self._stored.assign(self._fitted(values))

    @in_default_modes
    def _accumulate(self, values: Tensor) -> None:
        keys, (old, new) = layout.aligned([self._stored, self._fitted(values)])
        self._stored.assign(layout.from_keys(self.stype, self.shape, old.add_(new), keys))

    @in_default_modes
    def _clear(self) -> None:
        device = self._place.device
        self._stored.assign(layout.empty(self.stype, self.shape, self._stored.dtype, device))

    def _share_storage(self, other: NDArrayBase) -> None:
        self._place, self._entry = other._place, other._entry
        if isinstance(other, type(self)):
            vars(self).update(vars(other))
        elif isinstance(other, NDArray) and other.dtype is None:
            self._stored = layout.empty(self._stype, (0, 0), torch.float32, self._place.device)
        else:
            raise TypeError(f"a {type(self).__name__} cannot stand for a {type(other).__name__}")

    def _record(self) -> Record:
        self.wait_to_read()
        stored = self._stored
        return Record(stored.values, stored.shape, self.context, stored.stype, stored.index_parts)

    # What it is

    @property
    def shape(self) -> tuple[int, ...]:
        """The size of each axis."""
        return self._stored.shape

    @property
    def dtype(self) -> Any:
        """The NumPy scalar class of the elements."""
        return dtypes.NUMPY[self._stored.dtype]

    @property
    def stype(self) -> str:
        """The storage type: row_sparse or csr."""
        return self._stype

    @property
    def data(self) -> NDArray:
        """A copy of the stored values."""
        return wrap(self._stored.values.clone(), self._place)

    @property
    def indices(self) -> NDArray:
        """A copy of the numbers of the stored rows, or of the columns of a CSR matrix's values."""
        return self._aux_data(-1)

    def _aux_data(self, i: int) -> NDArray:
        return wrap(self._stored.index_parts[i].clone(), self._place)

    def _aux_type(self, i: int) -> Any:
        return dtypes.NUMPY[self._stored.index_parts[i].dtype]

    @property
    def _num_aux(self) -> int:
        return len(self._stored.index_parts)

    @property
    def _aux_types(self) -> list[Any]:
        return [self._aux_type(i) for i in range(self._num_aux)]

    def _set_part(self, i: int, source: Tensor) -> None:
        """Replace index vector `i`, or the values if it is -1, as the C API builds an array."""
        parts = [*self._stored.index_parts, self._stored.values]
        parts[i] = source.to(parts[i], copy=True)
        self._stored.assign(layout.from_parts(self.stype, self.shape, parts[-1], parts[:-1]))

    def check_format(self, full_check: bool = True) -> None:
        """Raise if the parts do not fit together. Only a full check reads the indices."""
        if full_check:  # On a GPU, indices out of bounds were replaced as they arrived.
            streams.wait(self._stored.indices)
        if fault := layout.format_fault(self._stored, full_check):
            raise MXNetError(f"this {self.stype} array of shape {self.shape} is invalid: {fault}")

    def __repr__(self) -> str:
        return f"\n<{type(self).__name__} {'x'.join(map(str, self.shape))} @{self.context}>"

    # Python's operators

    __add__, __sub__, __mul__, __div__ = add, subtract, multiply, divide
    __iadd__, __isub__, __imul__ = _in_place(add), _in_place(subtract), _in_place(multiply)
    __itruediv__ = __idiv__ = _in_place(operator.truediv)

    def __getitem__(self, key: Any) -> NDArray:
        if not (isinstance(key, slice) and key == slice(None)):
            raise ValueError(f"a {type(self).__name__} cannot be indexed by {key!r}")
        return self

    def __setitem__(self, key: Any, value: Any) -> None:
        name = type(self).__name__
        if not self.writable:
            raise ValueError(f"this {name} is read-only")
        if not isinstance(key, slice) or key != slice(None):
            error = ValueError if isinstance(key, slice) else TypeError
            raise error(f"a {name} can only be assigned as a whole, with [:], not at {key!r}")
        if isinstance(value, np.ndarray):
            value = wrap(dtypes.from_numpy(value, self._stored.dtype), self._place)
        if isinstance(value, NDArray):
            if value is not self:
                value.copyto(self)
        elif not isinstance(value, arithmetic.NUMBERS):
            raise TypeError(f"cannot assign a {type(value).__name__} to a {name}")
        elif self.stype == CSR:
            raise ValueError("cannot fill a CSRNDArray with a number")
        else:
            tape.check_overwrite(self)
            filled = wrap(self._stored.values.new_empty(self.shape), self._place)
            filled[:] = value
            self._stored.assign(layout.every_row(filled._data))

    # What would share the memory of a dense array

    def _at(self, idx: int) -> NoReturn:
        raise NotSupportedForSparseNDArray(self._at, "[idx]", idx)

    def _slice(self, start: int | None, stop: int | None) -> NoReturn:
        raise NotSupportedForSparseNDArray(self._slice, None, start, stop)

    def reshape(self, *shape: Any, **kwargs: Any) -> NoReturn:
        """Refused: a sparse array has no views. `nd.reshape` gives a dense copy."""
        raise NotSupportedForSparseNDArray(self.reshape, None, shape)

    def to_dlpack_for_read(self, **options: object) -> NoReturn:
        """Refused: DLPack describes dense memory only."""
        raise NotSupportedForSparseNDArray(self.to_dlpack_for_read, None)

    to_dlpack_for_write = __dlpack__ = __dlpack_device__ = to_dlpack_for_read

    def broadcast_to(self, shape: Sequence[int] | np.ndarray) -> NDArray:
        """A dense copy, repeated along new leading axes and along axes of size 1."""
        return self.tostype("default").broadcast_to(shape)

    # Copies

    def _converted(self, place: Place, dtype: torch.dtype) -> NDArray:
        def copy(source: Sparse) -> Sparse:
            moved = source.data.to(place.device)
            result = moved.holding(convert(moved.values, dtype))
            if not is_tracked(source):
                return result
            return result.tracked_by(
                StraightThrough.apply(source.proxy, new_proxy(result), source.dtype)
            )

        return execute(copy, prepare("Cast", {"dtype": dtype}), [self], [self._stored], place)

    def astype(self, dtype: DTypeLike, copy: bool = True) -> NDArray:
        """A sparse copy with another dtype. Without `copy`, there is one only if it is needed."""
        wanted = dtypes.to_torch(dtype)
        unchanged = not copy and wanted == self._stored.dtype
        return self if unchanged else self._converted(self._place, wanted)

    def copyto(self, other: NDArray | Context) -> Any:
        """Copy into a dense array or one of this storage type, or to a new array on a context."""
        if isinstance(other, BaseSparseNDArray) and other.stype != self.stype:
            raise TypeError(f"cannot copy a {self.stype} array into a {other.stype} array")
        return super().copyto(other)

    def tostype(self, stype: str) -> NDArray:
        """A copy that is dense, or has this array's own storage type."""
        if stype in SPARSE_CLASSES and stype != self.stype:
            raise ValueError(f"cannot go from {self.stype} to {stype} storage; go through default")
        return super().tostype(stype)

    def detach(self) -> NDArray:
        """An array on the same storage, with no history."""
        return wrap_contents(self._stored, self._place)

    def wait_to_read(self) -> None:
        """Return once everything that writes to this array has finished."""
        streams.wait(self._stored.values)


@public_in("mxcompat.ndarray.sparse")
class CSRNDArray(BaseSparseNDArray):
    """A matrix in compressed sparse row storage. Make one with `csr_matrix` or `tostype`."""

    _stype = CSR

    @property
    def indptr(self) -> NDArray:
        """A copy of where each row starts among the values, and where the last one ends."""
        return self._aux_data(0)

    def __getitem__(self, key: Any) -> NDArray:
        """A copy of some adjacent rows. One row is still a matrix."""
        height = self.shape[0]
        if isinstance(key, (int, np.integer)):
            if not -height <= key < height:
                raise MXIndexError(f"row {key} is out of bounds for {height} rows")
            key = slice(key % height, key % height + 1)
        if not isinstance(key, slice) or key.step is not None or key == slice(None):
            return super().__getitem__(key)
        if not (rows := range(height)[key]):
            nothing = layout.empty(CSR, (0, self.shape[1]), self._stored.dtype, self._place.device)
            return wrap_contents(nothing, self._place)
        return run("slice", self, begin=(rows.start,), end=(rows.stop,))

    def asscipy(self) -> Any:
        """A copy as a `scipy.sparse.csr_matrix`."""
        parts = self.data.asnumpy(), self.indices.asnumpy(), self.indptr.asnumpy()
        return require("scipy.sparse", "scipy").csr_matrix(parts, shape=self.shape)


@public_in("mxcompat.ndarray.sparse")
class RowSparseNDArray(BaseSparseNDArray):
    """An array that stores only some of its rows. Make one with `row_sparse_array` or `tostype`."""

    _stype = ROWS

    def retain(self, *args: Any, **kwargs: Any) -> NDArray:
        """`sparse.retain` on this array. As in MXNet, the array may be passed again."""
        own = len(args) + len({"data", "indices"} & kwargs.keys()) < 2
        return self._operator_function("_sparse_retain")(*[self][:own], *args, **kwargs)

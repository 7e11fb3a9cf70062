"""The NDArray class."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np
import torch
from typing_extensions import Self

from .._core import dtypes, handles, numpy1, streams, versions
from .._core.annotations import DTypeLike, Integer, MaybeNone, Number, ShapeLike, SliceBounds
from .._core.context import Context
from .._core.errors import MXValueError, UsageError
from .._core.places import Place, place_of
from .._core.public_paths import public_in
from .._ops.framework.call import prepare
from .._ops.tensor.conversion import convert
from .._ops.tensor.reshaping import resolve_shape
from . import arithmetic, indexing, saving, tape
from .base import NO_DATA, NDArrayBase, wrap
from .functions import array_function
from .invoke import apply_view, run
from .outputs import overwrite
from .records import Record

if TYPE_CHECKING:
    from ._stubs.methods import OperatorMethods
else:
    from .._ops.framework.namespaces import OperatorMethods

Method: TypeAlias = Callable[["NDArray", "NDArray | Number"], "NDArray"]


def _methods(operation: arithmetic.Arithmetic) -> tuple[Method, Method, Method]:
    """The plain, reflected and in-place special methods for `operation`."""
    apply = operation.apply
    return (
        apply,
        lambda self, other: apply(other, self),
        lambda self, other: apply(self, other, self),
    )


@public_in("mxcompat.ndarray.ndarray")
class NDArray(NDArrayBase, OperatorMethods):
    """An n-dimensional array on one context. Make one with `nd.array`, `nd.zeros` and so on.

    Arithmetic broadcasts and keeps the dtype, so a comparison gives 0 and 1 in that dtype. Most
    operators of `nd` are also methods. `reshape`, and indexing or slicing the first axis, give
    views that share the memory. A single element has the shape (1,); `asscalar` and `asnumpy` copy
    the values out.

    Args:
        handle: An array from the C API, or None for an array with no contents yet.
        writable: Whether the array may be changed in place.

    Example:
        >>> x = mx.nd.zeros((2, 2))
        >>> row = x[1]
        >>> row += 5
        >>> x > 1
        [[0. 0.]
         [1. 1.]]
        <NDArray 2x2 @cpu(0)>
    """

    __slots__ = ()
    # NumPy then leaves `numpy_scalar * array` to us.
    __array_priority__ = 1000.0

    def __init__(self, handle: object, writable: bool = True) -> None:
        """Take over an array from the C API; None gives an array with no contents yet."""
        if handle is None:
            self._share_storage(wrap(NO_DATA, place_of(Context("cpu"))))
        else:
            self._share_storage(handles.resolve(handle, NDArrayBase))
            self._hold(handle)
        self.writable = writable

    def _share_storage(self, other: NDArrayBase) -> None:
        """Share the memory and the history of `other`."""
        self._data, self._place, self._entry = other._data, other._place, other._entry
        if other._entry is not None:
            self._tracked = other._tracked

    @staticmethod
    def _operator_function(name: str) -> Callable[..., Any]:
        return array_function(name, name)

    # What it is

    @property
    def shape(self) -> tuple[int, ...]:
        """The size of each axis."""
        return tuple(self._data.shape)

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return len(self.shape)

    @property
    def size(self) -> int:
        """The number of elements."""
        return math.prod(self.shape)

    @property
    def dtype(self) -> Any:
        """The NumPy scalar class of the elements."""
        return None if self._data is NO_DATA else dtypes.NUMPY[self._data.dtype]

    @property
    def context(self) -> Context:
        """Where the array lives."""
        return self._place.context

    ctx = context

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("an array with no axes has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[NDArray]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        sizes = "x".join(map(str, self.shape))
        values = None if self._data is NO_DATA else self.asnumpy()
        return f"\n{values}\n<{type(self).__name__} {sizes} @{self.context}>"

    def __hash__(self) -> int:
        return id(self) >> 4

    # Python's operators

    __add__, __radd__, __iadd__ = _methods(arithmetic.ADD)
    __sub__, __rsub__, __isub__ = _methods(arithmetic.SUBTRACT)
    __mul__, __rmul__, __imul__ = _methods(arithmetic.MULTIPLY)
    __truediv__, __rtruediv__, __itruediv__ = _methods(arithmetic.DIVIDE)
    __div__, __rdiv__, __idiv__ = _methods(arithmetic.DIVIDE)
    __mod__, __rmod__, __imod__ = _methods(arithmetic.MODULO)
    __pow__, __rpow__ = _methods(arithmetic.POWER)[:2]
    __eq__ = _methods(arithmetic.EQUAL)[0]  # type: ignore[assignment]
    __ne__ = _methods(arithmetic.NOT_EQUAL)[0]  # type: ignore[assignment]
    __gt__ = _methods(arithmetic.GREATER)[0]
    __ge__ = _methods(arithmetic.GREATER_EQUAL)[0]
    __lt__ = _methods(arithmetic.LESSER)[0]
    __le__ = _methods(arithmetic.LESSER_EQUAL)[0]

    def __neg__(self) -> NDArray:
        return self * -1.0

    def __abs__(self) -> NDArray:
        return self.abs()

    def __bool__(self) -> bool:
        if self.size > 1:
            raise ValueError(
                f"an array of shape {self.shape} is neither true nor false: that is ambiguous"
            )
        return self.size == 1 and bool(self.asscalar())

    def __getitem__(self, key: Any) -> NDArray:
        return indexing.get_item(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        indexing.set_item(self, key, value)

    def _at(self, idx: int) -> NDArray:
        return self[idx]

    def _slice(self, start: int | None, stop: int | None) -> NDArray:
        return self[start:stop]

    def slice_assign(
        self, rhs: NDArray, begin: SliceBounds, end: SliceBounds, step: SliceBounds
    ) -> NDArray:
        """Overwrite a slice with `rhs`, and return this array."""
        return run("_slice_assign", self, rhs, begin=begin, end=end, step=step, out=self)

    def slice_assign_scalar(
        self, value: float, begin: SliceBounds, end: SliceBounds, step: SliceBounds
    ) -> NDArray:
        """Fill a slice with `value`, and return this array."""
        bounds = {"begin": begin, "end": end, "step": step}
        return run("_slice_assign_scalar", self, scalar=value, out=self, **bounds)

    # Shapes

    def reshape(self, *shape: Any, **kwargs: Any) -> NDArray:
        """A view in another shape, which may use the codes of `nd.reshape`."""
        if len(shape) == 1 and isinstance(shape[0], (tuple, list)):
            shape = tuple(shape[0])
        reverse = False
        if kwargs:
            shape, reverse = shape or kwargs.pop("shape", ()), kwargs.pop("reverse", False)
            if kwargs.keys() - {"shape"}:
                raise TypeError(f"reshape takes only shape and reverse, not {', '.join(kwargs)}")
            shape = tuple(shape) if isinstance(shape, (tuple, list)) else (shape,)
        try:
            plain = min(shape, default=1) >= -1 and 0 not in shape
            sizes = shape if plain else resolve_shape(shape, self._data.shape, reverse)
            view = apply_view(
                self,
                lambda tensor: tensor.view(sizes),
                lambda: [prepare("Reshape", {"shape": shape, "reverse": reverse})],
            )
        except (ValueError, RuntimeError) as error:
            raise MXValueError(f"cannot reshape {self.shape} into {shape}: {error}") from error
        except TypeError as error:
            raise TypeError(f"reshape takes integers, not {shape}; divide with //") from error
        view.writable = self.writable
        return view

    def _reshaped(self, name: str, inplace: bool, **params: Any) -> NDArray:
        if not inplace:
            return run(name, self, **params)
        try:
            (shape,), _ = prepare(name, params).infer([self.shape], [self._data.dtype])
        except MXValueError as error:
            raise UsageError(str(error)) from None
        return self.reshape(shape.dims)

    def flatten(self, inplace: bool = False) -> NDArray:
        """Merge all axes but the first. With `inplace` the result is a view."""
        return self._reshaped("Flatten", inplace)

    def expand_dims(self, axis: int, inplace: bool = False) -> NDArray:
        """Insert an axis of size 1. With `inplace` the result is a view."""
        return self._reshaped("expand_dims", inplace, axis=axis)

    def squeeze(self, axis: ShapeLike | None = None, inplace: bool = False) -> NDArray:
        """Remove axes of size 1. With `inplace` the result is a view."""
        return self._reshaped("squeeze", inplace, axis=axis)

    def broadcast_to(self, shape: Sequence[int] | np.ndarray) -> NDArray:
        """A copy, repeated along new leading axes and along axes of size 1."""
        shape = tuple(shape)
        padded = (1,) * (len(shape) - self.ndim) + self.shape
        source = self if padded == self.shape else self.reshape(padded)
        return run("broadcast_to", source, shape=shape)

    def broadcast_like(self, other: NDArray) -> NDArray:
        """`broadcast_to` the shape of `other`."""
        return self.broadcast_to(other.shape)

    def split_v2(
        self,
        indices_or_sections: Integer | tuple[Integer, ...],
        axis: int = 0,
        squeeze_axis: bool = False,
    ) -> list[NDArray] | Any:
        """Split into that many equal parts, or before each of a tuple of positions."""
        if isinstance(indices_or_sections, tuple):
            starts = (0, *indices_or_sections)
        elif not isinstance(indices_or_sections, (int, np.integer)):
            raise ValueError("indices_or_sections must be an int or a tuple of ints")
        elif (size := self.shape[axis]) % indices_or_sections:
            raise ValueError(f"an axis of size {size} has no {indices_or_sections} equal parts")
        else:
            starts = tuple(range(0, size, size // indices_or_sections))
        return run("_split_v2", self, indices=starts, axis=axis, squeeze_axis=squeeze_axis)

    @property
    def T(self) -> NDArray:
        """A copy with the axes reversed; a vector is its own transpose."""
        return self if self.ndim < 2 else self.transpose()

    # Copies

    def _converted(self, place: Place, dtype: torch.dtype) -> NDArray:
        def copy(tensor: torch.Tensor) -> torch.Tensor:
            tensor = convert(tensor, dtype)
            if tensor.requires_grad or tensor.device == place.device:
                streams.leave_device(tensor, place.device)
                return place.adopt(tensor.to(place.device, copy=True))
            target = place.adopt(torch.empty_like(tensor, device=place.device))
            streams.copy(target, tensor)
            return target

        in_floats = None if dtype.is_floating_point else lambda tensor: tensor.to(place.device)
        return apply_view(self, copy, lambda: [prepare("Cast", {"dtype": dtype})], place, in_floats)

    def astype(self, dtype: DTypeLike, copy: bool = True) -> NDArray:
        """A copy with another dtype. Without `copy`, this array itself if it has that dtype."""
        wanted = dtypes.to_torch(dtype)
        if not copy and wanted == self._data.dtype:
            return self
        return self._converted(self._place, wanted)

    def copy(self) -> Self:
        """A copy on the same context."""
        return self.copyto(self.context)

    @overload
    def copyto(self, other: Context) -> Self: ...
    @overload
    def copyto(self, other: NDArray) -> NDArray: ...
    def copyto(self, other: NDArray | Context) -> NDArray | bool:
        """Copy into an array of the same shape, or to a new array on a context."""
        if isinstance(other, Context):
            return self._converted(place_of(other), self._contents.dtype)
        if not isinstance(other, NDArray):
            raise TypeError(f"copyto takes an NDArray or a Context, not {type(other).__name__}")
        if other is self:
            warnings.warn("copyto was given the array itself", RuntimeWarning, stacklevel=2)
            return False
        if other.shape != self.shape and other.dtype is not None:
            raise MXValueError(f"cannot copy shape {self.shape} into shape {other.shape}")
        tape.check_overwrite(other)
        overwrite(other, self)
        return other

    def as_in_context(self, context: Context) -> Self:
        """This array if it is on `context`, else a copy there."""
        return self if self._place.context == context else self.copyto(context)

    def tostype(self, stype: str) -> Any:
        """A copy with the storage type `stype`, which decides its class."""
        if stype == "csr" and self.ndim != 2:
            raise ValueError(f"csr storage needs 2 axes, and the shape is {self.shape}")
        return run("cast_storage", self, stype=stype)

    def as_nd_ndarray(self) -> NDArray:
        """This array as a classic NDArray, with the same memory and history."""
        return self._as(NDArray) if self._numpy else self

    def as_np_ndarray(self) -> Any:
        """This array as an `mx.np.ndarray`, with the same memory and history."""
        if self._is_sparse:
            raise ValueError(f"mx.np has no {self.stype} arrays; use tostype('default') first")
        return self if self._numpy else self._as(self._numpy_class)

    def _as(self, kind: type[NDArray]) -> NDArray:
        alias = object.__new__(kind)
        alias._share_storage(self)
        alias.writable = self.writable
        return alias

    # Leaving mxcompat

    def wait_to_read(self) -> None:
        """Return once everything that writes to this array has finished."""
        streams.wait(self._data)

    def asnumpy(self) -> np.ndarray:
        """A NumPy copy."""
        self.wait_to_read()
        return numpy1.array(dtypes.to_numpy(self._data))

    def asscalar(self) -> Any:
        """The only element. As in MXNet, an array with several axes stays a NumPy array."""
        if self.size != 1:
            raise ValueError(f"asscalar needs one element, and the shape is {self.shape}")
        if self.ndim > 1:
            return self.asnumpy()
        self.wait_to_read()
        return numpy1.scalar(dtypes.to_numpy(self._data).flat[0])

    def __array__(self, dtype: np.dtype | None = None, copy: bool | None = None) -> np.ndarray:
        if copy is False:
            raise ValueError("an NDArray is always copied to NumPy; use DLPack to share memory")
        return np.asarray(self.asnumpy(), dtype)

    def _sync_copyfrom(self, source_array: object) -> None:
        values = dtypes.from_numpy(source_array, self._data.dtype)
        if values.shape != self.shape:
            raise ValueError(f"cannot copy shape {tuple(values.shape)} into shape {self.shape}")
        self._write(values)

    def __dlpack__(self, **options: Any) -> Any:
        self.wait_to_read()
        return versions.export(self._data).__dlpack__(**options)

    def __dlpack_device__(self) -> Any:
        return self._data.__dlpack_device__()

    def to_dlpack_for_read(self) -> Any:
        """A DLPack capsule that shares this array's memory."""
        self.wait_to_read()
        return torch.utils.dlpack.to_dlpack(versions.export(self._data))

    to_dlpack_for_write = to_dlpack_for_read

    def _record(self) -> Record:
        self.wait_to_read()
        return Record(None if self._data is NO_DATA else self._data, self.shape, self.context)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (None,), self.__getstate__()

    def __getstate__(self) -> dict[str, bytearray]:
        return {"handle": bytearray(saving.to_bytes(self))}

    def __setstate__(self, state: dict[str, bytearray | None]) -> None:
        if state["handle"] is not None:
            self._share_storage(saving.from_bytes(state["handle"]))

    # Gradients

    def attach_grad(self, grad_req: str = "write", stype: str | None = None) -> None:
        """Make this array a variable, with a zeroed gradient buffer of storage type `stype`."""
        layout = stype or self.stype, self.shape, dtypes.to_torch(self.dtype)
        tape.mark_variable(self, saving.zeros(*layout, self._place.results), grad_req)

    @property
    def grad(self) -> Self | MaybeNone:
        """The gradient buffer; None without `attach_grad`."""
        variable = tape.variable_of(self)
        if variable is None or variable.req == "null":
            return None
        return variable.grad.as_np_ndarray() if self._numpy else variable.grad.as_nd_ndarray()

    @property
    def _fresh_grad(self) -> bool:
        """Whether a backward pass has written the gradient since this was last reset."""
        variable = tape.variable_of(self)
        return variable is not None and variable.fresh

    @_fresh_grad.setter
    def _fresh_grad(self, fresh: bool) -> None:
        if variable := tape.variable_of(self):
            variable.fresh = bool(fresh)

    def detach(self) -> NDArray:
        """An array on the same memory, with no history."""
        return wrap(self._data, self._place)

    def backward(
        self, out_grad: NDArray | None = None, retain_graph: bool = False, train_mode: bool = True
    ) -> None:
        """Fill the gradient buffers of the variables that this array was computed from."""
        tape.backward([self], [out_grad], retain_graph=retain_graph, train_mode=train_mode)

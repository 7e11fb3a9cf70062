"""`mxnet::cpp::NDArray`."""

from __future__ import annotations

import ctypes
import io
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from .._array import saving
from .._array.ndarray import NDArray as Array
from .._core import dtypes, files, streams
from .._core.context import Context as AnyContext
from .._core.errors import MXIndexError, MXNetError, MXValueError
from .._ops.framework.params import float32
from .._ops.framework.registry import find
from ..capi import arrays, codes
from ..capi.invoking import run_operator
from ..ndarray.ndarray import empty
from .blob import Blob
from .context import Context

Loaded = tuple[list["NDArray"], dict[str, "NDArray"]]


def _run(name: str, inputs: Sequence[NDArray], out: NDArray, **scalars: float) -> NDArray:
    params = {key: repr(float32(value)) for key, value in scalars.items()}
    run_operator(find(name), params, [x.array for x in inputs], [out.GetHandle()])
    return out


def _arithmetic(name: str) -> tuple[Callable[[NDArray, Any], NDArray], ...]:
    """An operator and its in-place form. Neither broadcasts."""

    def into(out: NDArray, lhs: NDArray, rhs: Any) -> NDArray:
        if isinstance(rhs, NDArray):
            return _run(name, [lhs, rhs], out)
        if isinstance(rhs, numbers.Real):
            return _run(f"{name}_scalar", [lhs], out, scalar=float(rhs))
        return NotImplemented

    return lambda lhs, rhs: into(NDArray(), lhs, rhs), lambda lhs, rhs: into(lhs, lhs, rhs)


def _allocated(
    shape: Sequence[int], context: Context, delay_alloc: bool = True, dtype: int = 0
) -> Array:
    return empty(shape, context, codes.element_type(dtype))


def _filled(data: Any, shape: Sequence[int], context: Context) -> Array:
    result = NDArray(shape, context)
    result.SyncCopyFromCPU(data)
    return result.array


class NDArray:
    """A shared handle to an array. The memory is freed with the last copy of the handle.

    - `NDArray()` has no contents until an operator writes to it.
    - `NDArray(shape, context, delay_alloc=True, dtype=0)` has unset contents. `dtype` is a flag of
      the C API, in which 0 is float32, and `delay_alloc` is only a hint.
    - `NDArray(data, shape, context)` holds a float32 copy of the numbers in `data`.
    - `NDArray(other)` shares another's handle, takes over a C handle, or shares an `mx.nd` array.

    `+`, `-`, `*`, `/` and `%` take a number or an array of the same shape, and do not broadcast.
    `+=` and its kin write to the memory, which every copy and view sees.

    >>> a = NDArray([1, 2, 3, 4], Shape(2, 2), Context.cpu())
    >>> row = a.Slice(1, 2)
    >>> row %= 3
    >>> print(a * 2, a.At(1, 1))
    [2, 4, 0, 2, ] 1.0
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        source: Any = args[0] if args else None
        if isinstance(source, NDArray) and len(args) == 1:
            self._blob: Blob = source._blob
            return
        if "context" in kwargs or any(isinstance(x, AnyContext) for x in args[1:3]):
            has_data = "data" in kwargs or (len(args) > 1 and np.iterable(args[1]))
            has_data |= bool(args) and "shape" in kwargs
            source = (_filled if has_data else _allocated)(*args, **kwargs)
        elif not args and not kwargs:
            source = Array(None)
        elif kwargs or len(args) > 1 or not isinstance(source, (Array, ctypes.c_void_p)):
            raise MXValueError(
                "values alone make no NDArray (in C++ they silently make an empty one). "
                "Use NDArray(data, shape, context)"
            )
        self._blob = Blob(source, Array)

    @property
    def array(self) -> Array:
        """The `mx.nd` array on the same memory."""
        return self._blob.value

    def GetHandle(self) -> ctypes.c_void_p:
        """The handle for the C API. It lasts as long as any copy of this object."""
        return self._blob.handle

    __add__, __iadd__ = _arithmetic("_plus")
    __sub__, __isub__ = _arithmetic("_minus")
    __mul__, __imul__ = _arithmetic("_mul")
    __truediv__, __itruediv__ = _arithmetic("_div")
    __mod__, __imod__ = _arithmetic("_mod")

    def Assign(self, value: NDArray | float) -> NDArray:
        """C++'s `=`. Returns this array.

        Args:
            value: An array, whose handle this object shares from now on; or a number, which fills
                the present memory.
        """
        if isinstance(value, NDArray):
            self._blob = value._blob
        else:
            arrays.dense(self.array)[:] = float32(value)
        return self

    def ArgmaxChannel(self) -> NDArray:
        """The position of the largest value along axis 1, as floats: shape (n, k) gives (n,)."""
        return _run("argmax_channel", [self], NDArray())

    # Copies

    def SyncCopyFromCPU(self, data: Any, size: int | None = None) -> None:
        """Overwrite every element, in row-major order.

        Args:
            data: Numbers in any shape, which are converted to the array's dtype.
            size: How many of them to take; by default, all. That must equal `Size()`.
        """
        array = arrays.dense(self.array)
        values = dtypes.from_numpy(data, array._data.dtype).reshape(-1)
        if size is not None and size > len(values):
            raise MXValueError(f"size is {size}, but data has {len(values)} elements")
        arrays.check_size(array._data, len(values[:size]))
        array._write(values[:size].view(array.shape))

    def SyncCopyToCPU(self, data: Any = None, size: int = 0) -> Any:
        """Copy out every element, in row-major order, once all that writes them has finished.

        Args:
            data: A list, which is resized, or a NumPy array, whose first elements are overwritten.
            size: 0 or `Size()`. Any other count raises.

        Returns:
            `data`, or without it a new flat NumPy array.
        """
        arrays.check_size(arrays.dense(self.array)._data, size or self.Size())
        values = self.array.asnumpy().reshape(-1)
        if data is None:
            return values
        if isinstance(data, list):
            data[:] = values.tolist()
        elif data.size < values.size:
            raise MXValueError(f"data has room for {data.size} elements, not {values.size}")
        else:
            data.flat[: values.size] = values
        return data

    def CopyTo(self, other: NDArray) -> NDArray:
        """Copy the values into another array, and return that array.

        Args:
            other: An array of the same shape, on any context.
        """
        if other.array is not self.array:
            arrays.dense(self.array).copyto(other.array)
        return other

    def Copy(self, context: Context) -> NDArray:
        """A new array with the same shape, dtype and values.

        Args:
            context: Where the copy lives.
        """
        return NDArray(arrays.dense(self.array).copyto(context))

    # Elements and views

    def Offset(self, *index: int) -> int:
        """Where `At` looks in the flat contents.

        Args:
            *index: (h, w) of a matrix, which is row-major; or (c, h, w) of a 3-D array, in which
                as in C++ the channel varies fastest, although it is the first axis of the shape.
        """
        index = index if len(index) == 3 else (*index, *[0] * (2 - len(index)))
        shape = self._check_index(index)
        if len(index) == 2:
            return index[0] * shape[1] + index[1]
        return (index[1] * shape[2] + index[2]) * shape[0] + index[0]

    def _check_index(self, index: tuple[int, ...]) -> list[int]:
        shape = self.GetShape()
        if not 0 < len(index) == len(shape) <= 3:
            raise MXValueError(f"an array of shape {tuple(shape)} cannot be indexed by {index}")
        if not all(0 <= position < size for position, size in zip(index, shape, strict=True)):
            raise MXIndexError(f"{index} lies outside shape {tuple(shape)}")
        return shape

    def At(self, *index: int) -> float:
        """One element, as a float.

        Args:
            *index: One, two or three positions, one for each axis. See `Offset` for three.

        Raises:
            MXNetError: If a position lies outside the shape.
        """
        self._check_index(index)
        offset = index[0] if len(index) == 1 else self.Offset(*index)
        return float(arrays.dense(self.array)._data.view(-1)[offset])

    def Slice(self, begin: int, end: int) -> NDArray:
        """A view of a range of the first axis. Unlike a Python slice, the range is not clamped.

        Args:
            begin: The first row.
            end: One past the last row.
        """
        return NDArray(arrays.rows(self.array, begin, end))

    def Reshape(self, new_shape: Sequence[int]) -> NDArray:
        """A view of the first elements in another shape.

        Args:
            new_shape: The sizes, in which 0 keeps the array's own and -1 is as many as fit. They
                may cover fewer elements than the array has, but not more.
        """
        return NDArray(arrays.reshaped(self.array, new_shape))

    # Waits and samples

    def WaitToRead(self) -> None:
        """Return once all that reads or writes the array has finished."""
        self.array.wait_to_read()

    WaitToWrite = WaitToRead
    WaitAll = staticmethod(streams.wait_all)

    @staticmethod
    def SampleGaussian(mu: float, sigma: float, out: NDArray) -> None:
        """Fill an array from a normal distribution.

        Args:
            mu: The mean.
            sigma: The standard deviation.
            out: The array, which must already have a shape.
        """
        arrays.dense(out.array)
        _run("_random_normal", [], out, loc=mu, scale=sigma)

    @staticmethod
    def SampleUniform(begin: float, end: float, out: NDArray) -> None:
        """Fill an array from a uniform distribution.

        Args:
            begin: The lower bound.
            end: The upper bound, which is excluded.
            out: The array, which must already have a shape.
        """
        arrays.dense(out.array)
        _run("_random_uniform", [], out, low=begin, high=end)

    # Files

    @staticmethod
    def Load(
        file_name: files.FileName,
        array_list: list[NDArray] | None = None,
        array_map: dict[str, NDArray] | None = None,
    ) -> Loaded:
        """Read a .params file.

        Args:
            file_name: Its path.
            array_list: A list to which the arrays are appended, in the order of the file.
            array_map: A dict to which they are added in name order, if they have names.

        Returns:
            The list and the dict, which are new unless they were given.
        """
        with files.reading(file_name) as stream:
            return _collect(*arrays.read_list(stream), array_list, array_map)

    @staticmethod
    def LoadFromBuffer(
        buffer: bytes,
        size: int | None = None,
        array_list: list[NDArray] | None = None,
        array_map: dict[str, NDArray] | None = None,
    ) -> Loaded:
        """`Load`, from memory.

        Args:
            buffer: The contents of a .params file.
            size: How many of its bytes to read; by default, all.
            array_list: A list to which the arrays are appended.
            array_map: A dict to which those with names are added.
        """
        return _collect(*arrays.read_list(io.BytesIO(buffer[:size])), array_list, array_map)

    @staticmethod
    def LoadToList(file_name: files.FileName) -> list[NDArray]:
        """The arrays in a .params file, in the order in which they were saved.

        Args:
            file_name: Its path.
        """
        return NDArray.Load(file_name)[0]

    @staticmethod
    def LoadToMap(file_name: files.FileName) -> dict[str, NDArray]:
        """The arrays in a .params file, by name.

        Args:
            file_name: Its path. A file that was saved from a list raises.
        """
        return _named(NDArray.Load(file_name), str(file_name))

    @staticmethod
    def LoadFromBufferToList(buffer: bytes, size: int | None = None) -> list[NDArray]:
        """`LoadToList`, from memory.

        Args:
            buffer: The contents of a .params file.
            size: How many of its bytes to read; by default, all.
        """
        return NDArray.LoadFromBuffer(buffer, size)[0]

    @staticmethod
    def LoadFromBufferToMap(buffer: bytes, size: int | None = None) -> dict[str, NDArray]:
        """`LoadToMap`, from memory.

        Args:
            buffer: The contents of a .params file whose arrays have names.
            size: How many of its bytes to read; by default, all.
        """
        return _named(NDArray.LoadFromBuffer(buffer, size), "the buffer")

    @staticmethod
    def Save(file_name: files.FileName, data: Mapping[str, NDArray] | Sequence[NDArray]) -> None:
        """Write a .params file. A failure leaves any earlier file as it was.

        Args:
            file_name: Its path.
            data: A list of arrays, or a dict, which is saved in name order as a `std::map` is.
        """
        if isinstance(data, Mapping):
            saving.save(file_name, {name: data[name].array for name in sorted(data)})
        else:
            saving.save(file_name, [item.array for item in data])

    # Getters

    def Size(self) -> int:
        """The number of elements; 1, as in C++, for an array with no contents."""
        return self.array.size

    def GetShape(self) -> list[int]:
        """The size of each axis."""
        return list(self.array.shape)

    def GetDType(self) -> int:
        """The dtype's flag; -1 for an array with no contents."""
        return codes.dtype_flag(self.array.dtype)

    def GetData(self) -> np.ndarray:
        """The live float32 contents, as a flat NumPy array."""
        tensor = arrays.exposed(arrays.dense(self.array))
        if self.GetDType() != 0 or not tensor.is_cpu:
            found = f"{dtypes.name_of(tensor.dtype)} on {self.array.context}"
            raise MXNetError(f"GetData needs float32 in main memory, not {found}")
        return tensor.view(-1).numpy()

    def GetContext(self) -> Context:
        """Where the array lives."""
        if codes.is_none(self.array):
            raise MXNetError("an array with no contents has no context")
        return Context(self.array.context.device_typeid, self.array.context.device_id)

    def __str__(self) -> str:
        """What `operator<<` writes."""
        return "[" + "".join(f"{float(value):g}, " for value in self.SyncCopyToCPU()) + "]"

    def __repr__(self) -> str:
        return f"<cpp.NDArray {self.array.shape} @{self.array.context}>"


def _collect(
    found: list[Array],
    names: list[str],
    array_list: list[NDArray] | None,
    array_map: dict[str, NDArray] | None,
) -> Loaded:
    loaded = [NDArray(array) for array in found]
    result: Loaded = (
        [] if array_list is None else array_list,
        {} if array_map is None else array_map,
    )
    result[0].extend(loaded)
    result[1].update(sorted(zip(names, loaded, strict=False), key=lambda pair: pair[0]))
    return result


def _named(loaded: Loaded, source: str) -> dict[str, NDArray]:
    if loaded[0] and not loaded[1]:
        raise MXNetError(f"the arrays in {source} have no names; load them as a list")
    return loaded[1]

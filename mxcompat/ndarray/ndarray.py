"""NDArray, and the functions on dense arrays that are not plain operators."""

from __future__ import annotations

import inspect
import operator
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn, Protocol, overload

import numpy as np
import torch

from .._array import arithmetic
from .._array.base import wrap
from .._array.invoke import run
from .._array.ndarray import NDArray
from .._array.records import STORAGE_TYPES
from .._array.tape import GRAD_REQS
from .._core import dtypes, streams, versions
from .._core.annotations import DTypeLike, Integer, Number, ShapeLike
from .._core.context import Context
from .._core.errors import MXNetError, MXValueError, explain
from .._core.places import place_of, place_of_device
from .._core.public_paths import rebuilder
from .._ops.tensor.axes import normalize_axis

__all__ = [
    "_DTYPE_MX_TO_NP", "_DTYPE_NP_TO_MX", "_GRAD_REQ_MAP", "_STORAGE_TYPE_ID_TO_STR",
    "_STORAGE_TYPE_STR_TO_ID", "NDArray", "add", "arange", "concatenate", "divide", "equal",
    "eye", "from_dlpack", "from_numpy", "full", "greater", "greater_equal", "histogram",
    "imdecode",
    "lesser", "lesser_equal", "linspace", "logical_and", "logical_or", "logical_xor", "maximum",
    "minimum", "modulo", "moveaxis", "multiply", "not_equal", "onehot_encode", "ones", "power",
    "split_v2", "subtract", "to_dlpack_for_read", "to_dlpack_for_write", "true_divide", "waitall",
]  # fmt: skip

_DTYPE_MX_TO_NP = {-1: None} | {flag: dtypes.NUMPY[x] for flag, x in dtypes.BY_FLAG.items()}
_DTYPE_NP_TO_MX = {dtype: flag for flag, dtype in _DTYPE_MX_TO_NP.items()}
_STORAGE_TYPE_ID_TO_STR = dict(enumerate(("undefined", *STORAGE_TYPES), -1))
_STORAGE_TYPE_STR_TO_ID = {name: code for code, name in _STORAGE_TYPE_ID_TO_STR.items()}
_GRAD_REQ_MAP = GRAD_REQS
py_slice = slice

_rebuild = rebuilder(__name__)


class _BinaryFunction(Protocol):
    @overload
    def __call__(self, lhs: NDArray, rhs: NDArray | Number) -> NDArray: ...
    @overload
    def __call__(self, lhs: Number, rhs: NDArray) -> NDArray: ...
    @overload
    def __call__(self, lhs: Number, rhs: Number) -> float: ...


def _function(operation: arithmetic.Arithmetic, name: str, doc: str) -> _BinaryFunction:
    """`operation` as the function `name` of two operands."""
    apply = operation.apply

    def function(lhs: NDArray | Number, rhs: NDArray | Number) -> Any:
        return apply(lhs, rhs)

    function.__name__ = function.__qualname__ = name
    summary, gap, details = inspect.cleandoc(doc).partition("\n\n")
    function.__doc__ = (
        f"{summary} Arrays are broadcast, and either side may be a number.{gap}{details}"
    )
    return function


add = _function(arithmetic.ADD, "add", "`lhs + rhs`.")
subtract = _function(arithmetic.SUBTRACT, "subtract", "`lhs - rhs`.")
multiply = _function(arithmetic.MULTIPLY, "multiply", "`lhs * rhs`.")
divide = true_divide = _function(arithmetic.DIVIDE, "divide", "`lhs / rhs`.")
modulo = _function(arithmetic.MODULO, "modulo", "`lhs % rhs`.")
maximum = _function(
    arithmetic.MAXIMUM,
    "maximum",
    """The larger of each pair.

    Args:
        lhs: An array or a number.
        rhs: An array or a number. Two numbers give a number.

    Example:
        >>> mx.nd.maximum(mx.nd.array([1, 5]), 3)
        [3. 5.]
        <NDArray 2 @cpu(0)>
    """,
)
minimum = _function(
    arithmetic.MINIMUM,
    "minimum",
    """The smaller of each pair.

    Args:
        lhs: An array or a number.
        rhs: An array or a number. Two numbers give a number.

    Example:
        >>> mx.nd.minimum(mx.nd.array([1, 5]), 3)
        [1. 3.]
        <NDArray 2 @cpu(0)>
    """,
)
equal = _function(arithmetic.EQUAL, "equal", "`lhs == rhs`, as 0 or 1.")
not_equal = _function(arithmetic.NOT_EQUAL, "not_equal", "`lhs != rhs`, as 0 or 1.")
greater = _function(arithmetic.GREATER, "greater", "`lhs > rhs`, as 0 or 1.")
greater_equal = _function(arithmetic.GREATER_EQUAL, "greater_equal", "`lhs >= rhs`, as 0 or 1.")
lesser = _function(arithmetic.LESSER, "lesser", "`lhs < rhs`, as 0 or 1.")
lesser_equal = _function(arithmetic.LESSER_EQUAL, "lesser_equal", "`lhs <= rhs`, as 0 or 1.")
logical_and = _function(arithmetic.AND, "logical_and", "1 where both are non-zero.")
logical_or = _function(arithmetic.OR, "logical_or", "1 where either is non-zero.")
logical_xor = _function(arithmetic.XOR, "logical_xor", "1 where exactly one is non-zero.")


@overload
def power(base: NDArray, exp: NDArray | Number) -> NDArray: ...
@overload
def power(base: Number, exp: NDArray) -> NDArray: ...
@overload
def power(base: Number, exp: Number) -> float: ...
def power(base: NDArray | Number, exp: NDArray | Number) -> NDArray | float:
    """`base ** exp`. Arrays are broadcast, and either side may be a number."""
    return arithmetic.POWER.apply(base, exp)


def waitall() -> None:
    """Return once all queued work on every device has finished.

    A call on a GPU returns before its result is ready, so wait before you read a clock. Reading an
    array's values waits by itself.

    Example:
        >>> product = mx.nd.dot(mx.nd.ones((9, 9)), mx.nd.ones((9, 9)))
        >>> mx.nd.waitall()
    """
    streams.wait_all()


def as_shape(shape: Any) -> tuple[int, ...]:
    """A `shape` argument, which may be a single size, as a tuple."""
    sizes = tuple(map(operator.index, shape if np.iterable(shape) else (shape,)))
    if min(sizes, default=0) < 0:
        raise MXValueError(f"shape {sizes} has a negative size")
    return sizes


def empty(shape: ShapeLike, ctx: Context | None = None, dtype: DTypeLike = None) -> NDArray:
    """An array whose contents are left as they are found."""
    place, sizes, element = place_of(ctx), as_shape(shape), dtypes.to_torch(dtype)
    try:
        return wrap(place.adopt(torch.empty(sizes, dtype=element, device=place.device)), place)
    except RuntimeError as error:
        raise explain(error, f"cannot allocate shape {sizes} on {place.context}") from error


def array(source_array: object, ctx: Context | None = None, dtype: DTypeLike = None) -> NDArray:
    """A dense copy of anything array-like. It is float32 unless it is copied from an NDArray."""
    place = place_of(ctx)
    if isinstance(source_array, NDArray):
        element = dtypes.to_torch(source_array.dtype if dtype is None else dtype)
        return NDArray._converted(source_array, place, element)
    element = dtypes.to_torch(dtype)
    try:
        values = dtypes.from_numpy(source_array, element)
    except (ValueError, TypeError) as error:
        raise TypeError(f"source_array cannot be read as an array of numbers: {error}") from error
    return wrap(place.adopt(values), place)


def zeros(
    shape: ShapeLike, ctx: Context | None = None, dtype: DTypeLike = None, **kwargs: Any
) -> NDArray:
    """A dense array of zeros."""
    return _create("_zeros", ctx, dtype, shape=shape, **kwargs)


def ones(
    shape: ShapeLike, ctx: Context | None = None, dtype: DTypeLike = None, **kwargs: Any
) -> NDArray:
    """An array of ones.

    Args:
        shape: The size of each axis, or one size for a vector.
        ctx: Where the array is made. By default, the current context.
        dtype: The dtype of the elements. By default, float32.
        **kwargs: `out`, an array to fill.

    Example:
        >>> mx.nd.ones((1, 3))
        [[1. 1. 1.]]
        <NDArray 1x3 @cpu(0)>
    """
    return _create("_ones", ctx, dtype, shape=shape, **kwargs)


def _create(
    op: str, ctx: Context | None, dtype: DTypeLike, name: str | None = None, **params: Any
) -> NDArray:
    """Run a creation operator. `name` is there for code written for `sym` too."""
    return run(op, ctx=ctx, dtype="float32" if dtype is None else dtype, **params)


def full(
    shape: ShapeLike,
    val: Number | NDArray | np.ndarray,
    ctx: Context | None = None,
    dtype: DTypeLike = np.float32,
    out: NDArray | None = None,
) -> NDArray:
    """An array in which every element has one value.

    Args:
        shape: The size of each axis, or one size for a vector.
        val: The value.
        ctx: Where the array is made. By default, the current context.
        dtype: The dtype of the elements. By default, float32.
        out: An array to fill and return, in place of a new one.

    Example:
        >>> mx.nd.full((1, 2), 0.5)
        [[0.5 0.5]]
        <NDArray 1x2 @cpu(0)>
    """
    result = empty(shape, ctx, dtype) if out is None else out
    result[:] = val
    return result


def eye(
    N: Integer,
    M: Integer = 0,
    k: Integer = 0,
    ctx: Context | None = None,
    dtype: DTypeLike = None,
    **kwargs: Any,
) -> NDArray:
    """An N by M matrix (square if M is 0) with ones on diagonal `k`."""
    return _create("_eye", ctx, dtype, N=N, M=M, k=k, **kwargs)


def arange(
    start: Number,
    stop: Number | None = None,
    step: Number = 1.0,
    repeat: Integer = 1,
    infer_range: bool | None = None,
    ctx: Context | None = None,
    dtype: DTypeLike = np.float32,
) -> NDArray:
    """A vector of evenly spaced values, `ceil((stop - start) / step) * repeat` long.

    Args:
        start: The first value. Given alone, it is `stop`, and the values start at 0.
        stop: The value to stop before.
        step: The difference between one value and the next. It may be negative.
        repeat: How many times each value occurs.
        infer_range: Has a meaning for symbols only, and warns here.
        ctx: Where the array is made. By default, the current context.
        dtype: The dtype of the elements. By default, float32.

    Example:
        >>> mx.nd.arange(2, 8, 3, repeat=2)
        [2. 2. 5. 5.]
        <NDArray 4 @cpu(0)>
    """
    if infer_range is not None:
        warnings.warn(
            "infer_range has a meaning for symbols only", DeprecationWarning, stacklevel=2
        )
    return run("_arange", start=start, stop=stop, step=step, repeat=repeat, ctx=ctx, dtype=dtype)


def linspace(
    start: Number,
    stop: Number,
    num: Integer,
    endpoint: bool = True,
    ctx: Context | None = None,
    dtype: DTypeLike = np.float32,
) -> NDArray:
    """`num` evenly spaced values from `start` to `stop`."""
    return run(
        "_linspace", start=start, stop=stop, num=num, endpoint=endpoint, ctx=ctx, dtype=dtype
    )


def moveaxis(tensor: NDArray, source: ShapeLike, destination: ShapeLike) -> NDArray:
    """A copy with the axes `source` moved to the positions `destination`."""
    sources, targets = (
        [normalize_axis(int(axis), tensor.ndim) for axis in np.asarray(axes).flat]
        for axes in (source, destination)
    )
    if not len(sources) == len(targets) == len(set(sources)) == len(set(targets)):
        raise ValueError(f"source {source} and destination {destination} must pair distinct axes")
    placed = dict(zip(targets, sources, strict=True))
    others = (axis for axis in range(tensor.ndim) if axis not in sources)
    return tensor.transpose(
        [placed[i] if i in placed else next(others) for i in range(tensor.ndim)]
    )


def concatenate(arrays: Sequence[NDArray], axis: int = 0, always_copy: bool = True) -> NDArray:
    """Join a list of arrays along `axis`. Without `always_copy`, a lone array is returned as is."""
    if len(arrays) == 1 and not always_copy:
        return arrays[0]
    return run("Concat", *arrays, dim=axis, num_args=len(arrays))


def split_v2(
    ary: NDArray,
    indices_or_sections: Integer | tuple[Integer, ...],
    axis: int = 0,
    squeeze_axis: bool = False,
) -> list[NDArray] | Any:
    """Split into that many equal parts, or before each of a tuple of positions."""
    return ary.split_v2(indices_or_sections, axis, squeeze_axis)


def onehot_encode(indices: NDArray, out: NDArray) -> NDArray:
    """Fill each row of `out` with zeros, and a one at that row's index."""
    return run("_onehot_encode", indices, out, out=out)


def imdecode(
    str_img: bytes,
    clip_rect: Sequence[int] = (0, 0, 0, 0),
    out: NDArray | None = None,
    index: int = 0,
    channels: int = 3,
    mean: NDArray | None = None,
) -> NoReturn:
    """Raises, as it does in MXNet 1.9.1."""
    raise MXNetError("nd.imdecode is not supported; use mx.image.imdecode")


def histogram(
    a: NDArray, bins: Integer | NDArray = 10, range: tuple[float, float] | None = None
) -> Sequence[NDArray]:
    """The count in each bin, and the bins' edges. `bins` is a number of bins or their edges."""
    if isinstance(bins, NDArray):
        return run("_histogram", a, bins)
    if not isinstance(bins, (int, np.integer)):
        raise ValueError(f"bins must be an int or an NDArray, not {type(bins).__name__}")
    if range is None:
        return tuple(array(part) for part in np.histogram(a.asnumpy(), bins))
    return run("_histogram", a, bin_cnt=bins, range=range)


def to_dlpack_for_read(data: NDArray) -> Any:
    """A DLPack capsule that shares the memory of `data`."""
    return data.to_dlpack_for_read()


to_dlpack_for_write = to_dlpack_for_read


def from_dlpack(dlpack: Any) -> NDArray:
    """An array over the memory of a DLPack capsule, or of an object with `__dlpack__`."""
    try:
        tensor = torch.utils.dlpack.from_dlpack(dlpack)
    except RuntimeError as error:
        raise explain(ValueError(error), "from_dlpack") from error
    if not tensor.is_contiguous():
        raise MXValueError(f"from_dlpack needs C-contiguous memory, not strides {tensor.stride()}")
    dtypes.to_torch(tensor.dtype)
    return wrap(versions.export(tensor), place_of_device(tensor.device))


def from_numpy(ndarray: np.ndarray, zero_copy: bool = True, array_cls: type = NDArray) -> NDArray:
    """An array with the dtype of `ndarray`. With `zero_copy` it takes over the memory, and
    `ndarray` becomes read-only.
    """
    if not zero_copy:
        result = array(ndarray, dtype=ndarray.dtype)
    elif not ndarray.flags.c_contiguous:
        raise ValueError("zero_copy needs a C-contiguous array")
    else:
        dtypes.to_torch(ndarray.dtype)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The given NumPy array is not writable")
            result = wrap(versions.export(dtypes.share_numpy(ndarray)), place_of(Context("cpu")))
        ndarray.flags.writeable = False
    result.__class__ = array_cls
    return result

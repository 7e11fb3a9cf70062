"""NumPy's removed names and calling forms, written over today's NumPy.

A function whose first parameter is `today` gets NumPy's own, and the arguments that it refused.
"""

from __future__ import annotations

import functools
import math
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ..._core import numpy1

Today = Callable[..., np.ndarray]

# Names

NINF, PZERO, NZERO = -math.inf, 0.0, -0.0

sctypes = {
    "int": [np.int8, np.int16, np.int32, np.int64],
    "uint": [np.uint8, np.uint16, np.uint32, np.uint64],
    "float": [np.float16, np.float32, np.float64, np.longdouble],
    "complex": [np.complex64, np.complex128, np.clongdouble],
    "others": [bool, object, bytes, str, np.void],
}


class _ByDtype(dict[DTypeLike, object]):
    """A table that can be asked for a dtype in any spelling."""

    def __init__(self, entry: Callable[[np.dtype], object]) -> None:
        self._entry = entry

    def __missing__(self, dtype: DTypeLike) -> object:
        return self._entry(np.dtype(dtype))


cast = _ByDtype(lambda dtype: functools.partial(np.array, dtype=dtype))
nbytes = _ByDtype(lambda dtype: dtype.itemsize)


def alen(a: ArrayLike) -> int:
    return len(np.atleast_1d(a))


def asscalar(a: np.ndarray) -> object:
    return a.item()


def asfarray(a: ArrayLike, dtype: DTypeLike = float) -> np.ndarray:
    return np.asarray(a, dtype if np.dtype(dtype).kind in "fc" else float)


def in1d(ar1: ArrayLike, *args: Any, **kwargs: Any) -> np.ndarray:
    return np.isin(ar1, *args, **kwargs).ravel()


def msort(a: ArrayLike) -> np.ndarray:
    return np.sort(a, axis=0)


def issubclass_(arg1: object, arg2: type | tuple[type, ...]) -> bool:
    return isinstance(arg1, type) and issubclass(arg1, arg2)


def obj2sctype(rep: Any, default: type | None = None) -> type | None:
    try:
        return np.dtype(rep.dtype if isinstance(rep, np.ndarray) else rep).type
    except TypeError:
        return default


def issctype(rep: object) -> bool:
    return isinstance(rep, (type, np.dtype)) and obj2sctype(rep) not in (None, np.object_)


def sctype2char(sctype: object) -> str:
    if (scalar_type := obj2sctype(sctype)) is None:
        raise ValueError(f"{sctype!r} is no scalar type")
    return np.dtype(scalar_type).char


def find_common_type(
    array_types: Sequence[DTypeLike], scalar_types: Sequence[DTypeLike]
) -> np.dtype:
    """Scalars count only if they are of a higher kind than all the arrays."""
    everything = np.result_type(*array_types, *scalar_types)
    if array_types and (of_arrays := np.result_type(*array_types)).kind == everything.kind:
        return of_arrays
    return everything


# Calling forms


def convertible(result: object) -> object:
    return numpy1.array(result) if type(result) is np.ndarray else result


_NEW_KEYWORDS = {"dims": "shape", "interpolation": "method", "normed": "density"}


def new_keywords(today: Today, *args: object, **kwargs: object) -> np.ndarray:
    """Keywords under their new names. None asked for the default, and `fix_imports` did nothing."""
    given = {key: x for key, x in kwargs.items() if x is not None and key != "fix_imports"}
    return today(*args, **{_NEW_KEYWORDS.get(key, key): x for key, x in given.items()})


def reshape(today: Today, a: ArrayLike, newshape: Sequence[int], order: str = "C") -> np.ndarray:
    return today(a, newshape, order=order)


def linspace(
    today: Today, start: ArrayLike, stop: ArrayLike, num: float, *args: object, **kwargs: object
) -> np.ndarray:
    return today(start, stop, int(num), *args, **kwargs)


def whole_positions(
    today: Today, arr: ArrayLike, obj: ArrayLike, *args: object, **kwargs: object
) -> np.ndarray:
    return today(arr, np.asarray(obj).astype(np.intp), *args, **kwargs)


def whole_values(today: Today, x: ArrayLike, *args: object, **kwargs: object) -> np.ndarray:
    """Floats were truncated in a list, and refused in an array."""
    return today(x if isinstance(x, np.ndarray) else np.array(x, np.intp), *args, **kwargs)


def listed(
    today: Today, arrays: Iterable[ArrayLike], *args: object, **kwargs: object
) -> np.ndarray:
    return today(list(arrays), *args, **kwargs)


def sum_of_generator(today: Today, a: Iterable[complex]) -> complex:
    return sum(a)


def copy_if_needed(today: Today, *args: object, **kwargs: object) -> np.ndarray:
    return today(*args, **{**kwargs, "copy": None})


def wrapped_around(today: Today, values: object, dtype: DTypeLike, **kwargs: object) -> np.ndarray:
    return today(values, **kwargs).astype(dtype)


def ragged(today: Today, rows: Any, dtype: DTypeLike | None = None, **kwargs: object) -> np.ndarray:
    """Rows of unequal length became an array of objects, unless a dtype was asked for."""
    if dtype is not None:
        return today(rows, dtype, **kwargs)
    message = "rows of unequal length give an array of objects; pass dtype=object to say so"
    warnings.warn(message, np.exceptions.VisibleDeprecationWarning, stacklevel=4)
    return today(rows, object, **kwargs)


def fromstring(
    today: Today, string: str | bytes, dtype: DTypeLike = float, count: int = -1, sep: str = ""
) -> np.ndarray:
    data = string.encode() if isinstance(string, str) else string
    return np.frombuffer(data, dtype, count).copy()


def cross(today: Today, a: ArrayLike, b: ArrayLike) -> np.ndarray:
    """A vector in the plane has a third component of 0. Two of them give just that component."""
    flat = [np.shape(vector)[-1] == 2 for vector in (a, b)]
    spatial = (np.insert(x, 2, 0, -1) if grow else x for x, grow in zip((a, b), flat, strict=True))
    product = today(*spatial)
    return product[..., 2] if all(flat) else product

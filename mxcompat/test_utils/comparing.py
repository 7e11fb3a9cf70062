"""Comparing arrays, within tolerances that depend on their dtypes."""

from __future__ import annotations

import json
import numbers
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

__all__ = [
    "almost_equal",
    "assert_allclose",
    "assert_almost_equal",
    "assert_almost_equal_ignore_nan",
    "assert_almost_equal_with_err",
    "assert_exception",
    "checkShapes",
    "compare_ndarray_tuple",
    "default_atols",
    "default_numeric_eps",
    "default_rtols",
    "effective_dtype",
    "get_atol",
    "get_etol",
    "get_rtol",
    "get_tolerance",
    "get_tols",
    "locationError",
    "same",
    "same_array",
    "same_symbol_structure",
]

#: A number, a number for each dtype, or None for the default of the dtype.
Tolerance = float | dict[Any, float] | None

_EXACT = ("bool", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64")
_DOUBLE = np.dtype("float64")


def _by_dtype(exact: Sequence[str] = (), **floats: float) -> dict[Any, float]:
    return {np.dtype(name): value for name, value in (floats | dict.fromkeys(exact, 0)).items()}


def default_rtols() -> dict[Any, float]:
    """The relative tolerance of each dtype."""
    return _by_dtype(_EXACT, float16=1e-2, float32=1e-4, float64=1e-5)


def default_atols() -> dict[Any, float]:
    """The absolute tolerance of each dtype."""
    return _by_dtype(_EXACT, float16=1e-1, float32=1e-3, float64=1e-20)


def default_numeric_eps() -> dict[Any, float]:
    """The finite-difference step of each dtype: a power of two, which adds without rounding."""
    return _by_dtype(float16=2.0**-6, float32=2.0**-9, float64=2.0**-14)


def effective_dtype(dat: Any) -> np.dtype:
    """The dtype whose precision `dat` has: float32 on a GPU with TF32 is as coarse as float16."""
    dtype, ctx = np.dtype(dat.dtype), getattr(dat, "ctx", None)
    if dtype == np.float32 and ctx is not None and ctx.device_type == "gpu":
        import torch

        if torch.cuda.is_available() and torch.cuda.get_device_capability(ctx.device_id)[0] >= 8:
            return np.dtype("float16")
    return dtype


def get_tolerance(dat: Any, tol: Tolerance, default_tol: dict[Any, float]) -> Any:
    """`tol` if it is a number; otherwise its entry, or the default, for the dtype of `dat`."""
    if tol is not None and not isinstance(tol, dict):
        return tol
    return (default_tol | (tol or {}))[effective_dtype(dat)]


def get_tols(x: Any, y: Any, rtol: Tolerance, atol: Tolerance) -> tuple[float, float]:
    """The relative and absolute tolerances of the coarser of two arrays."""
    both = [np.array(item) if isinstance(item, numbers.Number) else item for item in (x, y)]
    return (
        max(get_tolerance(item, rtol, default_rtols()) for item in both),
        max(get_tolerance(item, atol, default_atols()) for item in both),
    )


def get_atol(atol: float | None = None, dtype: Any = _DOUBLE) -> float:
    """`atol`, or the default of `dtype`."""
    return atol if atol is not None else default_atols()[np.dtype(dtype)]


def get_rtol(rtol: float | None = None, dtype: Any = _DOUBLE) -> float:
    """`rtol`, or the default of `dtype`."""
    return rtol if rtol is not None else default_rtols()[np.dtype(dtype)]


def get_etol(etol: float | None = None) -> float:
    """The share of elements that may differ; none by default."""
    return etol or 0


def as_numpy(value: Any) -> np.ndarray:
    """An NDArray, or anything else array-like, as a NumPy array."""
    return value.asnumpy() if hasattr(value, "asnumpy") else np.asarray(value)


def same(a: Any, b: Any) -> bool:
    """Whether the shapes and all elements are equal."""
    return np.array_equal(as_numpy(a), as_numpy(b))


def same_array(array1: Any, array2: Any) -> bool:
    """Whether two NDArrays are the same memory, found by changing one and restoring it."""
    agreed = []
    for step in (1, -1):
        array1[:] = array1 + 1 if step > 0 else array1 - 1
        agreed.append(same(array1, array2))
    return all(agreed)


def same_symbol_structure(sym1: Any, sym2: Any) -> bool:
    """Whether two graphs apply the same operators in the same order, as far as both go."""
    first, second = (json.loads(sym.tojson())["nodes"] for sym in (sym1, sym2))
    return all(a["op"] == b["op"] for a, b in zip(first, second, strict=False))


def checkShapes(a: Any, b: Any) -> None:
    """Assert that the shapes are equal."""
    if a.shape != b.shape:
        raise AssertionError(f"the shapes {a.shape} and {b.shape} differ")


def almost_equal(
    a: Any,
    b: Any,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
    use_broadcast: bool = True,
) -> bool:
    """Whether `|a - b| <= atol + rtol * |b|` everywhere."""
    if not use_broadcast:
        checkShapes(a, b)
    return np.allclose(as_numpy(a), as_numpy(b), get_rtol(rtol), get_atol(atol), equal_nan)


def locationError(a: Any, b: Any, index: Any, names: Sequence[str], maxError: bool = False) -> str:
    """A line that shows both values at `index`."""
    kind = "worst difference" if maxError else "difference"
    return f"{kind} at {index}: {names[0]}={a[index]:.8g}, {names[1]}={b[index]:.8g}"


def assert_almost_equal_with_err(
    a: Any,
    b: Any,
    rtol: Tolerance = None,
    atol: Tolerance = None,
    etol: float | None = None,
    names: Sequence[str] = ("a", "b"),
    equal_nan: bool = False,
    mismatches: Sequence[int] = (10, 10),
) -> None:
    """Assert that at most the share `etol` of elements differ; list the worst `mismatches[0]`."""
    a, b = (item if hasattr(item, "dtype") else np.asarray(item) for item in (a, b))
    relative, absolute = get_tols(a, b, rtol, atol)
    a, b = np.broadcast_arrays(as_numpy(a), as_numpy(b))
    if a.dtype == b.dtype == np.bool_:
        relative = absolute = 0
    wrong = ~np.isclose(a, b, relative, absolute, equal_nan)
    count = np.count_nonzero(wrong)
    if count <= get_etol(etol) * a.size:
        return
    a, b = a.astype(np.float64), b.astype(np.float64)
    with np.errstate(all="ignore"):
        excess = np.abs(a - b) / (absolute + relative * np.abs(b) + 1e-20)
    excess = np.where(wrong, np.nan_to_num(excess, nan=np.inf), -1)
    lines = [
        f"{count} of {a.size} elements differ, by up to {excess.max():.4g} times the tolerance "
        f"(rtol={relative:g}, atol={absolute:g})"
    ]
    for rank, flat in enumerate(np.argsort(-excess, axis=None)[: min(count, mismatches[0])]):
        index = tuple(map(int, np.unravel_index(flat, a.shape)))
        lines.append(locationError(a, b, index, names, maxError=rank == 0))
    raise AssertionError("\n  ".join(lines))


def assert_almost_equal(
    a: Any,
    b: Any,
    rtol: Tolerance = None,
    atol: Tolerance = None,
    names: Sequence[str] = ("a", "b"),
    equal_nan: bool = False,
    use_broadcast: bool = True,
    mismatches: Sequence[int] = (10, 10),
) -> None:
    """Assert `|a - b| <= atol + rtol * |b|` everywhere, for NumPy arrays and NDArrays alike."""
    if not use_broadcast:
        checkShapes(a, b)
    assert_almost_equal_with_err(a, b, rtol, atol, 0, names, equal_nan, mismatches)


def assert_allclose(
    a: Any, b: Any, rtol: float = 1e-07, atol: float = 0, equal_nan: bool = True
) -> None:
    """`assert_almost_equal` with NumPy's defaults."""
    assert_almost_equal(a, b, rtol, atol, equal_nan=equal_nan)


def assert_almost_equal_ignore_nan(
    a: Any,
    b: Any,
    rtol: Tolerance = None,
    atol: Tolerance = None,
    names: Sequence[str] = ("a", "b"),
) -> None:
    """`assert_almost_equal` over the places where neither array is NaN."""
    a, b = as_numpy(a), as_numpy(b)
    skipped = np.isnan(a) | np.isnan(b)
    a, b = (np.where(skipped, item.dtype.type(0), item) for item in (a, b))
    assert_almost_equal(a, b, rtol, atol, names)


def compare_ndarray_tuple(t1: Any, t2: Any, rtol: Tolerance = None, atol: Tolerance = None) -> None:
    """`assert_almost_equal` through nested tuples, in which None matches anything."""
    if isinstance(t1, tuple) and t2 is not None:
        for pair in zip(t1, t2, strict=False):
            compare_ndarray_tuple(*pair, rtol, atol)
    elif t1 is not None and t2 is not None:
        assert_almost_equal(t1, t2, rtol, atol)


def assert_exception(f: Callable[..., Any], exception_type: Any, *args: Any, **kwargs: Any) -> None:
    """Assert that `f(*args, **kwargs)` raises `exception_type`."""
    try:
        f(*args, **kwargs)
    except exception_type:
        return
    raise AssertionError(f"{f} did not raise {exception_type}")

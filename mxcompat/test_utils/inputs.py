"""Inputs for tests, and NumPy references. Random values come from NumPy's global stream."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import ndarray as nd
from .._core.errors import require
from ..context import Context, current_context

__all__ = [
    "assign_each",
    "assign_each2",
    "collapse_sum_like",
    "create_2d_tensor",
    "create_sparse_array",
    "create_sparse_array_zd",
    "create_vector",
    "get_identity_mat",
    "get_identity_mat_batch",
    "new_matrix_with_real_eigvals_2d",
    "new_matrix_with_real_eigvals_nd",
    "new_orthonormal_matrix_2d",
    "new_sym_matrix_with_real_eigvals_2d",
    "new_sym_matrix_with_real_eigvals_nd",
    "np_reduce",
    "rand_coord_2d",
    "rand_ndarray",
    "rand_shape_2d",
    "rand_shape_3d",
    "rand_shape_nd",
    "rand_sparse_ndarray",
    "random_arrays",
    "random_sample",
    "random_uniform_arrays",
    "shuffle_csr_column_indices",
]

Shape = Sequence[int]
Modifier = Callable[..., Any] | None


def random_arrays(*shapes: Shape) -> Any:
    """A standard normal float32 NumPy array for each shape; a list unless there is just one."""
    drawn = [np.asarray(np.random.randn(*shape), np.float32) for shape in shapes]
    return drawn[0] if len(drawn) == 1 else drawn


def random_uniform_arrays(
    *shapes: Shape, low: float = 0.0, high: float = 1.0, dtype: Any = np.float32
) -> list[np.ndarray]:
    """A uniform NumPy array for each shape."""
    return [np.asarray(np.random.uniform(low, high, shape), dtype) for shape in shapes]


def random_sample(population: Sequence[Any], k: int) -> list[Any]:
    """`k` items of `population`, without repeats."""
    assert 0 <= k <= len(population), f"cannot draw {k} of {len(population)} items"
    return [population[i] for i in np.random.permutation(len(population))[:k]]


def _sizes(limits: Shape, allow_zero: bool) -> tuple[int, ...]:
    return tuple(np.random.randint(int(not allow_zero), limit + 1) for limit in limits)


def rand_shape_2d(dim0: int = 10, dim1: int = 10, allow_zero_size: bool = False) -> Shape:
    """A shape of at most `(dim0, dim1)`."""
    return _sizes((dim0, dim1), allow_zero_size)


def rand_shape_3d(
    dim0: int = 10, dim1: int = 10, dim2: int = 10, allow_zero_size: bool = False
) -> Shape:
    """A shape of at most `(dim0, dim1, dim2)`."""
    return _sizes((dim0, dim1, dim2), allow_zero_size)


def rand_shape_nd(num_dim: int, dim: int = 10, allow_zero_size: bool = False) -> Shape:
    """A shape of `num_dim` sizes, each at most `dim`."""
    return _sizes([dim] * num_dim, allow_zero_size)


def rand_coord_2d(x_low: int, x_high: int, y_low: int, y_high: int) -> tuple[Any, Any]:
    """A point of integers, short of the upper bounds."""
    x, y = (np.random.randint(*ends, dtype=np.int64) for ends in ((x_low, x_high), (y_low, y_high)))
    return x, y


def _map(function: Modifier, *arrays: Any) -> np.ndarray:
    if function is None:
        return np.array(arrays[0])
    results = [function(*items) for items in zip(*map(np.ravel, arrays), strict=True)]
    return np.array(results, np.float64).reshape(arrays[0].shape)


def assign_each(the_input: np.ndarray, function: Modifier) -> np.ndarray:
    """`function` of each element, in float64; a copy if it is None."""
    return _map(function, the_input)


def assign_each2(input1: np.ndarray, input2: np.ndarray, function: Modifier) -> np.ndarray:
    """`function` of each pair of elements, in float64; a copy of `input1` if it is None."""
    return _map(function, input1, input2)


def np_reduce(
    dat: np.ndarray, axis: Any, keepdims: bool, numpy_reduce_func: Callable[..., Any]
) -> Any:
    """Reduce over an axis, several, or all (None), one at a time."""
    axes = range(dat.ndim) if axis is None else np.atleast_1d(axis).tolist()
    result, kept = dat, list(dat.shape)
    for each in sorted(axes, reverse=True):
        result, kept[each] = numpy_reduce_func(result, axis=each), 1
    return result.reshape(kept) if keepdims else result


def collapse_sum_like(a: np.ndarray, shape: Shape) -> np.ndarray:
    """Undo broadcasting from `shape`, by summing."""
    if 0 in (*shape, a.size):
        return np.zeros(shape, a.dtype)
    assert np.broadcast_shapes(tuple(shape), a.shape) == a.shape, f"{shape} is not in {a.shape}"
    padded = [1] * (a.ndim - len(shape)) + list(shape)
    return a.sum(tuple(axis for axis, size in enumerate(padded) if size == 1)).reshape(shape)


def create_vector(size: int, dtype: Any = np.int64) -> Any:
    """The NDArray 0, 1, ..., size - 1."""
    return nd.arange(size, dtype=dtype)


def create_2d_tensor(rows: int, columns: int, dtype: Any = np.int64) -> Any:
    """An NDArray whose every element is its row number."""
    return create_vector(rows, dtype).reshape(rows, 1).broadcast_to((rows, columns))


def get_identity_mat(size: int) -> Any:
    """An identity matrix, as an NDArray."""
    return nd.array(np.eye(size))


def get_identity_mat_batch(size: int) -> Any:
    """A batch of two identity matrices."""
    return nd.array([np.eye(size)] * 2)


def shuffle_csr_column_indices(csr: Any) -> None:
    """Shuffle the columns within each row of a SciPy CSR matrix, in place."""
    for start, stop in itertools.pairwise(csr.indptr):
        np.random.shuffle(csr.indices[start:stop])


def _uniform_csr(shape: Shape, density: float, dtype: Any, fill: Any, shuffle: bool) -> Any:
    # SciPy has no float16 matrices.
    drawn_as = np.float32 if np.dtype(dtype) == np.float16 else dtype
    matrix = require("scipy.sparse", "scipy").rand(*shape, density, format="csr", dtype=drawn_as)
    if fill is not None:
        matrix.data[:] = fill
    if shuffle:
        shuffle_csr_column_indices(matrix)
    parts = matrix.data, matrix.indices, matrix.indptr
    return nd.sparse.csr_matrix(parts, shape=tuple(shape), dtype=dtype)


def _powerlaw_csr(shape: Shape, density: float, dtype: Any) -> Any:
    """Every row has a first element, and each holds twice those of the last while any are left."""
    rows, columns = shape
    left = int(rows * columns * density) - rows
    if left < rows:
        raise ValueError(f"a power law needs two values a row; raise density={density}")
    dense = np.zeros(shape, dtype)
    for row in range(rows):
        more = min(2 ** min(row + 1, 62) - 1, columns - 1, left)
        dense[row, : more + 1] = np.random.uniform(1.001, 3, more + 1)
        left -= more
    if left:
        raise ValueError(f"a power law over {shape} cannot reach density={density}")
    return nd.array(dense, dtype=dtype).tostype("csr")


def rand_sparse_ndarray(
    shape: Shape,
    stype: str,
    density: float | None = None,
    dtype: Any = None,
    distribution: str | None = None,
    data_init: float | None = None,
    rsp_indices: Any = None,
    modifier_func: Modifier = None,
    shuffle_csr_indices: bool = False,
    ctx: Context | None = None,
) -> tuple[Any, tuple[Any, ...]]:
    """A random sparse array, and its parts: (values, rows), or (indptr, indices, data) for CSR.

    `data_init` replaces every stored value. `rsp_indices` and `modifier_func` are for row_sparse;
    the "powerlaw" distribution and `shuffle_csr_indices` are for CSR.
    """
    ctx, dtype = ctx or current_context(), np.float32 if dtype is None else dtype
    if density is None:
        density = np.random.rand()
    kind = stype, distribution or "uniform"
    known = ("row_sparse", "uniform"), ("csr", "uniform"), ("csr", "powerlaw")
    assert kind in known, f"the storage type and distribution {kind} are not among {known}"
    if stype == "csr":
        assert len(shape) == 2, f"a CSR array has two axes, not the shape {shape}"
        if not 0 <= density <= 1 or min(shape) <= 0:
            raise ValueError(f"cannot fill the shape {shape} to a density of {density}")
        if distribution == "powerlaw":
            csr = _powerlaw_csr(shape, density, dtype)
        else:
            csr = _uniform_csr(shape, density, dtype, data_init, shuffle_csr_indices)
        csr = csr.as_in_context(ctx)
        return csr, (csr.indptr, csr.indices, csr.data)
    rows = rsp_indices
    if rows is None:
        rows = np.flatnonzero(np.random.rand(shape[0]) < density)
    assert len(rows) <= shape[0], f"{len(rows)} rows do not fit in the shape {shape}"
    if len(rows) == 0:
        return nd.zeros(shape, ctx, dtype, stype), (np.array([], dtype), np.array([]))
    values = np.random.rand(len(rows), *shape[1:]).astype(dtype)
    if data_init is not None:
        values[:] = data_init
    values = _map(modifier_func, values)
    parts = values, rows
    return nd.sparse.row_sparse_array(parts, shape=shape, ctx=ctx, dtype=dtype), parts


def rand_ndarray(
    shape: Shape,
    stype: str = "default",
    density: float | None = None,
    dtype: Any = None,
    modifier_func: Modifier = None,
    shuffle_csr_indices: bool = False,
    distribution: str | None = None,
    ctx: Context | None = None,
) -> Any:
    """A random NDArray of any storage type; a dense one is standard normal."""
    if stype == "default":
        return nd.array(random_arrays(shape), ctx, dtype)
    options = None, None, modifier_func, shuffle_csr_indices, ctx
    return rand_sparse_ndarray(shape, stype, density, dtype, distribution, *options)[0]


def create_sparse_array(
    shape: Shape,
    stype: str,
    data_init: float | None = None,
    rsp_indices: Any = None,
    dtype: Any = None,
    modifier_func: Modifier = None,
    density: float = 0.5,
    shuffle_csr_indices: bool = False,
) -> Any:
    """The array of `rand_sparse_ndarray`, with `rsp_indices` in any order."""
    rows = None if rsp_indices is None else np.sort(rsp_indices)
    options = data_init, rows, modifier_func, shuffle_csr_indices
    return rand_sparse_ndarray(shape, stype, density, dtype, None, *options)[0]


def create_sparse_array_zd(
    shape: Shape,
    stype: str,
    density: float,
    data_init: float | None = None,
    rsp_indices: Any = None,
    dtype: Any = None,
    modifier_func: Modifier = None,
    shuffle_csr_indices: bool = False,
) -> Any:
    """Like `create_sparse_array`, but a row_sparse array holds only the rows `rsp_indices`."""
    density = 0.0 if stype == "row_sparse" else density
    options = data_init, rsp_indices, dtype, modifier_func, density, shuffle_csr_indices
    return create_sparse_array(shape, stype, *options)


def new_orthonormal_matrix_2d(n: int) -> np.ndarray:
    """A random orthonormal matrix."""
    seed = np.random.randn(n, n)
    return np.linalg.qr(seed.T @ seed)[0]


def new_sym_matrix_with_real_eigvals_2d(n: int) -> np.ndarray:
    """A random symmetric matrix with eigenvalues between -10 and 10."""
    basis = new_orthonormal_matrix_2d(n)
    return basis.T * np.random.uniform(-10, 10, n) @ basis


def new_matrix_with_real_eigvals_2d(n: int) -> np.ndarray:
    """A random matrix with real eigenvalues between -10 and 10, and well-conditioned vectors."""
    scales = np.random.uniform(0.4, 1, n) * np.random.choice([-1, 1], n)
    basis = new_orthonormal_matrix_2d(n) * scales
    return np.linalg.inv(basis) * np.random.uniform(-10, 10, n) @ basis


def _batch(make: Callable[[int], np.ndarray], shape: Shape) -> np.ndarray:
    return np.reshape([make(shape[-1]) for _ in range(math.prod(shape[:-2]))], shape)


def new_matrix_with_real_eigvals_nd(shape: Shape) -> np.ndarray:
    """A batch of `new_matrix_with_real_eigvals_2d`."""
    return _batch(new_matrix_with_real_eigvals_2d, shape)


def new_sym_matrix_with_real_eigvals_nd(shape: Shape) -> np.ndarray:
    """A batch of `new_sym_matrix_with_real_eigvals_2d`."""
    return _batch(new_sym_matrix_with_real_eigvals_2d, shape)

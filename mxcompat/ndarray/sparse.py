"""Sparse arrays, and the operators that know their storage."""

from typing import TYPE_CHECKING

from .._array.functions import array_function
from .._array.sparse.arrays import (
    BaseSparseNDArray,
    CSRNDArray,
    RowSparseNDArray,
    add,
    divide,
    multiply,
    subtract,
)
from .._array.sparse.creation import array, csr_matrix, empty, row_sparse_array, zeros
from .._array.sparse.creation import from_handle as _ndarray_cls
from .._core.public_paths import rebuilder
from .._ops.framework.namespaces import expose

if TYPE_CHECKING:
    from ._stubs.sparse import *  # noqa: F403

__all__ = [
    "BaseSparseNDArray",
    "CSRNDArray",
    "RowSparseNDArray",
    "_ndarray_cls",
    "add",
    "array",
    "csr_matrix",
    "divide",
    "empty",
    "multiply",
    "row_sparse_array",
    "subtract",
    "zeros",
]

_rebuild = rebuilder(__name__)

expose(globals(), "sparse", array_function)

"""The sparse array classes."""

from ..ndarray import NDArray


class BaseSparseNDArray(NDArray):
    """An array that stores only some of its elements."""


class CSRNDArray(BaseSparseNDArray):
    """A matrix in compressed sparse row storage."""


class RowSparseNDArray(BaseSparseNDArray):
    """An array that stores only some of its rows."""

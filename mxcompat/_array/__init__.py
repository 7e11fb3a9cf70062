"""NDArray and what it needs: invoking operators, indexing, the tape and file records."""

from .._ops.sparse.layout import CSR, ROWS
from .base import SPARSE_CLASSES, NDArrayBase
from .ndarray import NDArray
from .numpy.array import ndarray as NumpyArray
from .sparse.arrays import CSRNDArray, RowSparseNDArray

# The classes are written with the dispatcher, which makes instances of them. That loop is closed
# here, so that every class is known as soon as any module of this package is imported.
NDArrayBase._dense_class, NDArrayBase._numpy_class = NDArray, NumpyArray
SPARSE_CLASSES.update({CSR: CSRNDArray, ROWS: RowSparseNDArray})

"""Sparse arrays, and the operators that know their storage."""

from .._array.functions import array_function
from .._array.sparse import BaseSparseNDArray, CSRNDArray, RowSparseNDArray
from .._ops.framework.namespaces import expose

__all__ = ["BaseSparseNDArray", "CSRNDArray", "RowSparseNDArray"]

expose(globals(), "sparse", array_function)

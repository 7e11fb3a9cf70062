"""Sparse arrays, and the operators that treat their storage specially."""

from . import updates as updates
from .arrays import BaseSparseNDArray, CSRNDArray, RowSparseNDArray

__all__ = ["BaseSparseNDArray", "CSRNDArray", "RowSparseNDArray"]

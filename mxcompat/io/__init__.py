"""`mx.io`: iterators over batches of data."""

from . import io, utils
from ._base import MXDataIter
from ._images import (
    ImageDetRecordIter,
    ImageRecordInt8Iter,
    ImageRecordIter,
    ImageRecordIter_v1,
    ImageRecordUInt8Iter,
    ImageRecordUInt8Iter_v1,
)
from ._mnist import MNISTIter
from ._tables import CSVIter, LibSVMIter
from .io import DataBatch, DataDesc, DataIter, NDArrayIter, PrefetchingIter, ResizeIter

__all__ = [
    "CSVIter", "DataBatch", "DataDesc", "DataIter", "ImageDetRecordIter", "ImageRecordInt8Iter",
    "ImageRecordIter", "ImageRecordIter_v1", "ImageRecordUInt8Iter", "ImageRecordUInt8Iter_v1",
    "LibSVMIter", "MNISTIter", "MXDataIter", "NDArrayIter", "PrefetchingIter", "ResizeIter", "io",
    "utils",
]  # fmt: skip

# MXNet has all of these in `mx.io.io` too, which cannot import those that build on it.
vars(io).update({name: globals()[name] for name in __all__ if name[0].isupper()})

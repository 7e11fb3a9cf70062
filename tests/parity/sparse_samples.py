"""Small sparse arrays for scenarios, and a view of an array that shows what it stores."""

import mxnet as mx
import numpy as np

STYPES = ("default", "row_sparse", "csr")
_VALUES = (
    [[0, 0.5, -0.75], [0, 0, 0], [0.25, 0, 0], [0, 0, 0]],
    [[0, 0, 0], [0, 0, 0], [0.5, 2, 0], [-1, 0, 0]],
    [[1, 2, 3], [4, 5, 6], [-1, -2, -3], [0.5, 0.5, 0.5]],
)


def sample(stype, which=0, dtype="float32"):
    """A 4x3 array. Samples 0 and 1 overlap in part, and sample 2 has no zeros."""
    return mx.nd.array(np.array(_VALUES[which]), dtype=dtype).tostype(stype)


def parts(array):
    """The storage type, shape and stored parts of an array, as one line of text."""
    names = {"default": (), "row_sparse": ("indices",), "csr": ("indptr", "indices")}[array.stype]
    values = (array.data if names else array).asnumpy()
    listed = [getattr(array, name).asnumpy().tolist() for name in names]
    return [
        f"{array.stype} {values.dtype} {array.shape} {listed}",
        values.ravel().astype("float64").round(6).tolist(),
    ]

"""The iterators that wrap others."""

import mxnet as mx
import numpy as np
import pytest


def test_a_failure_while_prefetching_reaches_the_caller():
    class Broken(mx.io.NDArrayIter):
        def next(self):
            raise OSError("unreadable")

    with pytest.raises(OSError, match="unreadable"):
        mx.io.PrefetchingIter(Broken(np.ones(2))).next()

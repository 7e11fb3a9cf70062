"""Stores within one process."""

import mxnet as mx
import pytest

nd = mx.nd


def test_compression_carries_the_remainder_over():
    store, out, seen = mx.kv.create("device"), nd.zeros(2), []
    store.set_gradient_compression({"type": "2bit", "threshold": 1})
    store.init(0, out)
    for _ in range(3):
        store.pushpull(0, nd.array([0.4, -5]), out)
        seen.append(out.asnumpy().tolist())
    assert seen == [[0, -1], [0, -1], [1, -1]]


def test_distributed_stores_are_refused_by_name():
    with pytest.raises(mx.MXNetError, match="dist_sync"):
        mx.kv.create("dist_sync")

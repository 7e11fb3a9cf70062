"""`mx.engine`."""

import mxnet as mx


def test_the_bulk_size_is_restored():
    before = mx.engine.set_bulk_size(3)
    with mx.engine.bulk(8):
        assert mx.engine.set_bulk_size(9) == 8
    assert mx.engine.set_bulk_size(before) == 3

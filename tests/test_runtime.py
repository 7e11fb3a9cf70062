"""`mx.runtime`."""

import mxnet as mx
import pytest


def test_features():
    assert not mx.runtime.Features().is_enabled("tvm_op")
    with pytest.raises(RuntimeError, match="teleport"):
        mx.runtime.Features().is_enabled("teleport")

"""NDArray's methods, where our messages say more than MXNet's."""

import mxnet as mx
import pytest


@pytest.mark.parametrize("shape", [(6 / 2, 2), (0, 2 / 2)])
def test_a_size_from_true_division_is_pointed_out(shape):
    with pytest.raises(TypeError, match="divide with //"):
        mx.nd.ones(6).reshape(shape)

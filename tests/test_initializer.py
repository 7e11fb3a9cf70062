"""The random initializers."""

import math

import mxnet as mx
import pytest

nd = mx.nd


@pytest.mark.parametrize(
    ("initializer", "deviation"),
    [
        (mx.init.Normal(0.3), 0.3),
        (mx.init.Uniform(0.3), 0.3 / math.sqrt(3)),
        (mx.init.Xavier("gaussian", "out", 2), math.sqrt(2 / 160)),
        (mx.init.MSRAPrelu("in", 1), math.sqrt(1 / 120)),
        (mx.init.Orthogonal(2, "normal"), 2 / math.sqrt(120)),
    ],
)
def test_random_initializers_have_their_spread(initializer, deviation):
    mx.random.seed(0)
    initializer(mx.init.InitDesc("weight"), weight := nd.zeros((40, 30, 2, 2)))
    assert weight.asnumpy().std() == pytest.approx(deviation, rel=0.05)

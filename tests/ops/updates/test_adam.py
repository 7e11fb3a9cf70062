"""What the parity scenarios cannot show of the Adam family."""

import mxnet as mx
from numpy.testing import assert_allclose

nd = mx.nd


def test_adamw_leaves_the_gradient_alone():
    weight, grad, mean, var = nd.ones(2), nd.array([1, 2]), nd.zeros(2), nd.zeros(2)
    nd._internal._adamw_update(weight, grad, mean, var, nd.array([0.5]), lr=1, eta=1, out=weight)
    assert grad.asnumpy().tolist() == [1, 2]
    assert_allclose(mean.asnumpy(), [0.05, 0.1], rtol=1e-6)

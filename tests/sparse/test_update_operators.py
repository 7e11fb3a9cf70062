"""Update operators, where MXNet's own answer is a fault."""

import mxnet as mx
from numpy.testing import assert_allclose

nd = mx.nd


def test_lamb_moves_the_master_weight():
    weight, master, one = nd.ones(2, dtype="float16"), nd.ones(2), nd.ones(1)
    for _ in range(2):
        nd.mp_lamb_update_phase2(weight, nd.array([1, 2]), one, one, master, lr=0.125, out=weight)
    assert master.asnumpy().tolist() == weight.asnumpy().tolist() == [0.75, 0.5]


def test_adamw_leaves_the_gradient_alone():
    weight, grad, mean, var = nd.ones(2), nd.array([1, 2]), nd.zeros(2), nd.zeros(2)
    nd._internal._adamw_update(weight, grad, mean, var, nd.array([0.5]), lr=1, eta=1, out=weight)
    assert grad.asnumpy().tolist() == [1, 2]
    assert_allclose(mean.asnumpy(), [0.05, 0.1], rtol=1e-6)

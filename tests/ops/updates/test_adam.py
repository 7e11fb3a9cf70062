"""What the parity scenarios cannot show of the update operators."""

import mxnet as mx
import pytest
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


@pytest.mark.parametrize("stype", ["default", "row_sparse"])
@pytest.mark.parametrize(("name", "states"), [("sgd_mom_update", 1), ("adam_update", 2)])
def test_a_graph_sees_the_updated_weight(name, states, stype):
    data, weight = nd.ones((1, 2, 1, 1)), nd.ones((2, 2, 1, 1))
    layer = {"kernel": (1, 1), "num_filter": 2, "no_bias": True}
    graph = nd.CachedOp(mx.sym.Convolution(mx.sym.var("data"), **layer))
    arrays = [weight.tostype(stype), *(nd.ones_like(weight) for _ in range(states))]
    params = {"momentum": 0.5} if states == 1 else {}
    for _ in range(3):
        expected = nd.Convolution(data, weight, **layer).asnumpy()
        for _ in range(3):
            assert_allclose(graph(data, weight).asnumpy(), expected, rtol=1e-6)
        getattr(nd, name)(weight, *arrays, lr=0.1, out=weight, **params)

"""What all update operators share."""

import mxnet as mx
import pytest
from numpy.testing import assert_allclose

nd = mx.nd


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

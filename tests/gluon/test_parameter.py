"""Initializers that choose by name, and copies of parameters."""

import copy

import mxnet as mx
import pytest
from mxnet.gluon import nn


def values(net):
    return {name: p.data().asnumpy().ravel().tolist() for name, p in net.collect_params().items()}


@pytest.mark.parametrize("hybrid", [False, True])
def test_load_fills_what_it_has_and_leaves_the_rest_to_its_default(hybrid):
    net = nn.HybridSequential()
    net.add(nn.Dense(1, prefix="a_"), nn.Dense(1, prefix="b_"))
    saved = {"arg:a_weight": mx.nd.array([[2, 3]]), "a_bias": mx.nd.array([4])}
    net.initialize(mx.init.Load(saved, mx.init.One()), verbose=True)
    net.hybridize(hybrid)
    net(mx.nd.ones((1, 2)))
    assert values(net) == {"a_weight": [2, 3], "a_bias": [4], "b_weight": [1], "b_bias": [0]}


def test_load_names_what_it_lacks():
    with pytest.raises(ValueError, match="a_weight is not among the loaded arrays"):
        nn.Dense(1, in_units=1, prefix="a_").initialize(mx.init.Load({}))


def test_mixed_chooses_by_pattern():
    net = nn.Sequential()
    net.add(nn.Dense(1, in_units=1, prefix="a_"), nn.Dense(1, in_units=1, prefix="b_"))
    net.initialize(mx.init.Mixed(["a", ".*"], [mx.init.Constant(2), mx.init.One()]), verbose=True)
    assert values(net) == {"a_weight": [2], "a_bias": [0], "b_weight": [1], "b_bias": [0]}


def test_a_shallow_copy_leaves_the_original_its_gradient():
    weight = mx.gluon.Parameter("weight", shape=(1,))
    weight.initialize()
    twin = copy.copy(weight)
    with mx.autograd.record():
        y = weight.data() * 3
    y.backward()
    assert weight.grad().asscalar() == twin.grad().asscalar() == 3

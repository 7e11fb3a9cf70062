"""Layer-wise updates, where MXNet is wrong."""

import mxnet as mx

nd = mx.nd


def test_lamb_moves_the_master_weight():
    weight, master, one = nd.ones(2, dtype="float16"), nd.ones(2), nd.ones(1)
    for _ in range(2):
        nd.mp_lamb_update_phase2(weight, nd.array([1, 2]), one, one, master, lr=0.125, out=weight)
    assert master.asnumpy().tolist() == weight.asnumpy().tolist() == [0.75, 0.5]

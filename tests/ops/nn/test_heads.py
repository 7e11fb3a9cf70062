"""Loss heads, where MXNet is wrong."""

import mxnet as mx

from support.arrays import assert_close, draw, gradient


def test_softmax_output_applies_the_head_gradient_when_asked():
    data, label, head = draw(2, 3), mx.nd.array([2, 0]), draw(2, 3, seed=1)
    plain = gradient(lambda x: mx.nd.SoftmaxOutput(x, label), data, head)
    weighted = gradient(lambda x: mx.nd.SoftmaxOutput(x, label, out_grad=True), data, head)
    assert_close(weighted, plain * head)

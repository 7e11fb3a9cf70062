"""A small bound Module."""

import mxnet as mx
import numpy as np


def linear(rows=4):
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2, name="fc")
    data = mx.io.NDArrayIter(np.random.RandomState(0).randn(rows, 3), np.arange(rows) % 2, 4)
    module = mx.mod.Module(mx.sym.SoftmaxOutput(net, name="softmax"))
    module.bind(data.provide_data, data.provide_label)
    return module, data

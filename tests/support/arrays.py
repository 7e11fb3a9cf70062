"""Making and comparing arrays."""

import mxnet as mx
import numpy as np
from numpy.testing import assert_allclose


def draw(*shape, seed=0):
    return mx.nd.array(np.random.RandomState(seed).uniform(-1, 1, shape))


def assert_close(got, want):
    assert_allclose(got.asnumpy(), want.asnumpy(), rtol=1e-4, atol=1e-5)


def gradient(function, data, head=None):
    data = data.copy()
    data.attach_grad()
    with mx.autograd.record():
        output = function(data)
    output.backward(head)
    return data.grad


def same(got, want):
    np.testing.assert_allclose(got.asnumpy(), want.asnumpy(), rtol=1e-5, atol=1e-6)


def random(*shape):
    return np.random.RandomState(len(shape)).uniform(0, 1, shape).astype("float32")

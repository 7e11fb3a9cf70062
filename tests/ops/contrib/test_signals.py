"""Operators that MXNet runs only on a GPU, against plain formulas."""

import mxnet as mx
import numpy as np
from numpy.testing import assert_allclose

from support.arrays import random

contrib = mx.nd.contrib


def value_and_gradient(function, data, head):
    array = mx.nd.array(data)
    array.attach_grad()
    with mx.autograd.record():
        result = function(array)
    result.backward(mx.nd.array(head))
    return result.asnumpy(), array.grad.asnumpy()


def test_fft_and_ifft_are_each_other_s_gradient():
    real, pairs = random(2, 5), random(2, 10)
    spectrum = np.fft.fft(real).astype("complex64").view("float32")
    inverse = 5 * np.fft.ifft(pairs.view("complex64")).real
    for found, wanted in (
        (value_and_gradient(contrib.fft, real, pairs), (spectrum, inverse)),
        (value_and_gradient(contrib.ifft, pairs, real), (inverse, spectrum)),
    ):
        assert_allclose(np.hstack(found), np.hstack(wanted), atol=1e-5)


def test_count_sketch_is_a_signed_projection():
    buckets, signs, data, head = [2, 0, 2, 1], [1, -1, -1, 1], random(2, 4), random(2, 5)
    matrix = np.eye(5)[buckets] * np.array(signs)[:, None]
    h, s = mx.nd.array([buckets]), mx.nd.array([signs])
    value, gradient = value_and_gradient(lambda x: contrib.count_sketch(x, h, s, 5), data, head)
    assert_allclose(value, data @ matrix, atol=1e-6)
    assert_allclose(gradient, head @ matrix.T, atol=1e-6)

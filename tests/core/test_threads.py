"""Threads and processes give the results that they give alone."""

import functools
import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import mxnet as mx
import numpy as np
import pytest
import torch


def test_recording_and_inference_at_once():
    net = mx.gluon.nn.HybridSequential()
    net.add(mx.gluon.nn.Conv2D(2, 3), mx.gluon.nn.BatchNorm(), mx.gluon.nn.Dense(1))
    net.initialize(mx.init.Xavier())
    net.hybridize()
    net(mx.nd.ones((1, 1, 4, 4)))

    def work(number):
        x = mx.nd.full((1 + number % 3, 1, 4, 4), number)
        if number % 2:
            return net(x).asnumpy()
        x.attach_grad()
        with mx.autograd.record():
            y = mx.nd.sin(x) * number
        y.backward()
        return x.grad.asnumpy()

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(work, range(200)))
    for number, result in enumerate(together):
        np.testing.assert_allclose(result, work(number), rtol=1e-5)


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers_after_the_parent_has_computed(start, request):
    request.addfinalizer(functools.partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(2)
    x = mx.nd.ones((300, 300))
    wanted = mx.nd.dot(x, x).sum().asscalar()
    with multiprocessing.get_context(start).Pool(1) as pool:
        product = pool.apply_async(mx.nd.dot, (x, x)).get(120)
    assert product.sum().asscalar() == wanted

"""Threads and processes give the results that they give alone."""

import ctypes
import functools
import multiprocessing
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import mxnet as mx
import numpy as np
import pytest
import torch
from mxnet.base import _LIB, c_handle_array, c_str_array, check_call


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


def test_calling_the_c_api_at_once(request):
    request.addfinalizer(functools.partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(1e-5)
    power, byref = ctypes.c_void_p(), ctypes.byref
    check_call(_LIB.NNGetOpHandle(b"_power_scalar", byref(power)))

    def work(number):
        """A gradient, a list of names and an error: each is kept for its thread between calls."""
        x, count = mx.nd.full(2, number), ctypes.c_int()
        x.attach_grad()
        outputs, settings = ctypes.POINTER(ctypes.c_void_p)(), (["scalar"], [str(number % 3 + 1)])
        check_call(_LIB.MXAutogradSetIsRecording(1, byref(ctypes.c_int())))
        arguments = 1, c_handle_array([x]), byref(count), byref(outputs), 1
        check_call(_LIB.MXImperativeInvoke(power, *arguments, *map(c_str_array, settings)))
        check_call(_LIB.MXAutogradSetIsRecording(0, byref(ctypes.c_int())))
        graph, names = mx.sym.var(f"x{number}"), ctypes.POINTER(ctypes.c_char_p)()
        y = mx.nd.NDArray(ctypes.c_void_p(outputs[0]))
        check_call(_LIB.MXAutogradBackward(1, c_handle_array([y]), None, 0))
        check_call(_LIB.MXSymbolListArguments(graph.handle, byref(ctypes.c_uint()), byref(names)))
        time.sleep(0)
        name = names[0]
        assert _LIB.MXNDArrayWaitToRead(ctypes.c_void_p(number)) == -1
        time.sleep(0)
        return x.grad.asnumpy().tolist(), name, _LIB.MXGetLastError()

    alone = list(map(work, range(1, 200)))
    assert (alone[1][:2], b"0x2 " in alone[1][2]) == (([12, 12], b"x2"), True)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(1, 200))) == alone


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers_after_the_parent_has_computed(start, request):
    request.addfinalizer(functools.partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(2)
    x = mx.nd.ones((300, 300))
    wanted = mx.nd.dot(x, x).sum().asscalar()
    with multiprocessing.get_context(start).Pool(1) as pool:
        product = pool.apply_async(mx.nd.dot, (x, x)).get(120)
    assert product.sum().asscalar() == wanted

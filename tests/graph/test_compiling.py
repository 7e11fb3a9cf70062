"""`MXCOMPAT_COMPILE=1`."""

import functools

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat._graph import compiling

sym, nd = mx.sym, mx.nd


@pytest.fixture(autouse=True)
def untried(monkeypatch):
    monkeypatch.setattr(compiling.Compiled, "_failed", False)


def trained_once():
    net = sym.Convolution(sym.var("data"), kernel=(3, 3), num_filter=4)
    net = sym.Pooling(sym.relu(sym.BatchNorm(net, fix_gamma=False)), kernel=(2, 2))
    net = sym.SoftmaxOutput(sym.FullyConnected(net, num_hidden=3))
    executor = net.simple_bind(mx.cpu(), data=(2, 3, 6, 6))
    for seed, array in enumerate(executor.arg_arrays):
        array[:] = np.random.RandomState(seed).uniform(-0.5, 0.5, array.shape)
    executor.forward(is_train=True)
    executor.backward()
    return [x.asnumpy() for x in (*executor.outputs, *executor.grad_arrays, *executor.aux_arrays)]


def test_a_compiled_plan_gives_the_same_results(monkeypatch):
    wanted = trained_once()
    monkeypatch.setenv("MXCOMPAT_COMPILE", "1")
    # This back end traces as the default one does, but needs no C++ compiler.
    monkeypatch.setattr(torch, "compile", functools.partial(torch.compile, backend="aot_eager"))
    for got, expected in zip(trained_once(), wanted, strict=True):
        np.testing.assert_allclose(got, expected, rtol=1e-4, atol=1e-5)
    assert not compiling.Compiled._failed


def test_compilation_falls_back_with_one_warning(monkeypatch):
    def no_compiler(function, **options):
        raise OSError("no compiler")

    monkeypatch.setenv("MXCOMPAT_COMPILE", "1")
    monkeypatch.setattr(torch, "compile", no_compiler)
    with pytest.warns(UserWarning, match="no compiler") as caught:
        results = [(sym.var("x") * n).eval(x=nd.ones(1))[0].asscalar() for n in (2, 3)]
    assert (results, len(caught)) == ([2, 3], 1)

"""Early pooling and small convolutions as products give the plain values and gradients."""

import contextlib
import random

import mxnet as mx
import numpy as np
import pytest

from mxcompat._core import fast_paths
from mxcompat._core.fast_paths import CONVOLUTION_AS_PRODUCT, EARLY_POOLING

nd, sym = mx.nd, mx.sym


def results(net, data, training):
    """The outputs and, in training, every gradient."""
    shapes, _, _ = net.infer_shape(x=data.shape)
    normal = np.random.RandomState(0).normal
    arrays = [nd.array(normal(0, 0.3, shape), dtype=data.dtype) for shape in shapes]
    arrays[0][:] = data
    gradients = [nd.zeros_like(x) for x in arrays]
    executor = net.bind(mx.cpu(), arrays, gradients if training else None)
    outputs = executor.forward(is_train=training)
    if training:
        executor.backward([nd.array(normal(size=x.shape), dtype=x.dtype) for x in outputs])
    return [x.asnumpy() for x in (*outputs, *gradients)]


def assert_matches_plain(net, data, training):
    got = results(net, data, training)
    with fast_paths.disabled():
        wanted = results(net, data, training)
    for ours, plain in zip(got, wanted, strict=True):
        np.testing.assert_allclose(ours, plain, rtol=1e-4, atol=3e-5, err_msg=net.tojson())


def random_pooling(draw, x, kind, sizes):
    kernel = [draw.randint(1, min(3, size)) for size in sizes]
    return sym.Pooling(
        x,
        kernel=kernel,
        stride=[draw.randint(1, 3) for _ in "hw"],
        pad=[draw.choice([0, 0, 0, k // 2]) for k in kernel],
        pool_type=kind,
        global_pool=draw.random() < 0.1,
        pooling_convention=draw.choice(["valid", "valid", "full"]),
    )


def one_pixel(draw, x):
    options = {"num_group": draw.choice([1, 1, 1, 2]), "no_bias": draw.random() < 0.5}
    return sym.Convolution(x, kernel=(1, 1), num_filter=draw.choice([2, 16, 18]), **options)


def random_images(draw, channels):
    shape = draw.randint(1, 3), channels, draw.randint(1, 9), draw.randint(1, 9)
    return np.random.RandomState(draw.randrange(999)).normal(size=shape).astype("float32")


@contextlib.contextmanager
def taking(path):
    before = path.hits
    yield
    assert path.hits > before or not path.is_active


@pytest.mark.parametrize("training", [False, True])
def test_an_activation_before_max_pooling(training):
    draw = random.Random(0)
    with taking(EARLY_POOLING):
        for _ in range(200):
            kind = draw.choice(["relu", "sigmoid", "tanh", "softrelu"])
            layer = sym.Activation(sym.var("x"), act_type=kind)
            # Rounding makes ties, and the factor makes activations saturate.
            data = random_images(draw, draw.choice([1, 2])).round(draw.choice([0, 1]))
            data *= draw.choice([1, 1, 300])
            data.flat[draw.randrange(data.size)] = draw.choice([0, 0, np.inf, -np.inf, np.nan])
            net = random_pooling(draw, layer, "max", data.shape[2:])
            shown = sym.Group([net, layer]) if draw.random() < 0.2 else net
            assert_matches_plain(shown, data, training)


@pytest.mark.skipif(not fast_paths.FUSED_CONVOLUTION.is_active, reason="needs oneDNN")
def test_a_convolution_before_average_pooling():
    draw = random.Random(1)
    with taking(EARLY_POOLING):
        for _ in range(150):
            layer = one_pixel(draw, sym.var("x"))
            data = random_images(draw, draw.choice([2, 16]))
            net = random_pooling(draw, layer, "avg", data.shape[2:])
            if draw.random() < 0.5:
                net = sym.Convolution(net, kernel=(1, 1), stride=(2, 3), num_filter=4)
            shown = sym.Group([net, layer]) if draw.random() < 0.2 else net
            assert_matches_plain(shown, data, False)


def test_small_convolutions_in_training():
    draw = random.Random(2)
    with taking(CONVOLUTION_AS_PRODUCT):
        for _ in range(60):
            net = one_pixel(draw, sym.tanh(one_pixel(draw, sym.var("x"))))
            assert_matches_plain(net, random_images(draw, draw.choice([2, 16, 20])), True)

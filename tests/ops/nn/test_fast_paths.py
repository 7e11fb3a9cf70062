"""A CPU fast path gives what the operator's own function gives."""

import itertools
import random

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat._core.fast_paths import PACKED_LAYERS
from mxcompat._ops.framework.call import prepare
from mxcompat.migrate import to_torch


def both_ways(name, params, *tensors):
    call = prepare(name, params)
    return call.run(*tensors), call.op.function(*tensors, **vars(call.params))


def noise(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(0))


@pytest.mark.parametrize("convention", ["valid", "full"])
@pytest.mark.parametrize("layout", [torch.contiguous_format, torch.channels_last])
def test_maximum_pooling_without_a_gradient(convention, layout):
    data = noise(2, 32, 13, 14).to(memory_format=layout)
    data[0, 0, 3, 3] = torch.nan
    for kernel, stride, pad in itertools.product((1, 2, 3, 5), (1, 2, 3, 4), (0, 1, 2)):
        params = {"kernel": (kernel, 3), "stride": (stride, 2), "pad": (pad, 1)}
        got, wanted = both_ways("Pooling", {**params, "pooling_convention": convention}, data)
        torch.testing.assert_close(got, wanted, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("more", [{}, {"stride": (2, 1), "pad": (1, 0)}, {"dilate": (2, 1)}])
def test_convolution_as_a_product(more):
    tensors = [x.requires_grad_() for x in (noise(2, 3, 5, 4), noise(48, 3, 3, 2), noise(48))]
    got, wanted = both_ways("Convolution", {"kernel": (3, 2), "num_filter": 48, **more}, *tensors)
    assert "Convolution" not in got.grad_fn.name()
    torch.testing.assert_close(got, wanted)
    head = noise(*wanted.shape)
    torch.testing.assert_close(*(torch.autograd.grad(x, tensors, head) for x in (got, wanted)))


def test_a_deconvolution_of_one_channels_last_column_has_the_right_gradient():
    data = noise(1, 2, 14, 1).to(memory_format=torch.channels_last).requires_grad_()
    weight = noise(2, 1, 5, 5)
    params = {"kernel": (5, 5), "num_filter": 1, "stride": (1, 3), "pad": (1, 1), "dilate": (3, 1)}
    got = prepare("Deconvolution", params).run(data, weight)
    wanted = torch.conv_transpose2d(data.double(), weight.double(), None, (1, 3), 1, 0, 1, (3, 1))
    head = noise(*got.shape)
    grads = [torch.autograd.grad(x, data, head.to(x.dtype))[0] for x in (got, wanted)]
    torch.testing.assert_close(*grads, rtol=1e-4, atol=1e-4)


@pytest.mark.skipif(not PACKED_LAYERS.is_active, reason="needs oneDNN")
@pytest.mark.parametrize("change", ["assignment", "optimizer", "shared_memory"])
def test_a_packed_dense_layer_repeats_itself_and_sees_a_change(change):
    draw, before = random.Random(change), PACKED_LAYERS.hits
    stacked = mx.nd.array(noise(2, 520, 512).numpy())
    bias = mx.nd.array(noise(520).numpy())
    for _ in range(6):
        weight = stacked[draw.randrange(2)]
        data = mx.nd.array(noise(draw.choice([1, 2]), draw.choice([2, 33]), 512).numpy())
        options = {"num_hidden": 520, "flatten": False}
        first, *later = (mx.nd.FullyConnected(data, weight, bias, **options) for _ in range(3))
        wanted = data.asnumpy().astype(float) @ weight.asnumpy().T + bias.asnumpy()
        np.testing.assert_allclose(first.asnumpy(), wanted, atol=1e-3)
        np.testing.assert_array_equal([x.asnumpy() for x in later], [first.asnumpy()] * 2)
        if change == "assignment":
            stacked[:, 3] = draw.random()
        elif change == "optimizer":
            mx.nd.sgd_update(stacked, stacked, lr=0.5, out=stacked)
        else:
            to_torch(stacked).numpy()[:, 3] = draw.random()
    assert PACKED_LAYERS.hits == before + 18

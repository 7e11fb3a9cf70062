"""Convolutions that MXNet cannot run on a CPU, held to independent formulas."""

import mxnet as mx
import pytest

from support.arrays import assert_close, draw, gradient


@pytest.mark.parametrize("layout", ["NHWC", "NDHWC"])
@pytest.mark.parametrize("name", ["Convolution", "Deconvolution"])
def test_channels_last_is_channels_first_transposed(name, layout):
    kernel = (2, 3, 1)[: len(layout) - 2]
    data, weight, bias = draw(2, 4, *(4, 5, 3)[: len(kernel)]), draw(4, 2, *kernel), draw(4)
    params = {"kernel": kernel, "num_filter": 4, "num_group": 2, "no_bias": False}
    layer, order = getattr(mx.nd, name), (0, *range(2, len(layout)), 1)
    got = layer(data.transpose(order), weight.transpose(order), bias, layout=layout, **params)
    assert_close(got, layer(data, weight, bias, **params).transpose(order))


def test_deconvolution_in_three_axes_is_the_gradient_of_convolution():
    params = {"kernel": (2, 3, 2), "stride": (2, 1, 2), "pad": (0, 1, 1), "no_bias": True}
    data, weight, head = draw(1, 2, 4, 3, 4), draw(3, 2, 2, 3, 2), draw(1, 3, 2, 3, 3)
    want = gradient(lambda x: mx.nd.Convolution(x, weight, num_filter=3, **params), data, head)
    assert_close(mx.nd.Deconvolution(head, weight, num_filter=2, **params), want)


@pytest.mark.parametrize("sizes", [(7,), (4, 3, 5)])
def test_columns_give_the_convolution_and_fold_back(sizes):
    rank = len(sizes)
    params = {"kernel": (2,) * rank, "dilate": (2,) * rank, "pad": (1,) * rank}
    data, weight = draw(2, 3, *sizes), draw(1, 3, *params["kernel"])
    columns = mx.nd.im2col(data, **params)
    want = mx.nd.Convolution(data, weight, num_filter=1, no_bias=True, **params)
    assert_close((columns * weight.reshape(1, -1, 1)).sum(1), want.flatten())
    folded = gradient(lambda x: mx.nd.im2col(x, **params), data, columns)
    assert_close(mx.nd.col2im(columns, output_size=sizes, **params), folded)

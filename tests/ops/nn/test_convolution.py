"""Modes that MXNet cannot run on a CPU, or gets wrong, held to independent formulas."""

import itertools

import mxnet as mx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal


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


def pooled_by_hand(values, kind, kernel, stride, pad, count, count_pad):
    results = []
    for start in range(-pad, count * stride - pad, stride):
        window = values[max(start, 0) : max(start + kernel, 0)]
        divisor = min(start + kernel, len(values) + pad) - start if count_pad else len(window)
        if kind == "max":
            results.append(max(window, default=np.finfo("float32").min))
        else:
            results.append(sum(window) / (max(divisor, 1) if kind == "avg" else 1))
    return results


@pytest.mark.parametrize("convention", ["valid", "full", "same"])
@pytest.mark.parametrize(("kind", "count_pad"), [("max", 1), ("sum", 1), ("avg", 1), ("avg", 0)])
def test_pooling_of_every_small_geometry(convention, kind, count_pad):
    pads = [0] if convention == "same" else range(4)
    for size, kernel, stride, pad in itertools.product(range(1, 6), range(1, 5), (1, 2, 3), pads):
        span = size + 2 * pad - kernel
        if span < 0:
            continue
        counts = {"valid": span // stride + 1, "full": -(-span // stride) + 1}
        count = counts.get(convention, -(-size // stride))
        data = draw(1, 1, size)
        window = {"kernel": kernel, "stride": stride, "pad": pad}
        got = mx.nd.Pooling(
            data,
            pool_type=kind,
            pooling_convention=convention,
            count_include_pad=count_pad,
            **window,
        )
        want = pooled_by_hand(data.asnumpy().ravel(), kind, kernel, stride, pad, count, count_pad)
        assert_allclose(got.asnumpy().ravel(), want, atol=1e-6, err_msg=f"{size} {window}")


def test_nearest_upsampling_repeats_pixels_at_any_scale():
    data = draw(1, 1, 2, 7)
    for scale in (3, 41, 47, 55):
        want = data.asnumpy().repeat(scale, 2).repeat(scale, 3)
        assert_array_equal(
            mx.nd.UpSampling(data, scale=scale, sample_type="nearest").asnumpy(), want
        )


def batch_norm_vectors():
    return [draw(3, seed=1), draw(3, seed=2), mx.nd.zeros(3), mx.nd.ones(3)]


def test_batch_norm_updates_its_statistics_in_forward():
    data, vectors = draw(4, 3), batch_norm_vectors()
    with mx.autograd.train_mode():
        mx.nd.BatchNorm(data, *vectors, momentum=0.75)
    assert_allclose(vectors[2].asnumpy(), 0.25 * data.asnumpy().mean(0), atol=1e-6)
    assert_allclose(vectors[3].asnumpy(), 0.75 + 0.25 * data.asnumpy().var(0), atol=1e-6)


def test_batch_norm_with_relu_is_the_two_in_turn():
    def fused(x):
        return mx.nd.contrib.BatchNormWithReLU(x, *batch_norm_vectors(), fix_gamma=False)

    def separate(x):
        return mx.nd.relu(mx.nd.BatchNorm(x, *batch_norm_vectors(), fix_gamma=False))

    data, head = draw(2, 3, 2, 2), draw(2, 3, 2, 2, seed=3)
    assert_close(fused(data), separate(data))
    assert_close(gradient(fused, data, head), gradient(separate, data, head))


def test_sync_batch_norm_refuses_to_train_across_devices():
    data, vectors = draw(2, 3), batch_norm_vectors()
    got = mx.nd.contrib.SyncBatchNorm(data, *vectors, key="bn", ndev=2)
    assert_close(got, mx.nd.BatchNorm(data, *vectors))
    with mx.autograd.train_mode(), pytest.raises(mx.MXNetError, match="among 2 devices"):
        mx.nd.contrib.SyncBatchNorm(data, *vectors, key="bn", ndev=2)


def test_selu_has_its_true_gradient():
    got = gradient(lambda x: mx.nd.LeakyReLU(x, act_type="selu"), mx.nd.array([-30, -1, 2]))
    assert_allclose(got.asnumpy(), [0, 1.7580993 * np.exp(-1), 1.050701], atol=1e-6)


def test_random_rectifier_returns_the_slopes_that_it_used():
    with mx.autograd.train_mode():
        output, slopes = mx.nd.LeakyReLU(-mx.nd.ones(500), act_type="rrelu", upper_bound=0.5)
    assert_close(output, -slopes)
    assert 0.125 <= slopes.asnumpy().min() < 0.2 < 0.45 < slopes.asnumpy().max() <= 0.5


def test_dropout_scales_what_it_keeps_and_shares_draws_along_axes():
    data = mx.nd.ones((2000, 3))
    kept = gradient(lambda x: mx.nd.Dropout(x, p=0.2, axes=(1,)), data).asnumpy()
    assert set(kept.ravel()) == {0, 1.25}
    assert (kept == kept[:, :1]).all()
    assert kept.mean() == pytest.approx(1, abs=0.08)


def test_softmax_output_applies_the_head_gradient_when_asked():
    data, label, head = draw(2, 3), mx.nd.array([2, 0]), draw(2, 3, seed=1)
    plain = gradient(lambda x: mx.nd.SoftmaxOutput(x, label), data, head)
    weighted = gradient(lambda x: mx.nd.SoftmaxOutput(x, label, out_grad=True), data, head)
    assert_close(weighted, plain * head)


def test_ctc_refuses_a_class_that_does_not_exist():
    with pytest.raises(mx.MXNetError, match=r"CTCLoss.*outside 0 to 2"):
        mx.nd.CTCLoss(draw(4, 1, 3), mx.nd.array([[1, 3]]))

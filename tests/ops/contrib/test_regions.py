"""Contrib operators against plain formulas, where the real MXNet cannot serve as the reference."""

import mxnet as mx
import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose, assert_array_equal

from mxcompat._ops.contrib import regions, sampling
from mxcompat._ops.contrib.deformable import modulated_deformable_convolution

contrib = mx.nd.contrib


def random(*shape):
    return np.random.RandomState(len(shape)).uniform(0, 1, shape).astype("float32")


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


def test_modulated_convolution_has_the_gradient_of_its_values():
    shapes = (1, 2, 2, 2), (1, 4, 2, 1), (1, 2, 2, 1), (2, 2, 1, 2), (2,)
    inputs = [torch.tensor(2 * random(*x) - 1).double().requires_grad_() for x in shapes]
    assert torch.autograd.gradcheck(
        lambda *x: modulated_deformable_convolution(*x, kernel=(1, 2), num_filter=2), inputs
    )


@pytest.mark.parametrize("pool", [mx.nd.ROIPooling, contrib.ROIAlign])
def test_regions_in_chunks_are_the_same(monkeypatch, pool):
    rois = mx.nd.array([[1, 0, 0, 5, 4], [0, 1, 1, 2, 2], [0, 0, 1, 5, 5]])
    whole = pool(mx.nd.array(random(2, 2, 6, 6)), rois, (2, 2), 1).asnumpy()
    for module in regions, sampling:
        monkeypatch.setattr(module, "INDEX_BUDGET", 1)
    assert_array_equal(pool(mx.nd.array(random(2, 2, 6, 6)), rois, (2, 2), 1).asnumpy(), whole)


def test_roi_align_gives_zeros_for_a_negative_image():
    rois = mx.nd.array([[-1, 0, 0, 2, 2], [0, 0, 0, 2, 2]])
    pooled = contrib.ROIAlign(mx.nd.ones((1, 1, 3, 3)), rois, (1, 1), 1)
    assert_allclose(pooled.asnumpy().ravel(), [0, 1])


def test_box_nms_converts_a_box_that_starts_left_of_zero():
    found = contrib.box_nms(mx.nd.array([[0, 1, -2, 0, 2, 2]]), out_format="center")
    assert_array_equal(found.asnumpy(), [[0, 1, 0, 1, 4, 2]])


def test_matching_stops_at_topk():
    scores = mx.nd.array([[0, 1, 0], [0, 0, 3], [2, 0, 0]])
    rows, columns = contrib.bipartite_matching(scores, threshold=0.5, topk=2)
    assert (rows.asnumpy().tolist(), columns.asnumpy().tolist()) == ([-1, 2, 0], [2, -1, 1])


def test_mining_takes_the_minimum_of_negatives():
    anchors = mx.nd.array([[[i, 0, i + 1, 1] for i in range(6)]])
    label, scores = mx.nd.array([[[0, 0, 0, 1, 1]]]), mx.nd.zeros((1, 2, 6))
    *_, classes = contrib.MultiBoxTarget(
        anchors, label, scores, negative_mining_ratio=1, minimum_negative_samples=3
    )
    assert_array_equal(classes.asnumpy(), [[1, 0, 0, 0, -1, -1]])


def test_detection_refuses_another_background():
    inputs = (mx.nd.ones(shape) for shape in ((1, 2, 1), (1, 4), (1, 1, 4)))
    with pytest.raises(mx.MXNetError, match="background_id"):
        contrib.MultiBoxDetection(*inputs, background_id=1)


def test_each_scale_of_a_resize_counts_by_itself():
    resized = contrib.BilinearResize2D(mx.nd.ones((1, 1, 2, 2)), height=3, scale_width=2)
    assert resized.shape == (1, 1, 3, 4)


def test_nothing_to_select_gives_empty_results():
    maps, rois = mx.nd.ones((1, 4, 3, 3)), contrib.boolean_mask(mx.nd.ones((2, 5)), mx.nd.zeros(2))
    assert rois.shape == (0, 5)
    assert contrib.ROIAlign(maps, rois, (2, 2), 1).shape == (0, 4, 2, 2)
    assert mx.nd.ROIPooling(maps, rois, (2, 2), 1).shape == (0, 4, 2, 2)
    assert contrib.box_nms(rois, coord_start=1, score_index=0).shape == (0, 5)

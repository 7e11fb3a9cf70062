"""Region operators, where the real MXNet cannot serve as the reference."""

import mxnet as mx
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mxcompat._ops.contrib import regions, sampling
from support.arrays import random

contrib = mx.nd.contrib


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

"""Upsampling, held to an independent formula."""

import mxnet as mx
from numpy.testing import assert_array_equal

from support.arrays import draw


def test_nearest_upsampling_repeats_pixels_at_any_scale():
    data = draw(1, 1, 2, 7)
    for scale in (3, 41, 47, 55):
        want = data.asnumpy().repeat(scale, 2).repeat(scale, 3)
        assert_array_equal(
            mx.nd.UpSampling(data, scale=scale, sample_type="nearest").asnumpy(), want
        )

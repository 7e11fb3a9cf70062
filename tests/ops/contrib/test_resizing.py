"""Bilinear resizing, where MXNet ignores a parameter."""

import mxnet as mx

contrib = mx.nd.contrib


def test_each_scale_of_a_resize_counts_by_itself():
    resized = contrib.BilinearResize2D(mx.nd.ones((1, 1, 2, 2)), height=3, scale_width=2)
    assert resized.shape == (1, 1, 3, 4)

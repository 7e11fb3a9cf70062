"""Colour operators against formulas, where the real MXNet cannot serve."""

import mxnet as mx
from numpy.testing import assert_allclose, assert_array_equal

from support.images import IMAGE, PIXELS


def test_no_saturation_leaves_the_luminance():
    found = mx.nd.image.random_saturation(IMAGE.astype("float32"), 0, 0).asnumpy()
    assert_allclose(found, (PIXELS @ [0.299, 0.587, 0.114])[..., None].repeat(3, 2), rtol=1e-5)


def test_grey_images_have_no_hue_or_lighting():
    grey = IMAGE[:, :, :1]
    changed = mx.nd.image.random_lighting(mx.nd.image.random_hue(grey, 0.2, 0.4), 1)
    assert_array_equal(changed.asnumpy(), PIXELS[:, :, :1])


def test_jitter_strays_no_further_than_asked():
    mx.random.seed(0)
    jitter = mx.nd.image.random_color_jitter
    levels = [jitter(mx.nd.ones((1, 1, 3)), 0.25, 0, 0, 0).asnumpy().mean() for _ in range(100)]
    assert 0.75 <= min(levels) < 0.8
    assert 1.2 < max(levels) <= 1.25

"""Image operators against formulas and OpenCV, where the real MXNet cannot serve."""

import mxnet as mx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

PIXELS = np.random.RandomState(0).randint(0, 256, (24, 33, 3)).astype("uint8")
IMAGE = mx.nd.array(PIXELS, dtype="uint8")


@pytest.mark.parametrize("size", [(11, 8), (20, 17), (50, 31), (40, 10), (1, 1)])
@pytest.mark.parametrize("interp", range(5))
def test_resize_is_within_one_level_of_opencv(interp, size):
    wanted = pytest.importorskip("cv2").resize(PIXELS, size, interpolation=interp)
    found = mx.nd.image.resize(IMAGE, size, interp=interp).asnumpy()
    assert_allclose(found.astype(int), wanted, atol=0 if interp == 0 else 1)


def test_no_saturation_leaves_the_luminance():
    found = mx.nd.image.random_saturation(IMAGE.astype("float32"), 0, 0).asnumpy()
    assert_allclose(found, (PIXELS @ [0.299, 0.587, 0.114])[..., None].repeat(3, 2), rtol=1e-5)


def test_a_flip_keeps_the_middle_column():
    assert_array_equal(mx.nd.image.flip_left_right(IMAGE).asnumpy(), PIXELS[:, ::-1])


def test_grey_images_have_no_hue_or_lighting():
    grey = IMAGE[:, :, :1]
    changed = mx.nd.image.random_lighting(mx.nd.image.random_hue(grey, 0.2, 0.4), 1)
    assert_array_equal(changed.asnumpy(), PIXELS[:, :, :1])


@pytest.mark.parametrize(("name", "axis"), [("left_right", 1), ("top_bottom", 0)])
def test_random_flips_go_both_ways(name, axis):
    mx.random.seed(0)
    flip = getattr(mx.nd.image, f"random_flip_{name}")
    seen = {flip(IMAGE).asnumpy().tobytes() for _ in range(20)}
    assert seen == {PIXELS.tobytes(), np.flip(PIXELS, axis).tobytes()}


def test_jitter_strays_no_further_than_asked():
    mx.random.seed(0)
    jitter = mx.nd.image.random_color_jitter
    levels = [jitter(mx.nd.ones((1, 1, 3)), 0.25, 0, 0, 0).asnumpy().mean() for _ in range(100)]
    assert 0.75 <= min(levels) < 0.8
    assert 1.2 < max(levels) <= 1.25

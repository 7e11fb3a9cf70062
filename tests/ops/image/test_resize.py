"""Resizing against OpenCV."""

import mxnet as mx
import pytest
from numpy.testing import assert_allclose

from support.images import IMAGE, PIXELS


@pytest.mark.parametrize("size", [(11, 8), (20, 17), (50, 31), (40, 10), (1, 1)])
@pytest.mark.parametrize("interp", range(5))
def test_resize_is_within_one_level_of_opencv(interp, size):
    wanted = pytest.importorskip("cv2").resize(PIXELS, size, interpolation=interp)
    found = mx.nd.image.resize(IMAGE, size, interp=interp).asnumpy()
    assert_allclose(found.astype(int), wanted, atol=0 if interp == 0 else 1)

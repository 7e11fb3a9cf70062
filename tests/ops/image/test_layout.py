"""Flips, where MXNet is wrong or random."""

import mxnet as mx
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from support.images import IMAGE, PIXELS


def test_a_flip_keeps_the_middle_column():
    assert_array_equal(mx.nd.image.flip_left_right(IMAGE).asnumpy(), PIXELS[:, ::-1])


@pytest.mark.parametrize(("name", "axis"), [("left_right", 1), ("top_bottom", 0)])
def test_random_flips_go_both_ways(name, axis):
    mx.random.seed(0)
    flip = getattr(mx.nd.image, f"random_flip_{name}")
    seen = {flip(IMAGE).asnumpy().tobytes() for _ in range(20)}
    assert seen == {PIXELS.tobytes(), np.flip(PIXELS, axis).tobytes()}

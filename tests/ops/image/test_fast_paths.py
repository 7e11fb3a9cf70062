"""OpenCV's resizing gives the definition's pixels."""

import random

import torch

from mxcompat._core.fast_paths import OPENCV_RESIZE
from mxcompat._ops.framework.call import prepare


def test_linear_resizing():
    draw, noise, before = random.Random(0), torch.Generator().manual_seed(0), OPENCV_RESIZE.hits

    def size():
        return draw.choice([1, 2, 16, 32, 64, draw.randint(1, 200)])

    for _ in range(400):
        shape = size(), size(), draw.choice([1, 3])
        image = torch.randint(256, shape, generator=noise, dtype=torch.uint8)
        sizes = draw.choice([(size(), size()), (size(), size()), (draw.randint(1, 9),)])
        call = prepare("_image_resize", {"size": sizes, "keep_ratio": draw.random() < 0.5})
        assert call.function(image).equal(call.plain(image)), (shape, call.attrs)
    assert OPENCV_RESIZE.hits > before or not OPENCV_RESIZE.is_active

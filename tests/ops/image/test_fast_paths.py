"""The faster image transforms give the definitions' pixels."""

import random

import torch

from mxcompat._core.fast_paths import CHANNEL_STATISTICS, OPENCV_RESIZE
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


def test_normalizing():
    draw, noise = random.Random(0), torch.Generator().manual_seed(0)
    before = CHANNEL_STATISTICS.hits
    for _ in range(100):
        count = draw.choice([1, 3])
        given = draw.sample(["mean", "std"], draw.randint(0, 2))
        options = {name: tuple(draw.uniform(0.1, 2) for _ in range(count)) for name in given}
        call = prepare("_image_normalize", options)
        for channels in (3, count, 3):
            shape = *draw.choice([(), (2,)]), channels, draw.randint(1, 9), draw.randint(1, 9)
            dtype = draw.choice([torch.float32, torch.float32, torch.float16, torch.float64])
            image = torch.rand(shape, generator=noise).to(dtype)
            assert call.function(image).equal(call.plain(image)), (shape, options)
    assert CHANNEL_STATISTICS.hits > before or not CHANNEL_STATISTICS.is_active

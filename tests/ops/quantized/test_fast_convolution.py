"""Integer kernels give the exact sums."""

import random

import pytest
import torch

from mxcompat._core.fast_paths import INTEGER_CONVOLUTION
from mxcompat._core.versions import bump_version
from mxcompat._ops.quantized.convolution import convolve_integers


@pytest.mark.skipif(not INTEGER_CONVOLUTION.is_active, reason="needs oneDNN and a CPU with VNNI")
def test_random_layers():
    draw, noise = random.Random(0), torch.Generator().manual_seed(0)

    def integers(dtype, *shape):
        return torch.randint(0, 256, shape, generator=noise).to(dtype)

    for _ in range(300):
        groups, channels, filters = draw.choices([1, 1, 1, 2, 3, 16, 33], k=3)
        kernel, stride, dilate = (tuple(draw.choices([1, 1, 2, 3], k=2)) for _ in range(3))
        weight = integers(torch.int8, groups * filters, channels, *kernel)
        bias = draw.choice([None, integers(torch.int8, len(weight)) * 100.0])
        geometry = stride, tuple(draw.choices([0, 0, 1, 2], k=2)), dilate, groups
        for _ in range(3):
            grid = [
                (k - 1) * d + draw.choice([1, 2, 9]) for k, d in zip(kernel, dilate, strict=True)
            ]
            dtype = draw.choice([torch.int8, torch.uint8])
            data = integers(dtype, draw.choice([1, 2]), groups * channels, *grid)
            data = data.to(memory_format=draw.choice([torch.channels_last, torch.preserve_format]))
            got = convolve_integers(data, weight, bias, *geometry, None)
            shift = None if bias is None else bias.double()
            wanted = torch.conv2d(data.double(), weight.double(), shift, *geometry)
            assert torch.equal(got.double(), wanted), (data.shape, dtype, weight.shape, geometry)
            if draw.random() < 0.3:
                bump_version(weight.data.neg_())

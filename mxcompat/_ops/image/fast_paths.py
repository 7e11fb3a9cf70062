"""Faster ways to transform one image, whose results are the definitions' to the last bit."""

from __future__ import annotations

import functools

import numpy as np
import torch
from torch import Tensor

from ..._core.fast_paths import CHANNEL_STATISTICS, OPENCV_RESIZE
from ..framework.registry import fast_path
from ..framework.rules import Params
from ..framework.traits import Kernel
from .layout import image_normalize
from .opencv import resize_pixels
from .resize import LINEAR, image_resize, resized_extent


@fast_path(image_resize)
def _by_opencv(p: Params, plain: Kernel) -> Kernel:
    if p.interp != LINEAR or not OPENCV_RESIZE.is_supported():
        return plain

    def resize(data: Tensor) -> Tensor:
        one_image = data.ndim == 3 and data.shape[2] in (1, 3) and data.numel()
        if not (one_image and data.is_cpu and data.dtype is torch.uint8):
            return plain(data)
        OPENCV_RESIZE.hits += 1
        height, width = resized_extent(data.shape[0], data.shape[1], p.size, p.keep_ratio)
        pixels = resize_pixels(data.contiguous().numpy(), (width, height), LINEAR)
        return torch.from_numpy(np.atleast_3d(pixels))

    return resize


@fast_path(image_normalize)
def _with_kept_statistics(p: Params, plain: Kernel) -> Kernel:
    @functools.cache
    def statistics(channels: int) -> list[Tensor]:
        lists = p.mean[:channels], p.std[:channels]
        return [torch.tensor(x, dtype=torch.float32, device="cpu").view(-1, 1, 1) for x in lists]

    def normalize(data: Tensor) -> Tensor:
        if data.dtype is not torch.float32 or not data.is_cpu:
            return plain(data)
        CHANNEL_STATISTICS.hits += 1
        mean, std = statistics(data.shape[-3])
        return (data - mean).div_(std)

    return normalize

"""Resizing by OpenCV, where its result is the definition's to the last bit."""

from __future__ import annotations

import numpy as np
import torch
from torch import Tensor

from ..._core.fast_paths import OPENCV_RESIZE
from ..framework.registry import fast_path
from ..framework.rules import Params
from ..framework.traits import Kernel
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

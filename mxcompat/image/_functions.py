"""Functions on (height, width, channels) images. Sizes are (width, height).

Random choices come from Python's and NumPy's global generators, as in MXNet and in its order.
"""

from __future__ import annotations

import math
import numbers
import os
import random
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from .._array.base import wrap
from .._array.dialects import bridged
from .._array.invoke import run
from .._array.ndarray import NDArray
from .._core.context import Context
from .._core.files import FileName
from .._core.places import place_of
from .._ops.image.opencv import choose_interpolation, short_side_extent
from ..ndarray import _internal

__all__ = [
    "center_crop", "color_normalize", "copyMakeBorder", "fixed_crop", "imdecode", "imread",
    "imresize", "imrotate", "random_crop", "random_rotate", "random_size_crop", "resize_short",
    "scale_down",
]  # fmt: skip

Size = Sequence[int]
#: A part of an image, and its (x, y, width, height) there.
Crop = tuple[NDArray, tuple[int, int, int, int]]


@bridged
def imread(filename: FileName, *args: Any, **kwargs: Any) -> NDArray:
    """The image in a file, as a uint8 array of shape (height, width, channels) on the CPU.

    Args:
        filename: The path of a JPEG, a PNG, or another format that OpenCV reads.
        *args: `flag` and `to_rgb`, by position.
        **kwargs: `flag=0` gives one grey channel, and `to_rgb=False` gives BGR in place of RGB.

    Example:
        >>> import cv2
        >>> _ = cv2.imwrite("black.png", mx.nd.zeros((4, 6, 3), dtype="uint8").asnumpy())
        >>> mx.image.imread("black.png").shape, mx.image.imread("black.png", flag=0).shape
        ((4, 6, 3), (4, 6, 1))
    """
    with Context("cpu"):
        return _internal._cvimread(os.fsdecode(filename), *args, **kwargs)


@bridged
def imdecode(buf: Any, *args: Any, **kwargs: Any) -> NDArray:
    """The uint8 image in a file's bytes: grey with `flag=0`, and BGR with `to_rgb=False`."""
    if isinstance(buf, (bytes, bytearray, memoryview, np.ndarray)):
        encoded = torch.from_numpy(np.frombuffer(buf, np.uint8).copy())
        buf = wrap(encoded, place_of(Context("cpu")))
    elif not isinstance(buf, NDArray):
        raise ValueError(f"expected the bytes of an image file, not {type(buf).__name__}")
    return _internal._cvimdecode(buf, *args, **kwargs)


@bridged
def imresize(src: NDArray, w: int, h: int, *args: Any, **kwargs: Any) -> NDArray:
    """`src` at a new size. `interp` is 0 for nearest, 1 linear, 2 cubic, 3 area or 4 Lanczos."""
    return _internal._cvimresize(src, w, h, *args, **kwargs)


@bridged
def copyMakeBorder(
    src: NDArray, top: int, bot: int, left: int, right: int, *args: Any, **kwargs: Any
) -> NDArray:
    """`src` inside a border of an OpenCV `type`. A constant one has the colour `values`."""
    return _internal._cvcopyMakeBorder(src, top, bot, left, right, *args, **kwargs)


def _get_interp_method(interp: int, sizes: Sequence[int] = ()) -> int:
    """`interp` for OpenCV: 9 suits it to `sizes` (old and new height and width), 10 draws one."""
    return choose_interpolation(interp, sizes, random)


def resize_to(src: NDArray, size: Size, interp: int) -> NDArray:
    """`imresize`, which also takes the `interp` 9 and 10."""
    width, height = size
    method = _get_interp_method(interp, (*src.shape[:2], height, width))
    return imresize(src, width, height, interp=method)


def resize_short(src: NDArray, size: int, interp: int = 2) -> NDArray:
    """`src` scaled until its shorter side is `size`."""
    return resize_to(src, short_side_extent(src.shape, size), interp)


def scale_down(src_size: Size, size: Size) -> tuple[int, int]:
    """`size`, shrunk in proportion if it does not fit in `src_size`."""
    extent: list[float] = list(size)
    for axis in (1, 0):
        if extent[axis] > src_size[axis]:
            extent[1 - axis] = extent[1 - axis] * src_size[axis] / extent[axis]
            extent[axis] = src_size[axis]
    return int(extent[0]), int(extent[1])


def fixed_crop(
    src: NDArray, x0: int, y0: int, w: int, h: int, size: Size | None = None, interp: int = 2
) -> NDArray:
    """A rectangle of an image, resized if `size` is given.

    Args:
        src: The image, of shape (height, width, channels).
        x0: The left edge of the rectangle.
        y0: Its top edge.
        w: Its width.
        h: Its height.
        size: The (width, height) of the result.
        interp: How to resize: 0 nearest, 1 bilinear, 2 bicubic, 3 by area, 4 Lanczos, 9 whichever
            suits the sizes, 10 one at random.

    Example:
        >>> mx.image.fixed_crop(mx.nd.zeros((40, 60, 3)), x0=5, y0=0, w=30, h=20).shape
        (20, 30, 3)
    """
    part = src[y0 : y0 + h, x0 : x0 + w]
    return part if size in (None, (w, h)) else resize_to(part, size, interp)


def _crop_at_random(src: NDArray, extent: Size, size: Size, interp: int) -> Crop:
    w, h = extent
    box = random.randint(0, src.shape[1] - w), random.randint(0, src.shape[0] - h), w, h
    return fixed_crop(src, *box, size, interp), box


def random_crop(src: NDArray, size: Size, interp: int = 2) -> Crop:
    """A random rectangle of an image, and its (left, top, width, height) there.

    The place is drawn with Python's `random`.

    Args:
        src: The image, of shape (height, width, channels).
        size: The (width, height) of the result. From a smaller image, a smaller rectangle of the
            same proportions is cut and enlarged.
        interp: How to resize: 0 nearest, 1 bilinear, 2 bicubic, 3 by area, 4 Lanczos, 9 whichever
            suits the sizes, 10 one at random.

    Example:
        >>> image = mx.nd.zeros((40, 60, 3))
        >>> part, (left, top, width, height) = mx.image.random_crop(image, (30, 20))
        >>> part.shape, width, height
        ((20, 30, 3), 30, 20)
    """
    return _crop_at_random(src, scale_down(src.shape[1::-1], size), size, interp)


def center_crop(src: NDArray, size: Size, interp: int = 2) -> Crop:
    """The middle part of that `size`, and where it was. A smaller image is enlarged."""
    w, h = scale_down(src.shape[1::-1], size)
    box = (src.shape[1] - w) // 2, (src.shape[0] - h) // 2, w, h
    return fixed_crop(src, *box, size, interp), box


def chosen_area(area: Any, min_area: Any) -> Any:
    """`area`, unless it was given under its old name."""
    if min_area is None:
        return area
    warnings.warn("min_area is the old name of area", DeprecationWarning, stacklevel=3)
    return min_area


def random_size_crop(
    src: NDArray, size: Size, area: Any, ratio: Any, interp: int = 2, *, min_area: Any = None
) -> Crop:
    """A random part resized to `size`, and where it was. After ten misfits it is the middle.

    `area` bounds its share of the image (one number is the least), and `ratio` its aspect ratio.
    """
    area = chosen_area(area, min_area)
    shares = (area, 1.0) if np.isscalar(area) else area
    height, width = src.shape[:2]
    for _ in range(10):
        pixels = random.uniform(*shares) * (height * width)
        aspect = math.exp(random.uniform(*map(math.log, ratio)))
        w, h = round(math.sqrt(pixels * aspect)), round(math.sqrt(pixels / aspect))
        if w <= width and h <= height:
            return _crop_at_random(src, (w, h), size, interp)
    return center_crop(src, size, interp)


def color_normalize(src: Any, mean: Any, std: Any = None) -> Any:
    """Subtract `mean` from `src` and divide it by `std`, in place. Either may be None."""
    if mean is not None:
        src -= mean
    if std is not None:
        src /= std
    return src


def _rotation_grid(degrees: torch.Tensor, h: int, w: int, zoom: int) -> torch.Tensor:
    """Where each pixel is read from, for `BilinearSampler`. `zoom` is 1 for out and -1 for in."""
    radians = (degrees.reshape(-1, 1, 1) * math.pi) / 180
    cos, sin = radians.cos(), radians.sin()
    xs, ys = (
        torch.arange(n, dtype=degrees.dtype, device=degrees.device) - (n - 1) / 2 for n in (w, h)
    )
    ys = ys[:, None]
    across, down = (xs * cos - ys * sin) * 2 / (w - 1), (xs * sin + ys * cos) * 2 / (h - 1)
    # How many times larger than the image the upright box around the turned one is.
    growth = cos.abs() + sin.abs() * max(h / w, w / h)
    return torch.stack([across, down], 1) * growth[:, None] ** zoom


@bridged
def imrotate(
    src: NDArray, rotation_degrees: Any, zoom_in: bool = False, zoom_out: bool = False
) -> NDArray:
    """Turn a float32 (channels, height, width) image, or a batch by an angle for each image.

    `zoom_in` leaves no empty corners, and `zoom_out` keeps all of the image in view.
    """
    one_angle = isinstance(rotation_degrees, numbers.Number)
    if zoom_in and zoom_out:
        raise ValueError("zoom_in and zoom_out exclude each other")
    if src.dtype != np.float32:
        raise TypeError("only float32 images can be rotated, such as those from ToTensor")
    if src.ndim == 3:
        if not one_angle:
            raise TypeError("a single image takes a single number as its angle")
        return imrotate(src.expand_dims(0), rotation_degrees, zoom_in, zoom_out)[0]
    if src.ndim != 4:
        raise ValueError(f"expected an image or a batch of them, not the shape {src.shape}")
    angles = [rotation_degrees] * len(src) if one_angle else rotation_degrees
    if len(angles) != len(src):
        raise ValueError(f"there are {len(src)} images and {len(angles)} angles")
    degrees = torch.as_tensor(angles._data if isinstance(angles, NDArray) else angles)
    _, _, h, w = src.shape
    grid = _rotation_grid(degrees.to(src._data), h, w, bool(zoom_out) - bool(zoom_in))
    return run("BilinearSampler", src, wrap(grid, src._place))


def random_rotate(
    src: NDArray, angle_limits: Sequence[float], zoom_in: bool = False, zoom_out: bool = False
) -> NDArray:
    """`imrotate` by an angle between `angle_limits`, drawn afresh for each image."""
    lowest, highest = angle_limits
    angles = np.random.uniform(lowest, highest, None if src.ndim == 3 else len(src))
    return imrotate(src, angles, zoom_in, zoom_out)

"""The augmentation of `ImageRecordIter`, on uint8 BGR pixels. `p` holds the options."""

from __future__ import annotations

import dataclasses
import math
from random import Random
from typing import Annotated, Any

import numpy as np

from .._ops.framework.params import Declared, Shape
from .._ops.image.colour import COLOUR_AXES, COLOUR_SPREADS
from .._ops.image.opencv import choose_interpolation, opencv
from . import _pixels as steps
from ._base import require_that

_UNBOUNDED = 1e10
_LIGHTING = (np.array(COLOUR_AXES) * COLOUR_SPREADS)[::-1]


@dataclasses.dataclass(kw_only=True)
class Augmentation:
    """In order: resize the shorter side, warp, pad, crop to `data_shape`, and change colours."""

    resize: int = -1
    rand_crop: bool = False
    random_resized_crop: bool = False
    max_rotate_angle: int = 0
    max_aspect_ratio: float = 0
    min_aspect_ratio: float | None = None
    max_shear_ratio: float = 0
    max_crop_size: int = -1
    min_crop_size: int = -1
    max_random_scale: float = 1
    min_random_scale: float = 1
    max_random_area: float = 1
    min_random_area: float = 1
    max_img_size: float = _UNBOUNDED
    min_img_size: float = 0
    brightness: float = 0
    contrast: float = 0
    saturation: float = 0
    pca_noise: float = 0
    random_h: int = 0
    random_s: int = 0
    random_l: int = 0
    rotate: int = -1
    fill_value: int = 255
    inter_method: int = 1
    pad: int = 0
    rotate_list: Annotated[Shape, Declared(None)] = ()


def _aspect_ratios(p: Any) -> tuple[float, float]:
    if p.min_aspect_ratio is None:
        return 1 - p.max_aspect_ratio, 1 + p.max_aspect_ratio
    return p.min_aspect_ratio, p.max_aspect_ratio


def _crop_sizes(p: Any) -> tuple[int, int] | None:
    sizes = p.min_crop_size, p.max_crop_size
    return None if sizes == (-1, -1) else sizes


def check(p: Any) -> None:
    """Raise if the options contradict each other."""
    steps.check_interpolation(p)
    if p.random_resized_crop:
        others = p.rand_crop or _crop_sizes(p) or (p.min_random_scale, p.max_random_scale) != (1, 1)
        require_that(not others, "random_resized_crop excludes rand_crop, crop sizes and scales")
        narrow, wide = _aspect_ratios(p)
        require_that(0 < narrow <= wide, f"the aspect ratio cannot be from {narrow} to {wide}")
        require_that(p.min_random_area <= p.max_random_area, "min_random_area exceeds the maximum")
    elif sizes := _crop_sizes(p):
        require_that(0 < sizes[0] <= sizes[1], f"the crop size cannot be in the range {sizes}")
    coloured = p.saturation > 0 or p.pca_noise > 0 or p.random_h or p.random_s or p.random_l
    require_that(p.data_shape[0] == 3 or not coloured, "changing colours needs three channels")


def _warps(p: Any) -> bool:
    return bool(
        max(p.max_rotate_angle, p.max_shear_ratio, p.rotate, len(p.rotate_list)) > 0
        or (p.min_random_scale, p.max_random_scale) != (1, 1)
        or (p.min_img_size, p.max_img_size) != (0, _UNBOUNDED)
        or (_aspect_ratios(p) != (1, 1) and not p.random_resized_crop)
    )


def _warped(pixels: np.ndarray, p: Any, rng: Random) -> np.ndarray:
    """Turned, stretched and sheared about the middle, in one resampling."""
    degrees = p.rotate if p.rotate > 0 else rng.randint(-p.max_rotate_angle, p.max_rotate_angle)
    angle = math.radians(rng.choice(p.rotate_list) if p.rotate_list else degrees)
    cos, sin = math.cos(angle), math.sin(angle)
    scale = rng.uniform(p.min_random_scale, p.max_random_scale)
    ratio = 1 if p.random_resized_crop else rng.uniform(*_aspect_ratios(p))
    shear = np.array([(1, rng.uniform(-p.max_shear_ratio, p.max_shear_ratio)), (0, 1)])
    linear = shear @ np.diag([1, ratio]) @ [(cos, sin), (-sin, cos)] * (2 * scale / (1 + ratio))

    old = np.array(pixels.shape[1::-1], np.float32)
    new = (old * np.float32(scale)).clip(max=p.max_img_size).clip(min=p.min_img_size)
    matrix = np.column_stack([linear, (new - linear @ old) / 2]).astype(np.float32)
    width, height = map(int, new)
    method = choose_interpolation(p.inter_method, (*pixels.shape[:2], height, width), rng)
    fill = (p.fill_value,) * 3
    return opencv().warpAffine(pixels, matrix, (width, height), flags=method, borderValue=fill)


def _window(pixels: np.ndarray, width: int, height: int, rng: Random | None) -> np.ndarray:
    """A part at a random place, or with no generator in the middle."""
    spare = pixels.shape[0] - height, pixels.shape[1] - width
    top, left = (rng.randint(0, room) if rng else room // 2 for room in spare)
    return pixels[top : top + height, left : left + width]


def _random_area(pixels: np.ndarray, p: Any, rng: Random) -> np.ndarray | None:
    rows, columns = pixels.shape[:2]
    shares, ratios = (p.min_random_area, p.max_random_area), _aspect_ratios(p)
    for _ in range(0 if shares == ratios == (1, 1) else 10):
        area, ratio = rows * columns * rng.uniform(*shares), rng.uniform(*ratios)
        sides = [max(round(math.sqrt(area * factor)), 1) for factor in (ratio, 1 / ratio)]
        width, height = rng.sample(sides, 2)
        if width <= columns and height <= rows:
            return _window(pixels, width, height, rng)
    return None


def _cropped(pixels: np.ndarray, p: Any, rng: Random) -> np.ndarray:
    (_, height, width), placing = p.data_shape, rng if p.rand_crop else None
    part = _random_area(pixels, p, rng) if p.random_resized_crop else None
    if sizes := _crop_sizes(p):
        fits = min(pixels.shape[:2]) >= sizes[1]
        require_that(fits, f"the image, {pixels.shape[:2]}, is smaller than max_crop_size")
        side = rng.randint(*sizes)
        part = _window(pixels, side, side, placing)
    if part is not None:
        return steps.resized(part, (width, height), p, rng)
    for axis, least in enumerate((height, width)):
        if pixels.shape[axis] < least:
            growth = np.float32(least) / np.float32(pixels.shape[axis])
            other = int(growth * np.float32(pixels.shape[1 - axis]))
            pixels = steps.resized(pixels, (least, other) if axis else (other, least), p, rng)
    return _window(pixels, width, height, placing)


def _jittered(pixels: np.ndarray, p: Any, rng: Random) -> np.ndarray:
    cv2 = opencv()
    for name in rng.sample(["brightness", "contrast", "saturation"], 3):
        if (spread := getattr(p, name)) <= 0:
            continue
        change = rng.uniform(-spread, spread)
        if name == "brightness":
            pixels = steps.rescaled(pixels, 1 + change)
            continue
        # MXNet weighs the channels here as if they were RGB.
        grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
        if name == "contrast":
            pixels = steps.rescaled(pixels, 1 + change, -change * cv2.mean(grey)[0])
        else:
            pixels = cv2.addWeighted(pixels, 1 + change, cv2.merge([grey] * 3), -change, 0)
    return pixels


def augment(pixels: np.ndarray, p: Any, rng: Random) -> np.ndarray:
    """`pixels` with the height and the width of `data_shape`."""
    pixels = steps.prescaled(pixels, p, rng)
    if _warps(p):
        pixels = _warped(pixels, p, rng)
    if p.pad > 0:
        pixels = steps.framed(pixels, [p.pad] * 4, p)
    pixels = _cropped(pixels, p, rng)
    if max(p.brightness, p.contrast, p.saturation) > 0:
        pixels = _jittered(pixels, p, rng)
    if any(spreads := (p.random_h, p.random_l, p.random_s)):
        # The sum of two draws makes the extremes rarer.
        shifts = [int(x * (rng.uniform(-0.2, 0.2) + rng.uniform(-0.8, 0.8))) for x in spreads]
        pixels = steps.shifted_in_hls(pixels, shifts)
    if p.pca_noise > 0:
        pixels = steps.shifted(pixels, _LIGHTING @ [rng.gauss(0, p.pca_noise) for _ in range(3)])
    return pixels

"""Steps that the record iterators share, on uint8 BGR pixels. `p` holds an iterator's options."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from .._ops.image.opencv import choose_interpolation, opencv, resize_pixels, short_side_extent
from ._base import require_that

_HLS_LIMITS = 180, 255, 255


def check_interpolation(p: Any) -> None:
    """Raise unless `inter_method` names one."""
    valid = p.inter_method in (0, 1, 2, 3, 4, 9, 10)
    require_that(valid, f"inter_method must be from 0 to 4, or 9 or 10, not {p.inter_method}")


def resized(pixels: np.ndarray, size: Sequence[int], p: Any, rng: Random) -> np.ndarray:
    """`pixels` at (width, height) `size`."""
    method = choose_interpolation(p.inter_method, (*pixels.shape[:2], size[1], size[0]), rng)
    return resize_pixels(pixels, size, method)


def prescaled(pixels: np.ndarray, p: Any, rng: Random) -> np.ndarray:
    """`pixels` with the shorter side that `resize` asks for, if it asks."""
    if p.resize <= 0:
        return pixels
    return resized(pixels, short_side_extent(pixels.shape, p.resize), p, rng)


def framed(pixels: np.ndarray, margins: Sequence[int], p: Any) -> np.ndarray:
    """`pixels` inside (top, bottom, left, right) `margins` of `fill_value`."""
    cv2 = opencv()
    return cv2.copyMakeBorder(pixels, *margins, cv2.BORDER_CONSTANT, value=(p.fill_value,) * 3)


def rescaled(pixels: np.ndarray, gain: float, offset: float = 0) -> np.ndarray:
    """`pixels * gain + offset`, rounded and saturated."""
    return opencv().addWeighted(pixels, gain, pixels, 0, offset)


def shifted(pixels: np.ndarray, shifts: Any, limits: Any = 255) -> np.ndarray:
    """Three channels, each moved by its shift, rounded down and kept within its limit."""
    table = (np.arange(256)[:, None] + shifts).clip(0, limits).astype(np.uint8)
    return opencv().LUT(pixels, table[None])


def shifted_in_hls(pixels: np.ndarray, shifts: Sequence[int]) -> np.ndarray:
    """`pixels` with the hue, the lightness and the saturation moved."""
    cv2 = opencv()
    moved = shifted(cv2.cvtColor(pixels, cv2.COLOR_BGR2HLS), shifts, _HLS_LIMITS)
    return cv2.cvtColor(moved, cv2.COLOR_HLS2BGR)


def mirrored(pixels: np.ndarray) -> np.ndarray:
    """`pixels` with left and right exchanged."""
    return opencv().flip(pixels, 1)

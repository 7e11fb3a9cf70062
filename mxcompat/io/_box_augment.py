"""The augmentation of `ImageDetRecordIter`, on uint8 BGR pixels. `p` holds the options.

Objects are the rows (class, left, top, right, bottom, ...), in fractions of the image's sides.
"""

from __future__ import annotations

import dataclasses
import math
from random import Random
from typing import Any, Literal

import numpy as np

from .._ops.framework.params import Floats, Shape
from . import _pixels as steps
from ._base import require_that

#: A rectangle's (x, y, width, height), in fractions of the image's sides.
Window = tuple[float, float, float, float]

_MEASURES = "overlaps", "sample_coverages", "object_coverages"
_RANGES = "scales", "aspect_ratios", *_MEASURES
_LEAST_PADDING = 1.05


@dataclasses.dataclass(kw_only=True)
class BoxAugmentation:
    """In order: change colours, mirror, pad, crop, and resize to `data_shape`.

    Each tuple has one value for all of the `num_crop_sampler` ways to crop, or one for each.
    """

    resize: int = -1
    rand_crop_prob: float = 0
    min_crop_scales: Floats = (0,)
    max_crop_scales: Floats = (1,)
    min_crop_aspect_ratios: Floats = (1,)
    max_crop_aspect_ratios: Floats = (1,)
    min_crop_overlaps: Floats = (0,)
    max_crop_overlaps: Floats = (1,)
    min_crop_sample_coverages: Floats = (0,)
    max_crop_sample_coverages: Floats = (1,)
    min_crop_object_coverages: Floats = (0,)
    max_crop_object_coverages: Floats = (1,)
    num_crop_sampler: int = 1
    crop_emit_mode: Literal["center", "overlap"] = "center"
    emit_overlap_thresh: float = 0.3
    max_crop_trials: Shape = (25,)
    rand_pad_prob: float = 0
    max_pad_scale: float = 1
    max_random_hue: int = 0
    random_hue_prob: float = 0
    max_random_saturation: int = 0
    random_saturation_prob: float = 0
    max_random_illumination: int = 0
    random_illumination_prob: float = 0
    max_random_contrast: float = 0
    random_contrast_prob: float = 0
    rand_mirror_prob: float = 0
    fill_value: int = 127
    inter_method: int = 1
    resize_mode: Literal["force", "shrink", "fit"] = "force"


def _setting(p: Any, name: str, sampler: int) -> Any:
    values = getattr(p, name)
    counted = len(values) in (1, p.num_crop_sampler)
    require_that(counted, f"{name} needs 1 value or num_crop_sampler of them, not {len(values)}")
    return values[sampler % len(values)]


def crop_samplers(p: Any) -> list[dict[str, Any]]:
    """For each way to crop, its number of trials and the range of each quantity."""
    samplers = []
    for sampler in range(p.num_crop_sampler):
        ranges = {
            name: tuple(_setting(p, f"{end}_crop_{name}", sampler) for end in ("min", "max"))
            for name in _RANGES
        }
        for name, (low, high) in ranges.items():
            valid = low <= high and (name != "scales" or (low >= 0 and 0 < high <= 1))
            require_that(valid, f"the crop's {name} cannot be from {low} to {high}")
        samplers.append({**ranges, "trials": _setting(p, "max_crop_trials", sampler)})
    return samplers


def _recoloured(pixels: np.ndarray, p: Any, rng: Random) -> np.ndarray:
    def drawn(name: str) -> float:
        chosen = rng.random() < getattr(p, f"random_{name}_prob")
        return rng.uniform(-1, 1) * getattr(p, f"max_random_{name}") * chosen

    if any(shifts := [int(drawn(name)) for name in ("hue", "illumination", "saturation")]):
        pixels = steps.shifted_in_hls(pixels, shifts)
    change = drawn("contrast")
    return steps.rescaled(pixels, 1 + change) if abs(change) > 1e-3 else pixels


def _projected(objects: np.ndarray, window: Window) -> np.ndarray:
    x, y, w, h = window
    corners = (objects[:, 1:5] - (x, y, x, y)) / (w, h, w, h)
    return np.hstack(
        [objects[:, :1], corners[:, :2].clip(0), corners[:, 2:].clip(max=1), objects[:, 5:]]
    )


def _proposal(sampler: dict[str, Any], aspect: float, rng: Random) -> Window:
    scale = rng.uniform(*sampler["scales"]) + 1e-12
    narrow, wide = (ratio / aspect for ratio in sampler["aspect_ratios"])
    stretch = math.sqrt(rng.uniform(max(narrow, scale**2), min(wide, scale**-2)))
    w, h = min(scale * stretch, 1), min(scale / stretch, 1)
    return rng.uniform(0, 1 - w), rng.uniform(0, 1 - h), w, h


def _objects_kept(
    objects: np.ndarray, window: Window, sampler: dict[str, Any], p: Any
) -> np.ndarray:
    """Which objects stay in `window`: none, unless one of them meets all the sampler's limits."""
    x, y, w, h = window
    starts, ends = objects[:, 1:3], objects[:, 3:5]
    areas = (ends - starts).prod(axis=1)
    common = (ends.clip(max=(x + w, y + h)) - starts.clip(min=(x, y))).clip(0).prod(axis=1)
    measures = (
        common / np.array([areas + w * h - common, np.full_like(areas, w * h), areas])
    ).clip(max=1)
    limits = np.array([sampler[name] for name in _MEASURES])
    suits = ((limits[:, :1] <= measures) & (measures <= limits[:, 1:])).all(axis=0).any()
    if p.crop_emit_mode == "overlap":
        return suits & (measures[2] > p.emit_overlap_thresh)
    middles = (starts + ends) / 2
    return suits & ((middles >= (x, y)) & (middles < (x + w, y + h))).all(axis=1)


def _cropped(
    pixels: np.ndarray, objects: np.ndarray, p: Any, rng: Random
) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = pixels.shape[:2]
    for sampler in rng.sample(p.crop_samplers, len(p.crop_samplers)):
        for _ in range(sampler["trials"]):
            window = _proposal(sampler, columns / rows, rng)
            left, top, width, height = (np.array(window) * ((columns, rows) * 2)).astype(int)
            kept = _objects_kept(objects, window, sampler, p)
            if width and height and (kept.any() or not len(objects)):
                part = pixels[top : top + height, left : left + width]
                return part, _projected(objects[kept], window)
    return pixels, objects


def _fitted(pixels: np.ndarray, p: Any, rng: Random) -> np.ndarray:
    wanted, found = np.array([p.data_shape[:0:-1], pixels.shape[1::-1]], np.float32)
    if p.resize_mode != "force":
        factor = np.min(wanted / found)
        wanted = found if p.resize_mode == "shrink" and factor >= 1 else found * factor
    return steps.resized(pixels, [max(int(side), 1) for side in wanted], p, rng)


def augment(
    pixels: np.ndarray, objects: np.ndarray, p: Any, rng: Random
) -> tuple[np.ndarray, np.ndarray]:
    """`pixels`, no larger than `data_shape`, and the objects that they still show."""
    pixels = _recoloured(steps.prescaled(pixels, p, rng), p, rng)
    if rng.random() < p.rand_mirror_prob:
        pixels = steps.mirrored(pixels)
        objects[:, [1, 3]] = 1 - objects[:, [3, 1]]
    growth = rng.uniform(1, p.max_pad_scale)
    if rng.random() < p.rand_pad_prob and growth >= _LEAST_PADDING:
        x, y = rng.uniform(0, growth - 1), rng.uniform(0, growth - 1)
        sides = zip((y, x), pixels.shape, strict=False)
        margins = [int(part * side) for at, side in sides for part in (at, growth - 1 - at)]
        pixels = steps.framed(pixels, margins, p)
        objects = _projected(objects, (-x, -y, growth, growth))
    if rng.random() < p.rand_crop_prob:
        pixels, objects = _cropped(pixels, objects, p, rng)
    return _fitted(pixels, p, rng), objects

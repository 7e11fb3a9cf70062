"""Augmenters for detection: callables from an image and its objects to both again.

Objects are the rows (class, left, top, right, bottom, ...), in fractions of the image's sides.
"""

from __future__ import annotations

import math
import random
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .._array.dialects import bridged
from ..ndarray import NDArray
from ._augmenters import Augmenter, Described, ForceResizeAug, ResizeAug, colour_steps
from ._functions import copyMakeBorder, fixed_crop

__all__ = [
    "CreateDetAugmenter", "CreateMultiRandCropAugmenter", "DetAugmenter", "DetBorrowAug",
    "DetHorizontalFlipAug", "DetRandomCropAug", "DetRandomPadAug", "DetRandomSelectAug",
]  # fmt: skip

Sample = tuple[NDArray, np.ndarray]
_CORNERS = np.s_[:, 1:5]


class DetAugmenter(Described):
    """The base of detection augmenters. Subclasses define `__call__`."""

    def __call__(self, src: NDArray, label: np.ndarray) -> Sample:
        raise NotImplementedError(f"{type(self).__name__} must define __call__")


class DetBorrowAug(DetAugmenter):
    """Applies an ordinary `augmenter`, which must leave the objects where they are."""

    def __init__(self, augmenter: Augmenter) -> None:
        if not isinstance(augmenter, Augmenter):
            raise TypeError(f"expected an Augmenter, not {type(augmenter).__name__}")
        super().__init__()
        self.augmenter = augmenter

    def dumps(self) -> Any:
        return self._tagged(self.augmenter.dumps())

    def __call__(self, src: NDArray, label: np.ndarray) -> Sample:
        return self.augmenter(src), label


class DetRandomSelectAug(DetAugmenter):
    """Applies one of `aug_list`, or with probability `skip_prob` none."""

    def __init__(self, aug_list: Any, skip_prob: float = 0) -> None:
        super().__init__(skip_prob=skip_prob)
        self.aug_list = list(aug_list) if isinstance(aug_list, (list, tuple)) else [aug_list]
        if not all(isinstance(choice, DetAugmenter) for choice in self.aug_list):
            raise ValueError("each item of aug_list must be a DetAugmenter")
        self.skip_prob = skip_prob if self.aug_list else 1

    def dumps(self) -> Any:
        return self._tagged([choice.dumps() for choice in self.aug_list])

    def __call__(self, src: NDArray, label: np.ndarray) -> Sample:
        if random.random() >= self.skip_prob:
            random.shuffle(self.aug_list)
            src, label = self.aug_list[0](src, label)
        return src, label


class DetHorizontalFlipAug(DetAugmenter):
    """Mirrors with probability `p`. The objects are changed in place."""

    def __init__(self, p: float) -> None:
        super().__init__(p=p)
        self.p = p

    @bridged
    def __call__(self, src: NDArray, label: np.ndarray) -> Sample:
        if random.random() >= self.p:
            return src, label
        label[:, [1, 3]] = 1 - label[:, [3, 1]]
        return src.flip(axis=1), label


def _interval(bounds: Any) -> Any:
    return bounds if isinstance(bounds, (list, tuple)) else (bounds, bounds)


def _areas(corners: np.ndarray) -> np.ndarray:
    return (corners[:, 2:] - corners[:, :2]).clip(0).prod(axis=1)


def _seen_from(label: np.ndarray, window: Sequence[int], width: int, height: int) -> np.ndarray:
    """The objects in fractions of `window`, an (x, y, width, height) in the image's pixels."""
    x, y, w, h = window
    moved = label.copy()
    moved[_CORNERS] = (label[_CORNERS] * np.tile([width, height], 2) - (x, y, x, y)) / (w, h, w, h)
    return moved


def _some_height(lowest: int, highest: int) -> int:
    return random.randint(lowest, highest) if lowest < highest else highest


class _RandomWindow(DetAugmenter):
    """Tries windows of random proportions, whose area is a multiple of the image's."""

    aspect_ratio_range: Sequence[float]
    area_range: Sequence[float]
    max_attempts: int

    def __init__(self, area_above: float, **settings: Any) -> None:
        for name in ("aspect_ratio_range", "area_range"):
            settings[name] = _interval(settings[name])
        super().__init__(**settings)
        vars(self).update(settings)
        (narrow, wide), (small, large) = self.aspect_ratio_range, self.area_range
        self.enabled = 0 < narrow <= wide and small <= large and large > area_above
        if not self.enabled:
            ranges = f"area_range {self.area_range}, aspect_ratio_range {self.aspect_ratio_range}"
            warnings.warn(f"{type(self).__name__} does nothing with {ranges}", stacklevel=3)

    def _attempts(self, width: int, height: int) -> Iterator[tuple[float, int, int]]:
        """For each attempt, an aspect ratio and the least and greatest height that go with it."""
        for _ in range(self.max_attempts if self.enabled else 0):
            ratio = random.uniform(*self.aspect_ratio_range)
            low, high = (round(math.sqrt(x * height * width / ratio)) for x in self.area_range)
            yield ratio, low, high


class DetRandomCropAug(_RandomWindow):
    """Cuts out a random part, which holds over `min_object_covered` of each object that it touches.

    Objects of which no more than `min_eject_coverage` remains are dropped. After `max_attempts`
    failures the sample is left as it is.
    """

    min_object_covered: float
    min_eject_coverage: float

    def __init__(
        self,
        min_object_covered: float = 0.1,
        aspect_ratio_range: Any = (0.75, 1.33),
        area_range: Any = (0.05, 1.0),
        min_eject_coverage: float = 0.3,
        max_attempts: int = 50,
    ) -> None:
        super().__init__(
            0,
            min_object_covered=min_object_covered,
            aspect_ratio_range=aspect_ratio_range,
            area_range=area_range,
            min_eject_coverage=min_eject_coverage,
            max_attempts=max_attempts,
        )

    def _windows(self, width: int, height: int) -> Iterator[tuple[int, int, int, int]]:
        least, most = (share * height * width for share in self.area_range)
        for ratio, low, high in self._attempts(width, height):
            if round(high * ratio) > width:
                high = int((width + 0.4999999) / ratio)
            h = _some_height(low, min(high, height))
            # Rounding the width can put the area just outside its range.
            h += h * round(h * ratio) < least
            h -= h * round(h * ratio) > most
            w = round(h * ratio)
            if least <= w * h <= most and w <= width and 0 <= h <= height:
                y, x = random.randint(0, height - h), random.randint(0, width - w)
                if w * h >= 2:
                    yield x, y, w, h

    def __call__(self, src: NDArray, label: np.ndarray) -> Sample:
        height, width = src.shape[:2]
        pixels = _areas(label[_CORNERS]) * width * height
        for x, y, w, h in self._windows(width, height):
            moved = _seen_from(label, (x, y, w, h), width, height)
            moved[_CORNERS] = moved[_CORNERS].clip(0, 1)
            shares = _areas(moved[_CORNERS]) * w * h / np.where(pixels > 0, pixels, np.inf)
            touched = shares[(shares > 0) & (pixels > 2)]
            kept = shares > max(self.min_eject_coverage, 0)
            if touched.size and touched.min() > self.min_object_covered and kept.any():
                return fixed_crop(src, x, y, w, h), moved[kept]
        return src, label


class DetRandomPadAug(_RandomWindow):
    """Puts the image at a random place on a larger canvas of the colour `pad_val`."""

    pad_val: Any

    def __init__(
        self,
        aspect_ratio_range: Any = (0.75, 1.33),
        area_range: Any = (1.0, 3.0),
        max_attempts: int = 50,
        pad_val: Any = (128, 128, 128),
    ) -> None:
        super().__init__(
            1,
            aspect_ratio_range=aspect_ratio_range,
            area_range=area_range,
            max_attempts=max_attempts,
            pad_val=pad_val,
        )

    def __call__(self, src: NDArray, label: np.ndarray) -> Sample:
        height, width = src.shape[:2]
        for ratio, low, high in self._attempts(width, height):
            if round(low * ratio) < width:
                low = int((width + 0.499999) / ratio)
            h = _some_height(max(low, height), high)
            w = round(h * ratio)
            if min(h - height, w - width) >= 2:
                top, left = random.randint(0, h - height), random.randint(0, w - width)
                margins = top, h - height - top, left, w - width - left
                colour = (self.pad_val,) * 3 if np.isscalar(self.pad_val) else self.pad_val
                canvas = copyMakeBorder(src, *margins, values=colour)
                return canvas, _seen_from(label, (-left, -top, w, h), width, height)
        return src, label


def CreateMultiRandCropAugmenter(
    min_object_covered: Any = 0.1,
    aspect_ratio_range: Any = (0.75, 1.33),
    area_range: Any = (0.05, 1.0),
    min_eject_coverage: Any = 0.3,
    max_attempts: Any = 50,
    skip_prob: float = 0,
) -> DetRandomSelectAug:
    """A choice among `DetRandomCropAug`s. An argument that is a list has a value for each."""
    settings = min_object_covered, aspect_ratio_range, area_range, min_eject_coverage, max_attempts
    columns = [x if isinstance(x, list) else [x] for x in settings]
    count = max(map(len, columns))
    if any(len(column) not in (1, count) for column in columns):
        raise ValueError(f"each list of crop settings must have 1 or {count} values")
    rows = zip(*(column * (count // len(column)) for column in columns), strict=True)
    return DetRandomSelectAug([DetRandomCropAug(*row) for row in rows], skip_prob)


def CreateDetAugmenter(
    data_shape: Sequence[int],
    resize: int = 0,
    rand_crop: float = 0,
    rand_pad: float = 0,
    rand_gray: float = 0,
    rand_mirror: bool = False,
    mean: Any = None,
    std: Any = None,
    brightness: float = 0,
    contrast: float = 0,
    saturation: float = 0,
    pca_noise: float = 0,
    hue: float = 0,
    inter_method: int = 2,
    min_object_covered: Any = 0.1,
    aspect_ratio_range: Any = (0.75, 1.33),
    area_range: Any = (0.05, 3.0),
    min_eject_coverage: Any = 0.3,
    max_attempts: Any = 50,
    pad_val: Any = (127, 127, 127),
) -> list[DetAugmenter]:
    """The standard pipeline: crop, mirror, pad, resize to `data_shape`, change colours, normalize.

    `rand_crop`, `rand_pad` and `rand_gray` are probabilities.
    """
    steps: list[Any] = [ResizeAug(resize, inter_method)] if resize > 0 else []
    if rand_crop > 0:
        limits = min_object_covered, aspect_ratio_range, area_range, min_eject_coverage
        steps += [CreateMultiRandCropAugmenter(*limits, max_attempts, 1 - rand_crop)]
    steps += [DetHorizontalFlipAug(0.5)] if rand_mirror > 0 else []
    if rand_pad > 0:
        padding = DetRandomPadAug(aspect_ratio_range, (1.0, area_range[1]), max_attempts, pad_val)
        steps += [DetRandomSelectAug(padding, 1 - rand_pad)]
    steps += [ForceResizeAug((data_shape[2], data_shape[1]), inter_method)]
    steps += colour_steps((brightness, contrast, saturation), hue, pca_noise, rand_gray, mean, std)
    return [DetBorrowAug(step) if isinstance(step, Augmenter) else step for step in steps]

"""The iterators over .rec files of images, for classification and for detection."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
import torch

from . import _augment, _box_augment, _pixels
from ._base import Batching, Delivery, Parts, require_that
from ._lists import split_objects
from ._records import Normalization, RecordIter, RecordSource


@dataclasses.dataclass(kw_only=True)
class _Classification:
    aug_seq: str = "aug_default"
    label_width: int = 1
    device_id: int = 0
    mirror: bool = False
    rand_mirror: bool = False
    max_random_contrast: float = 0
    max_random_illumination: float = 0


class ImageRecordIter(RecordIter):
    """Batches of augmented and normalized RGB images from `path_imgrec`, decoded in threads.

    The labels are those in the records, or in `path_imglist`. With `dtype` uint8 nothing is
    normalized, and with int8 just the mean is subtracted. `arguments()` lists the options.
    """

    option_groups = (
        RecordSource, Parts, Batching, Delivery, _Classification, _augment.Augmentation,
        Normalization,
    )  # fmt: skip
    _augmenter = "aug_default"
    _fixed_dtype: torch.dtype | None = None

    def _configure(self) -> None:
        _augment.check(self.options)
        require_that(self.options.label_width > 0, "label_width must be at least 1")
        self._label_size, self._dtype = self.options.label_width, self._fixed_dtype or self._dtype

    def _prepare(self, pixels: np.ndarray, label: Any, rng: Random) -> tuple[np.ndarray, Any]:
        p, count = self.options, np.size(label)
        require_that(count == p.label_width, f"it has {count} label(s), which is not label_width")
        return _augment.augment(pixels, p, rng) if p.aug_seq else pixels, label

    def _normalize(self, planes: np.ndarray, out: np.ndarray, rngs: Sequence[Random]) -> None:
        p = self.options
        flips = [p.mirror or (p.rand_mirror and rng.random() < 0.5) for rng in rngs]
        for image, flip in zip(planes, flips, strict=True):
            if flip:
                image[:] = _pixels.mirrored(image.reshape(-1, image.shape[2])).reshape(image.shape)
        # The mean image is subtracted before mirroring.
        mean = self._mean
        if mean.shape[2] > 1 and any(flips):
            mean = np.stack([mean[..., ::-1] if flip else mean for flip in flips])
        if out.dtype == np.uint8:
            out[:] = planes
        elif out.dtype == np.int8:
            out[:] = (planes - np.trunc(mean + np.copysign(0.5, mean))).clip(-128, 127)
        else:
            out[:] = planes  # Faster than converting inside the subtraction.
            if mean.any():
                out -= mean
            gains = (1 + _uniform_within(p.max_random_contrast, rngs)) * p.scale / self._std
            if (gains != 1).any():
                out *= gains
            if p.max_random_illumination:
                out += _uniform_within(p.max_random_illumination, rngs) * p.scale / self._std


def _uniform_within(limit: float, rngs: Sequence[Random]) -> np.ndarray:
    """For each image, a number within `limit` of zero."""
    return np.array([rng.uniform(-limit, limit) for rng in rngs], np.float32).reshape(-1, 1, 1, 1)


class ImageRecordUInt8Iter(ImageRecordIter):
    """`ImageRecordIter` with `dtype` uint8."""

    _fixed_dtype = torch.uint8


class ImageRecordInt8Iter(ImageRecordIter):
    """`ImageRecordIter` with `dtype` int8."""

    _fixed_dtype = torch.int8


@dataclasses.dataclass(kw_only=True)
class _Unpinned:
    device_id: int = -1


class ImageRecordIter_v1(ImageRecordIter):
    """MXNet's earlier `ImageRecordIter`, whose batches are not in pinned memory."""

    option_groups = (*ImageRecordIter.option_groups, _Unpinned)  # type: ignore[assignment]


class ImageRecordUInt8Iter_v1(ImageRecordIter_v1):
    """`ImageRecordIter_v1` with `dtype` uint8."""

    _fixed_dtype = torch.uint8


@dataclasses.dataclass(kw_only=True)
class _Detection:
    path_imgrec: str = "./data/imgrec.rec"
    aug_seq: str = "det_aug_default"
    label_width: int = -1
    label_pad_width: int = 0
    label_pad_value: float = -1
    std_r: float = 0
    std_g: float = 0
    std_b: float = 0
    std_a: float = 0


class ImageDetRecordIter(RecordIter):
    """`ImageRecordIter` for detection, with stored labels as `image.ImageDetIter` describes.

    A label in a batch is: the image's channels, height and width, the length of the stored label
    after augmentation, that label, and `label_pad_value` up to `label_pad_width`.
    """

    option_groups = (
        RecordSource, Parts, Batching, Delivery, Normalization, _box_augment.BoxAugmentation,
        _Detection,
    )  # fmt: skip
    _augmenter = "det_aug_default"

    def _configure(self) -> None:
        p = self.options
        require_that(self._dtype.is_floating_point, "dtype must be a floating-point type")
        _pixels.check_interpolation(p)
        p.crop_samplers = _box_augment.crop_samplers(p)
        self._std = np.where(self._std > 0, self._std, np.float32(1))
        if (self._mean > 0).any():
            p.mean_img = ""  # Here the mean of each channel takes precedence.
        sizes = map(len, self._listed.values()) if p.path_imglist else self._stored_label_sizes()
        longest = max(sizes, default=0)
        fits = not 0 < p.label_pad_width < longest
        require_that(fits, f"label_pad_width is {p.label_pad_width}, and a label has {longest}")
        self._label_size = 4 + max(longest, p.label_pad_width)

    def _stored_label_sizes(self) -> Any:
        for position in range(len(self._places)):
            with self._record(position) as (_, label, _):
                size, wanted = np.size(label), self.options.label_width
                require_that(wanted <= 0 or size == wanted, f"{size} labels are not label_width")
            yield size

    def _prepare(self, pixels: np.ndarray, label: Any, rng: Random) -> tuple[np.ndarray, Any]:
        p, values = self.options, np.ravel(label)
        if p.aug_seq:
            header, objects = split_objects(values)
            pixels, objects = _box_augment.augment(pixels, objects, p, rng)
            values = np.append(header, objects)
        row = np.full(self._label_size, p.label_pad_value, np.float32)
        row[: 4 + values.size] = p.data_shape[0], *pixels.shape[:2], values.size, *values
        return pixels, row

    def _check_smaller(self, rows: int, columns: int) -> None:
        if rows > self.options.data_shape[1] or columns > self.options.data_shape[2]:
            super()._check_smaller(rows, columns)

    def _normalize(self, planes: np.ndarray, out: np.ndarray, rngs: Sequence[Random]) -> None:
        np.subtract(planes, self._mean, out=out)
        out *= self.options.scale / self._std

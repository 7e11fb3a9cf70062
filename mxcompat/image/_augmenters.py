"""Augmenters: callables from an image to an image. Those of colour change theirs in place."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import ndarray as nd
from .._array.dialects import bridged
from .._ops.image.colour import COLOUR_AXES, COLOUR_SPREADS, LUMA
from ..ndarray import NDArray
from . import _functions as functions
from ._functions import Size

__all__ = [
    "Augmenter", "BrightnessJitterAug", "CastAug", "CenterCropAug", "ColorJitterAug",
    "ColorNormalizeAug", "ContrastJitterAug", "CreateAugmenter", "ForceResizeAug",
    "HorizontalFlipAug", "HueJitterAug", "LightingAug", "RandomCropAug", "RandomGrayAug",
    "RandomOrderAug", "RandomSizedCropAug", "ResizeAug", "SaturationJitterAug", "SequentialAug",
]  # fmt: skip

_IMAGENET = {"mean": (123.68, 116.28, 103.53), "std": (58.395, 57.12, 57.375)}


class Described:
    """Keeps the settings that it was made with, for `dumps`."""

    def __init__(self, **kwargs: Any) -> None:
        values = {k: x.asnumpy() if isinstance(x, NDArray) else x for k, x in kwargs.items()}
        self._kwargs = {
            k: x.tolist() if isinstance(x, np.ndarray) else x for k, x in values.items()
        }

    def _tagged(self, settings: Any) -> list[Any]:
        return [type(self).__name__.lower(), settings]

    def dumps(self) -> Any:
        """The name and the settings: JSON text, or a list where other augmenters are inside."""
        return json.dumps(self._tagged(self._kwargs))


class Augmenter(Described):
    """The base of augmenters. Subclasses define `__call__`."""

    def __call__(self, src: NDArray) -> NDArray:
        raise NotImplementedError(f"{type(self).__name__} must define __call__")


class SequentialAug(Augmenter):
    """Applies the augmenters `ts` in order."""

    def __init__(self, ts: list[Any]) -> None:
        super().__init__()
        self.ts = ts

    def dumps(self) -> Any:
        return self._tagged([step.dumps() for step in self.ts])

    def __call__(self, src: NDArray) -> NDArray:
        for step in self.ts:
            src = step(src)
        return src


class RandomOrderAug(SequentialAug):
    """Applies the augmenters `ts` in a random order."""

    def __call__(self, src: NDArray) -> NDArray:
        random.shuffle(self.ts)
        return super().__call__(src)


class _SizedAug(Augmenter):
    """One whose results have a `size`. `interp` is as for `imresize`, or 9 (auto), 10 (random)."""

    def __init__(self, size: Any, interp: int = 2) -> None:
        super().__init__(size=size, interp=interp)
        self.size, self.interp = size, interp


class ResizeAug(_SizedAug):
    """Scales until the shorter side is `size`."""

    def __call__(self, src: NDArray) -> NDArray:
        return functions.resize_short(src, self.size, self.interp)


class ForceResizeAug(_SizedAug):
    """Resizes to (width, height), whatever the proportions."""

    def __call__(self, src: NDArray) -> NDArray:
        return functions.resize_to(src, self.size, self.interp)


class RandomCropAug(_SizedAug):
    """Cuts (width, height) from a random place."""

    def __call__(self, src: NDArray) -> NDArray:
        return functions.random_crop(src, self.size, self.interp)[0]


class CenterCropAug(_SizedAug):
    """Cuts (width, height) from the middle."""

    def __call__(self, src: NDArray) -> NDArray:
        return functions.center_crop(src, self.size, self.interp)[0]


class RandomSizedCropAug(Augmenter):
    """Applies `random_size_crop`."""

    def __init__(
        self, size: Size, area: Any, ratio: Any, interp: int = 2, *, min_area: Any = None
    ) -> None:
        self.size, self.ratio, self.interp = size, ratio, interp
        self.area = functions.chosen_area(area, min_area)
        super().__init__(size=size, area=self.area, ratio=ratio, interp=interp)

    def __call__(self, src: NDArray) -> NDArray:
        return functions.random_size_crop(src, self.size, self.area, self.ratio, self.interp)[0]


class HorizontalFlipAug(Augmenter):
    """Mirrors with probability `p`."""

    def __init__(self, p: float) -> None:
        super().__init__(p=p)
        self.p = p

    @bridged
    def __call__(self, src: NDArray) -> NDArray:
        return src.flip(axis=1) if random.random() < self.p else src


class CastAug(Augmenter):
    """Converts to the dtype `typ`."""

    def __init__(self, typ: Any = "float32") -> None:
        super().__init__(type=typ)
        self.typ = typ

    def __call__(self, src: NDArray) -> NDArray:
        return src.astype(self.typ)


def _on_context_of(src: NDArray, values: Any) -> NDArray:
    return nd.array(values, src.context)


def _blend(src: NDArray, grey: NDArray | None, spread: float) -> NDArray:
    """Move `src` towards or away from `grey` (None for black), by a random part of `spread`."""
    change = random.uniform(-spread, spread)
    src *= 1 + change
    if grey is not None:
        src -= grey * change
    return src


def _luminance(src: NDArray) -> NDArray:
    return (src * _on_context_of(src, LUMA)).sum(axis=2, keepdims=True)


class BrightnessJitterAug(Augmenter):
    """Scales the brightness by a factor within `brightness` of 1."""

    def __init__(self, brightness: float) -> None:
        super().__init__(brightness=brightness)
        self.brightness = brightness

    def __call__(self, src: NDArray) -> NDArray:
        return _blend(src, None, self.brightness)


class ContrastJitterAug(Augmenter):
    """Scales the contrast by a factor within `contrast` of 1."""

    def __init__(self, contrast: float) -> None:
        super().__init__(contrast=contrast)
        self.contrast = contrast

    @bridged
    def __call__(self, src: NDArray) -> NDArray:
        return _blend(src, _luminance(src).mean(), self.contrast)


class SaturationJitterAug(Augmenter):
    """Scales the saturation by a factor within `saturation` of 1."""

    def __init__(self, saturation: float) -> None:
        super().__init__(saturation=saturation)
        self.saturation = saturation

    @bridged
    def __call__(self, src: NDArray) -> NDArray:
        return _blend(src, _luminance(src), self.saturation)


class ColorJitterAug(RandomOrderAug):
    """Jitters the brightness, the contrast and the saturation, in a random order."""

    def __init__(self, brightness: float, contrast: float, saturation: float) -> None:
        kinds = BrightnessJitterAug, ContrastJitterAug, SaturationJitterAug
        spreads = zip(kinds, (brightness, contrast, saturation), strict=True)
        super().__init__([kind(spread) for kind, spread in spreads if spread > 0])


class HueJitterAug(Augmenter):
    """Turns the hue, in YIQ space, by up to `hue` of a half turn."""

    tyiq = np.array([LUMA, (0.596, -0.274, -0.321), (0.211, -0.523, 0.311)])
    ityiq = np.array([(1, 0.956, 0.621), (1, -0.272, -0.647), (1, -1.107, 1.705)])

    def __init__(self, hue: float) -> None:
        super().__init__(hue=hue)
        self.hue = hue

    @bridged
    def __call__(self, src: NDArray) -> NDArray:
        angle = math.pi * random.uniform(-self.hue, self.hue)
        cos, sin = math.cos(angle), math.sin(angle)
        mix = self.ityiq @ np.array([(1, 0, 0), (0, cos, -sin), (0, sin, cos)]) @ self.tyiq
        return nd.dot(src, _on_context_of(src, mix.T))


class LightingAug(Augmenter):
    """Adds noise of deviation `alphastd` along the principal colours that are given."""

    def __init__(self, alphastd: float, eigval: Any, eigvec: Any) -> None:
        super().__init__(alphastd=alphastd, eigval=eigval, eigvec=eigvec)
        self.alphastd, self.eigval, self.eigvec = alphastd, eigval, eigvec

    @bridged
    def __call__(self, src: NDArray) -> NDArray:
        src += _on_context_of(
            src, (self.eigvec * np.random.normal(0, self.alphastd, 3)) @ self.eigval
        )
        return src


class RandomGrayAug(Augmenter):
    """Makes all three channels the same grey, with probability `p`."""

    def __init__(self, p: float) -> None:
        super().__init__(p=p)
        self.p, self.mat = p, nd.array([[share] * 3 for share in (0.21, 0.72, 0.07)])

    @bridged
    def __call__(self, src: NDArray) -> NDArray:
        return nd.dot(src, self.mat.as_in_context(src.context)) if random.random() < self.p else src


class ColorNormalizeAug(Augmenter):
    """Applies `color_normalize`."""

    def __init__(self, mean: Any, std: Any) -> None:
        super().__init__(mean=mean, std=std)
        self.mean, self.std = (x if x is None else nd.array(x) for x in (mean, std))

    @bridged
    def __call__(self, src: NDArray) -> NDArray:
        return functions.color_normalize(src, self.mean, self.std)


def channel_values(name: str, values: Any) -> Any:
    """The argument `mean` or `std`, in which True stands for that of ImageNet."""
    if values is True:
        return np.array(_IMAGENET[name])
    if values is not None and (np.isscalar(values) or len(values) not in (1, 3)):
        raise ValueError(f"{name} must be None, True, or an array of 1 or 3 values, not {values}")
    return values


def colour_steps(
    jitter: tuple[float, float, float], hue: float, noise: float, grey: float, mean: Any, std: Any
) -> list[Augmenter]:
    """The end of the standard pipelines: the cast to float32, and all that changes colours."""
    mean, std = channel_values("mean", mean), channel_values("std", std)
    lighting = LightingAug(noise, np.array(COLOUR_SPREADS), np.array(COLOUR_AXES))
    candidates = (
        (CastAug(), True),
        (ColorJitterAug(*jitter), any(jitter)),
        (HueJitterAug(hue), hue),
        (lighting, noise > 0),
        (RandomGrayAug(grey), grey > 0),
        (ColorNormalizeAug(mean, std), mean is not None or std is not None),
    )
    return [step for step, wanted in candidates if wanted]


def CreateAugmenter(
    data_shape: Sequence[int],
    resize: int = 0,
    rand_crop: bool = False,
    rand_resize: bool = False,
    rand_mirror: bool = False,
    mean: Any = None,
    std: Any = None,
    brightness: float = 0,
    contrast: float = 0,
    saturation: float = 0,
    hue: float = 0,
    pca_noise: float = 0,
    rand_gray: float = 0,
    inter_method: int = 2,
) -> list[Augmenter]:
    """The standard pipeline: resize, crop to `data_shape`, mirror, change colours, normalize."""
    size = data_shape[2], data_shape[1]
    steps: list[Augmenter] = [ResizeAug(resize, inter_method)] if resize > 0 else []
    if not rand_resize:
        steps.append((RandomCropAug if rand_crop else CenterCropAug)(size, inter_method))
    elif rand_crop:
        steps.append(RandomSizedCropAug(size, 0.08, (3 / 4, 4 / 3), inter_method))
    else:
        raise ValueError("rand_resize needs rand_crop")
    steps += [HorizontalFlipAug(0.5)] if rand_mirror else []
    jitter = brightness, contrast, saturation
    return steps + colour_steps(jitter, hue, pca_noise, rand_gray, mean, std)

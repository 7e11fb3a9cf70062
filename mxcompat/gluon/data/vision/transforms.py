"""Blocks that prepare images. Those before `ToTensor` take (height, width, channels).

A size is (width, height), or one number for both. An interpolation is as for `image.imresize`.
"""

from __future__ import annotations

import itertools
import random
from collections.abc import Iterable
from types import ModuleType
from typing import Any, ClassVar

import numpy as np

from .... import image
from ...._core.annotations import DTypeLike
from ..._blocks.hybrid import Value
from ..._support import UsageError, per_axis
from ...block import Block, HybridBlock
from ...nn import HybridSequential, Sequential


class Compose(Sequential):
    """Applies `transforms` in turn. Each run of hybrid blocks becomes one graph."""

    def __init__(self, transforms: Iterable[Any]) -> None:
        super().__init__()
        present = (block for block in transforms if block is not None)
        for hybrid, group in itertools.groupby(present, lambda x: isinstance(x, HybridBlock)):
            blocks = list(group)
            if hybrid and len(blocks) > 1:
                graph = HybridSequential()
                graph.add(*blocks)
                graph.hybridize()
                blocks = [graph]
            self.add(*blocks)


class RandomApply(Sequential):
    """Applies the block `transforms` with probability `p`."""

    def __init__(self, transforms: Any, p: float = 0.5) -> None:
        super().__init__()
        self.transforms, self.p = transforms, p

    def forward(self, x: Any) -> Any:
        return self.transforms(x) if random.random() <= self.p else x


class Cast(HybridBlock):
    """Converts to `dtype`."""

    def __init__(self, dtype: DTypeLike = "float32") -> None:
        super().__init__()
        self._dtype = dtype

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.cast(x, self._dtype)


class _ImageOperator(HybridBlock):
    """One operator of `nd.image`, with its parameters in order."""

    _operator: ClassVar[str]
    #: The attributes that held the parameters in MXNet, and do in its pickles, if not `_args`.
    _attributes: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any) -> None:
        super().__init__()
        self._args = args
        vars(self).update(zip(self._attributes, args, strict=False))

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        super().__setstate__(attributes)
        if "_args" not in attributes:
            self._args = tuple(attributes[name] for name in self._attributes)

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return getattr(F.image, self._operator)(x, *self._args)


class ToTensor(_ImageOperator):
    """Moves the channels before the height and the width, and divides by 255 into float32."""

    _operator = "to_tensor"

    def __init__(self) -> None:
        super().__init__()


class Normalize(_ImageOperator):
    """(x - mean) / std after `ToTensor`, with one number for all channels or one for each."""

    _operator = "normalize"
    _attributes = ("_mean", "_std")

    def __init__(self, mean: Any = 0.0, std: Any = 1.0) -> None:
        super().__init__(mean, std)


class Resize(_ImageOperator):
    """Resizes. With one number and `keep_ratio`, `size` is that of the shorter side."""

    _operator = "resize"
    _attributes = ("_size", "_keep", "_interpolation")

    def __init__(self, size: Any, keep_ratio: bool = False, interpolation: int = 1) -> None:
        super().__init__(size, keep_ratio, interpolation)


class CropResize(_ImageOperator):
    """Cuts out a rectangle, and resizes it if `size` is given."""

    _operator = "crop"
    _attributes = ("_x", "_y", "_width", "_height")

    def __init__(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        size: Any = None,
        interpolation: int | None = None,
    ) -> None:
        super().__init__(x, y, width, height)
        self._size, self._interpolation = size, interpolation

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        part = super().hybrid_forward(F, x)
        return F.image.resize(part, self._size, False, self._interpolation) if self._size else part


class CenterCrop(Block):
    """Cuts `size` from the middle. A smaller image is enlarged."""

    def __init__(self, size: Any, interpolation: int = 1) -> None:
        super().__init__()
        self._args = per_axis("size", size, 2), interpolation

    def forward(self, x: Any) -> Any:
        return image.center_crop(x, *self._args)[0]


class RandomResizedCrop(Block):
    """Resizes a random part, whose share of the area is in `scale` and whose shape in `ratio`."""

    def __init__(
        self,
        size: Any,
        scale: Any = (0.08, 1.0),
        ratio: Any = (3 / 4, 4 / 3),
        interpolation: int = 1,
    ) -> None:
        super().__init__()
        self._args = per_axis("size", size, 2), scale, ratio, interpolation

    def forward(self, x: Any) -> Any:
        return image.random_size_crop(x, *self._args)[0]


class Rotate(Block):
    """`image.imrotate`, after `ToTensor`."""

    def __init__(
        self, rotation_degrees: Any, zoom_in: bool = False, zoom_out: bool = False
    ) -> None:
        super().__init__()
        self._args = rotation_degrees, zoom_in, zoom_out

    def forward(self, x: Any) -> Any:
        return image.imrotate(x, *self._args)


class RandomRotation(Block):
    """`image.random_rotate` with probability `rotate_with_proba`, after `ToTensor`."""

    def __init__(
        self,
        angle_limits: tuple[float, float],
        zoom_in: bool = False,
        zoom_out: bool = False,
        rotate_with_proba: float = 1.0,
    ) -> None:
        super().__init__()
        if angle_limits[0] >= angle_limits[1]:
            raise UsageError(f"angle_limits must be (lower, higher), not {angle_limits}")
        if not 0 <= rotate_with_proba <= 1:
            raise UsageError(f"rotate_with_proba must be from 0 to 1, not {rotate_with_proba}")
        self._args, self._rotate_with_proba = (angle_limits, zoom_in, zoom_out), rotate_with_proba

    def forward(self, x: Any) -> Any:
        chosen = np.random.random() <= self._rotate_with_proba
        return image.random_rotate(x, *self._args) if chosen else x


class RandomFlipLeftRight(_ImageOperator):
    """Mirrors half of the images."""

    _operator = "random_flip_left_right"

    def __init__(self) -> None:
        super().__init__()


class RandomFlipTopBottom(_ImageOperator):
    """Turns half of the images upside down."""

    _operator = "random_flip_top_bottom"

    def __init__(self) -> None:
        super().__init__()


def _around_one(spread: float) -> tuple[float, float]:
    return max(1 - spread, 0), 1 + spread


class RandomBrightness(_ImageOperator):
    """Scales the brightness by a factor within `brightness` of 1."""

    _operator = "random_brightness"

    def __init__(self, brightness: float) -> None:
        super().__init__(*_around_one(brightness))


class RandomContrast(_ImageOperator):
    """Scales the contrast by a factor within `contrast` of 1."""

    _operator = "random_contrast"

    def __init__(self, contrast: float) -> None:
        super().__init__(*_around_one(contrast))


class RandomSaturation(_ImageOperator):
    """Scales the saturation by a factor within `saturation` of 1."""

    _operator = "random_saturation"

    def __init__(self, saturation: float) -> None:
        super().__init__(*_around_one(saturation))


class RandomHue(_ImageOperator):
    """Shifts the hue by up to `hue` of a full turn."""

    _operator = "random_hue"

    def __init__(self, hue: float) -> None:
        super().__init__(*_around_one(hue))


class RandomColorJitter(_ImageOperator):
    """Changes the brightness, contrast, saturation and hue, in a random order."""

    _operator = "random_color_jitter"

    def __init__(
        self, brightness: float = 0, contrast: float = 0, saturation: float = 0, hue: float = 0
    ) -> None:
        super().__init__(brightness, contrast, saturation, hue)


class RandomLighting(_ImageOperator):
    """Adds noise of deviation `alpha` along the principal colours of ImageNet."""

    _operator = "random_lighting"
    _attributes = ("_alpha",)

    def __init__(self, alpha: float) -> None:
        super().__init__(alpha)

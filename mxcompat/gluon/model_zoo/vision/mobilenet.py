"""MobileNet (Howard et al., 2017) and MobileNetV2 (Sandler et al., 2018)."""

from __future__ import annotations

from collections.abc import Iterator
from types import ModuleType
from typing import Any

from typing_extensions import Unpack

from ...._core.files import FileName
from ... import nn
from ..._blocks.base import BlockOptions
from ..._blocks.hybrid import Value
from ..._parameters.single import Contexts
from ...block import HybridBlock
from ._common import Classifier, chain, variant, with_weights

__all__ = [
    "MobileNet", "MobileNetV2", "get_mobilenet", "get_mobilenet_v2", "mobilenet0_5",
    "mobilenet0_25", "mobilenet0_75", "mobilenet1_0", "mobilenet_v2_0_5", "mobilenet_v2_0_25",
    "mobilenet_v2_0_75", "mobilenet_v2_1_0",
]  # fmt: skip

_MULTIPLIERS = 1.0, 0.75, 0.5, 0.25
#: Each stage's channels, number of blocks and first stride.
_V1 = (64, 1, 1), (128, 2, 2), (256, 2, 2), (512, 6, 2), (1024, 2, 2)
_V2 = (16, 1, 1), (24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1)


class RELU6(HybridBlock):
    """Clips to [0, 6]."""

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.clip(x, a_min=0, a_max=6, name="relu6")


def _conv(channels: int, kernel: int = 1, stride: int = 1, groups: int = 1) -> list[HybridBlock]:
    convolution = nn.Conv2D(channels, kernel, stride, kernel // 2, groups=groups, use_bias=False)
    return [convolution, nn.BatchNorm()]


def _blocks(stages: Any, multiplier: float) -> Iterator[tuple[int, int, int]]:
    """Each block's input channels, output channels and stride."""
    before = int(32 * multiplier)
    for channels, count, stride in stages:
        for index in range(count):
            yield before, int(channels * multiplier), 1 if index else stride
            before = int(channels * multiplier)


class LinearBottleneck(HybridBlock):
    """Widens the channels `t` times, filters each on its own, and narrows them without a ReLU."""

    def __init__(
        self, in_channels: int, channels: int, t: int, stride: int, **kwargs: Unpack[BlockOptions]
    ) -> None:
        super().__init__(**kwargs)
        self.use_shortcut, wide = (stride, in_channels) == (1, channels), in_channels * t
        with self.name_scope():
            self.out = nn.HybridSequential()
            self.out.add(*_conv(wide), RELU6(), *_conv(wide, 3, stride, wide), RELU6())
            self.out.add(*_conv(channels))

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        return F.elemwise_add(self.out(x), x) if self.use_shortcut else self.out(x)


class MobileNet(Classifier):
    """Depthwise separable convolutions, with all widths scaled by `multiplier`."""

    def __init__(
        self, multiplier: float = 1.0, classes: int = 1000, **kwargs: Unpack[BlockOptions]
    ) -> None:
        super().__init__(**kwargs)
        sizes = [(int(32 * multiplier), 3, 2, 1)]
        for before, after, stride in _blocks(_V1, multiplier):
            sizes += (before, 3, stride, before), (after, 1, 1, 1)
        with self.name_scope():
            layers = [x for size in sizes for x in (*_conv(*size), nn.Activation("relu"))]
            self.features = chain([*layers, nn.GlobalAvgPool2D(), nn.Flatten()])
            self.output = nn.Dense(classes)


def _v2_layers(multiplier: float) -> Iterator[HybridBlock]:
    yield from (*_conv(int(32 * multiplier), 3, 2), RELU6())
    for index, (before, after, stride) in enumerate(_blocks(_V2, multiplier)):
        yield LinearBottleneck(before, after, 6 if index else 1, stride)
    yield from (*_conv(int(1280 * max(multiplier, 1))), RELU6(), nn.GlobalAvgPool2D())


def _v2_head(classes: int) -> Iterator[HybridBlock]:
    yield from (nn.Conv2D(classes, 1, use_bias=False, prefix="pred_"), nn.Flatten())


class MobileNetV2(Classifier):
    """Inverted residual blocks, with all widths scaled by `multiplier`."""

    def __init__(
        self, multiplier: float = 1.0, classes: int = 1000, **kwargs: Unpack[BlockOptions]
    ) -> None:
        super().__init__(**kwargs)
        with self.name_scope():
            self.features = chain(_v2_layers(multiplier), "features_")
            self.output = chain(_v2_head(classes), "output_")


def get_mobilenet(
    multiplier: float,
    pretrained: bool = False,
    ctx: Contexts = None,
    root: FileName | None = None,
    **kwargs: Any,
) -> MobileNet:
    """MobileNet. Weights are published for the multipliers 1.0, 0.75, 0.5 and 0.25."""
    net = MobileNet(multiplier, **kwargs)
    return with_weights(net, f"mobilenet{float(multiplier)}", pretrained, ctx, root)


def get_mobilenet_v2(
    multiplier: float,
    pretrained: bool = False,
    ctx: Contexts = None,
    root: FileName | None = None,
    **kwargs: Any,
) -> MobileNetV2:
    """MobileNetV2. Weights are published for the multipliers 1.0, 0.75, 0.5 and 0.25."""
    net = MobileNetV2(multiplier, **kwargs)
    return with_weights(net, f"mobilenetv2_{float(multiplier)}", pretrained, ctx, root)


mobilenet1_0, mobilenet0_75, mobilenet0_5, mobilenet0_25 = (
    variant(f"mobilenet{width}", get_mobilenet, width) for width in _MULTIPLIERS
)
mobilenet_v2_1_0, mobilenet_v2_0_75, mobilenet_v2_0_5, mobilenet_v2_0_25 = (
    variant(f"mobilenetv2_{width}", get_mobilenet_v2, width) for width in _MULTIPLIERS
)

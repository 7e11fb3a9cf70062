"""ResNet (He et al., 2015), and its second version with pre-activation (He et al., 2016)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import Any, ClassVar

from typing_extensions import Unpack

from ...._core.files import FileName
from ... import nn
from ..._blocks.base import BlockOptions
from ..._blocks.hybrid import Value
from ..._parameters.single import Contexts
from ..._support import UsageError, one_of
from ...block import HybridBlock
from ._common import Classifier, chain, large_stem, normed_relu, variant, with_weights

__all__ = [
    "BasicBlockV1", "BasicBlockV2", "BottleneckV1", "BottleneckV2", "ResNetV1", "ResNetV2",
    "get_resnet", "resnet18_v1", "resnet18_v2", "resnet34_v1", "resnet34_v2", "resnet50_v1",
    "resnet50_v2", "resnet101_v1", "resnet101_v2", "resnet152_v1", "resnet152_v2",
]  # fmt: skip


def _conv(channels: int, kernel: int, stride: int = 1, in_channels: int = 0) -> HybridBlock:
    return nn.Conv2D(channels, kernel, stride, kernel // 2, use_bias=False, in_channels=in_channels)


def _conv3x3(channels: int, stride: int, in_channels: int) -> HybridBlock:
    return _conv(channels, 3, stride, in_channels)


class _Residual(HybridBlock):
    """Convolutions beside a shortcut, which `downsample` fits to their output."""

    def __init__(
        self,
        channels: int,
        stride: int,
        downsample: bool = False,
        in_channels: int = 0,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        self._add_body(self._convolutions(channels, stride, in_channels))
        self.downsample = self._shortcut(channels, stride, in_channels) if downsample else None

    def _convolutions(self, channels: int, stride: int, in_channels: int) -> list[HybridBlock]:
        return [_conv3x3(channels, stride, in_channels), _conv3x3(channels, 1, channels)]

    def _shortcut(self, channels: int, stride: int, in_channels: int) -> HybridBlock:
        return _conv(channels, 1, stride, in_channels)

    def _add_body(self, convolutions: list[HybridBlock]) -> None:
        raise NotImplementedError


class _PostActivated(_Residual):
    def _add_body(self, convolutions: list[HybridBlock]) -> None:
        *inner, last = convolutions
        layers = [layer for conv in inner for layer in (conv, *normed_relu())]
        self.body = chain([*layers, last, nn.BatchNorm()])

    def _shortcut(self, channels: int, stride: int, in_channels: int) -> HybridBlock:
        return chain([super()._shortcut(channels, stride, in_channels), nn.BatchNorm()])

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        total = self.body(x) + (x if self.downsample is None else self.downsample(x))
        return F.Activation(total, act_type="relu")


class _PreActivated(_Residual):
    def _add_body(self, convolutions: list[HybridBlock]) -> None:
        for number, conv in enumerate(convolutions, 1):
            setattr(self, f"bn{number}", nn.BatchNorm())
            setattr(self, f"conv{number}", conv)

    def hybrid_forward(self, F: ModuleType, x: Value) -> Value:
        shortcut = x
        for number in range(1, 4 if hasattr(self, "conv3") else 3):
            x = F.Activation(getattr(self, f"bn{number}")(x), act_type="relu")
            if number == 1 and self.downsample is not None:
                shortcut = self.downsample(x)
            x = getattr(self, f"conv{number}")(x)
        return x + shortcut


class BasicBlockV1(_PostActivated):
    """Two 3x3 convolutions, each followed by BatchNorm."""


class BasicBlockV2(_PreActivated):
    """Two 3x3 convolutions, each after BatchNorm and ReLU."""


class BottleneckV1(_PostActivated):
    """A 3x3 convolution on a quarter of the channels, between two 1x1 ones. The first strides."""

    def _convolutions(self, channels: int, stride: int, in_channels: int) -> list[HybridBlock]:
        narrow = channels // 4
        return [nn.Conv2D(narrow, 1, stride), _conv3x3(narrow, 1, narrow), nn.Conv2D(channels, 1)]


class BottleneckV2(_PreActivated):
    """A 3x3 convolution on a quarter of the channels, between two 1x1 ones. The 3x3 strides."""

    def _convolutions(self, channels: int, stride: int, in_channels: int) -> list[HybridBlock]:
        narrow = channels // 4
        return [_conv(narrow, 1), _conv3x3(narrow, stride, narrow), _conv(channels, 1)]


class _ResNet(Classifier):
    """Stage i has `layers[i]` blocks of `channels[i + 1]`. `thumbnail` is for small images."""

    _preactivated: ClassVar[bool]

    def __init__(
        self,
        block: Callable[..., Any],
        layers: Sequence[int],
        channels: Sequence[int],
        classes: int = 1000,
        thumbnail: bool = False,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        if len(channels) != len(layers) + 1:
            raise UsageError(f"{len(layers)} stages need {len(layers) + 1} numbers of channels")
        super().__init__(**kwargs)
        with self.name_scope():
            parts: list[HybridBlock] = (
                [nn.BatchNorm(scale=False, center=False)] if self._preactivated else []
            )
            parts += [_conv(channels[0], 3)] if thumbnail else large_stem(channels[0])
            for stage, count in enumerate(layers, 1):
                sizes = channels[stage], min(stage, 2), stage, channels[stage - 1]
                parts.append(self._make_layer(block, count, *sizes))
            ending: list[HybridBlock] = [nn.GlobalAvgPool2D()]
            if self._preactivated:
                ending = [*normed_relu(), *ending, nn.Flatten()]
            self.features = chain(parts + ending)
            self.output = nn.Dense(classes, in_units=channels[-1])

    def _make_layer(
        self,
        block: Callable[..., Any],
        layers: int,
        channels: int,
        stride: int,
        stage_index: int,
        in_channels: int = 0,
    ) -> Any:
        def blocks() -> Iterator[HybridBlock]:
            for step, before in [(stride, in_channels)] + [(1, channels)] * (layers - 1):
                yield block(channels, step, before != channels, in_channels=before, prefix="")

        return chain(blocks(), f"stage{stage_index}_")


class ResNetV1(_ResNet):
    """A residual network of BasicBlockV1 or BottleneckV1."""

    _preactivated = False


class ResNetV2(_ResNet):
    """A residual network of BasicBlockV2 or BottleneckV2."""

    _preactivated = True


_WIDTHS = {"basic_block": [64, 64, 128, 256, 512], "bottle_neck": [64, 256, 512, 1024, 2048]}
#: For each depth: the kind of block, the number of them in each stage, and the channels.
resnet_spec = {
    depth: (kind, layers, _WIDTHS[kind])
    for depth, kind, layers in (
        (18, "basic_block", [2, 2, 2, 2]),
        (34, "basic_block", [3, 4, 6, 3]),
        (50, "bottle_neck", [3, 4, 6, 3]),
        (101, "bottle_neck", [3, 4, 23, 3]),
        (152, "bottle_neck", [3, 8, 36, 3]),
    )
}
resnet_net_versions = [ResNetV1, ResNetV2]
resnet_block_versions = [
    {"basic_block": BasicBlockV1, "bottle_neck": BottleneckV1},
    {"basic_block": BasicBlockV2, "bottle_neck": BottleneckV2},
]


def get_resnet(
    version: int,
    num_layers: int,
    pretrained: bool = False,
    ctx: Contexts = None,
    root: FileName | None = None,
    **kwargs: Any,
) -> Any:
    """ResNet of version 1 or 2, with 18, 34, 50, 101 or 152 layers."""
    index = one_of("version", version, (1, 2)) - 1
    kind, *sizes = resnet_spec[one_of("num_layers", num_layers, resnet_spec)]
    net = resnet_net_versions[index](resnet_block_versions[index][kind], *sizes, **kwargs)
    return with_weights(net, f"resnet{num_layers}_v{version}", pretrained, ctx, root)


resnet18_v1, resnet34_v1, resnet50_v1, resnet101_v1, resnet152_v1 = (
    variant(f"resnet{depth}_v1", get_resnet, 1, depth) for depth in resnet_spec
)
resnet18_v2, resnet34_v2, resnet50_v2, resnet101_v2, resnet152_v2 = (
    variant(f"resnet{depth}_v2", get_resnet, 2, depth) for depth in resnet_spec
)

"""SqueezeNet (Iandola et al., 2016)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from typing_extensions import Unpack

from ...._core.files import FileName
from ... import nn
from ..._blocks.base import BlockOptions
from ..._parameters.single import Contexts
from ..._support import one_of
from ...block import HybridBlock
from ._common import Classifier, chain, fork, variant, with_weights

__all__ = ["SqueezeNet", "squeezenet1_0", "squeezenet1_1"]

#: The first convolution's channels and kernel, and the fire modules that follow each pooling.
_VERSIONS = {
    "1.0": ((96, 7), ((16, 16, 32), (32, 48, 48, 64), (64,))),
    "1.1": ((64, 3), ((16, 16), (32, 32), (48, 48, 64, 64))),
}


def _conv(channels: int, kernel: int, stride: int = 1, padding: int = 0) -> list[HybridBlock]:
    return [nn.Conv2D(channels, kernel, stride, padding), nn.Activation("relu")]


def _fire(width: int) -> HybridBlock:
    squeeze = chain(_conv(width, 1))
    return chain([squeeze, fork(chain(_conv(4 * width, k, 1, k // 2)) for k in (1, 3))])


def _layers(version: str) -> Iterator[HybridBlock]:
    stem, stages = _VERSIONS[version]
    yield from _conv(*stem, stride=2)
    for widths in stages:
        yield nn.MaxPool2D(3, 2, ceil_mode=True)
        yield from map(_fire, widths)
    yield nn.Dropout(0.5)


class SqueezeNet(Classifier):
    """Version "1.0", or "1.1", which pools earlier and so is cheaper."""

    def __init__(self, version: str, classes: int = 1000, **kwargs: Unpack[BlockOptions]) -> None:
        super().__init__(**kwargs)
        with self.name_scope():
            self.features = chain(_layers(one_of("version", version, _VERSIONS)))
            self.output = chain([*_conv(classes, 1), nn.AvgPool2D(13), nn.Flatten()])


def get_squeezenet(
    version: str,
    pretrained: bool = False,
    ctx: Contexts = None,
    root: FileName | None = None,
    **kwargs: Any,
) -> SqueezeNet:
    """SqueezeNet of either version."""
    net = SqueezeNet(version, **kwargs)
    return with_weights(net, f"squeezenet{version}", pretrained, ctx, root)


squeezenet1_0, squeezenet1_1 = (variant(f"squeezenet{v}", get_squeezenet, v) for v in _VERSIONS)

"""DenseNet-BC (Huang et al., 2016)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from typing_extensions import Unpack

from ...._core.files import FileName
from ... import nn
from ..._blocks.base import BlockOptions
from ..._parameters.single import Contexts
from ...block import HybridBlock
from ...contrib.nn import Identity
from ._common import Classifier, chain, fork, large_stem, normed_relu, variant, with_weights

__all__ = ["DenseNet", "densenet121", "densenet161", "densenet169", "densenet201"]

#: For each depth: the first channels, the growth rate and the number of layers in each stage.
densenet_spec = {
    121: (64, 32, [6, 12, 24, 16]),
    161: (96, 48, [6, 12, 36, 24]),
    169: (64, 32, [6, 12, 32, 32]),
    201: (64, 32, [6, 12, 48, 32]),
}


def _bn_relu_conv(channels: int, kernel: int) -> list[HybridBlock]:
    return [*normed_relu(), nn.Conv2D(channels, kernel, padding=kernel // 2, use_bias=False)]


def _dense_layer(channels: int, bn_size: int, dropout: float) -> HybridBlock:
    layers = _bn_relu_conv(bn_size * channels, 1) + _bn_relu_conv(channels, 3)
    return fork([Identity(), chain([*layers, nn.Dropout(dropout)] if dropout else layers)])


class DenseNet(Classifier):
    """Stages in which each layer adds `growth_rate` channels to all the earlier ones."""

    def __init__(
        self,
        num_init_features: int,
        growth_rate: int,
        block_config: Sequence[int],
        bn_size: int = 4,
        dropout: float = 0,
        classes: int = 1000,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        super().__init__(**kwargs)
        with self.name_scope():
            layers, channels = large_stem(num_init_features), num_init_features
            for stage, count in enumerate(block_config, 1):
                if stage > 1:
                    channels //= 2
                    layers.append(chain([*_bn_relu_conv(channels, 1), nn.AvgPool2D(2, 2)]))
                growths = (_dense_layer(growth_rate, bn_size, dropout) for _ in range(count))
                layers.append(chain(growths, f"stage{stage}_"))
                channels += count * growth_rate
            self.features = chain([*layers, *normed_relu(), nn.AvgPool2D(7), nn.Flatten()])
            self.output = nn.Dense(classes)


def get_densenet(
    num_layers: int,
    pretrained: bool = False,
    ctx: Contexts = None,
    root: FileName | None = None,
    **kwargs: Any,
) -> DenseNet:
    """DenseNet with 121, 161, 169 or 201 layers."""
    net = DenseNet(*densenet_spec[num_layers], **kwargs)
    return with_weights(net, f"densenet{num_layers}", pretrained, ctx, root)


densenet121, densenet161, densenet169, densenet201 = (
    variant(f"densenet{depth}", get_densenet, depth) for depth in densenet_spec
)

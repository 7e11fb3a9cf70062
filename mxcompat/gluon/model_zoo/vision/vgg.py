"""VGG (Simonyan and Zisserman, 2014)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from typing_extensions import Unpack

from ...._core.files import FileName
from ....initializer import Xavier
from ... import nn
from ..._blocks.base import BlockOptions
from ..._parameters.single import Contexts
from ..._support import UsageError
from ...block import HybridBlock
from ._common import Classifier, chain, variant, with_weights

__all__ = [
    "VGG", "get_vgg", "vgg11", "vgg11_bn", "vgg13", "vgg13_bn", "vgg16", "vgg16_bn", "vgg19",
    "vgg19_bn",
]  # fmt: skip

#: For each depth, the number of convolutions in each stage, and their channels.
vgg_spec = {
    depth: ([early] * 2 + [late] * 3, [64, 128, 256, 512, 512])
    for depth, early, late in ((11, 1, 2), (13, 2, 2), (16, 2, 3), (19, 2, 4))
}


def _layers(
    counts: Sequence[int], widths: Sequence[int], batch_norm: bool
) -> Iterator[HybridBlock]:
    init = Xavier(rnd_type="gaussian", factor_type="out", magnitude=2)
    for count, width in zip(counts, widths, strict=True):
        for _ in range(count):
            yield nn.Conv2D(width, 3, padding=1, weight_initializer=init)
            if batch_norm:
                yield nn.BatchNorm()
            yield nn.Activation("relu")
        yield nn.MaxPool2D(strides=2)
    for _ in range(2):
        yield from (nn.Dense(4096, "relu", weight_initializer="normal"), nn.Dropout(0.5))


class VGG(Classifier):
    """Stages of `layers[i]` 3x3 convolutions with `filters[i]` channels, then dense layers."""

    def __init__(
        self,
        layers: Sequence[int],
        filters: Sequence[int],
        classes: int = 1000,
        batch_norm: bool = False,
        **kwargs: Unpack[BlockOptions],
    ) -> None:
        if len(layers) != len(filters):
            raise UsageError(f"{len(layers)} stages need as many filters, not {len(filters)}")
        super().__init__(**kwargs)
        with self.name_scope():
            self.features = chain(_layers(layers, filters, batch_norm))
            self.output = nn.Dense(classes, weight_initializer="normal")


def get_vgg(
    num_layers: int,
    pretrained: bool = False,
    ctx: Contexts = None,
    root: FileName | None = None,
    **kwargs: Any,
) -> VGG:
    """VGG with 11, 13, 16 or 19 layers."""
    name = f"vgg{num_layers}{'_bn' if kwargs.get('batch_norm') else ''}"
    return with_weights(VGG(*vgg_spec[num_layers], **kwargs), name, pretrained, ctx, root)


vgg11, vgg13, vgg16, vgg19 = (variant(f"vgg{depth}", get_vgg, depth) for depth in vgg_spec)
vgg11_bn, vgg13_bn, vgg16_bn, vgg19_bn = (
    variant(f"vgg{depth}_bn", get_vgg, depth, batch_norm=True) for depth in vgg_spec
)

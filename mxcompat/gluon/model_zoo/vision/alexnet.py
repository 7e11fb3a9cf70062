"""AlexNet (Krizhevsky, 2014)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from typing_extensions import Unpack

from ...._core.files import FileName
from ... import nn
from ..._blocks.base import BlockOptions
from ..._parameters.single import Contexts
from ...block import HybridBlock
from ._common import MODELS, Classifier, chain, with_weights

__all__ = ["AlexNet", "alexnet"]

#: The convolutions before each pooling, as (channels, kernel, stride, padding).
_STAGES = [(64, 11, 4, 2)], [(192, 5, 1, 2)], [(384, 3, 1, 1), (256, 3, 1, 1), (256, 3, 1, 1)]


def _layers() -> Iterator[HybridBlock]:
    for stage in _STAGES:
        yield from (nn.Conv2D(*sizes, activation="relu") for sizes in stage)
        yield nn.MaxPool2D(3, 2)
    yield nn.Flatten()
    for _ in range(2):
        yield from (nn.Dense(4096, "relu"), nn.Dropout(0.5))


class AlexNet(Classifier):
    """Five convolutions and three dense layers."""

    def __init__(self, classes: int = 1000, **kwargs: Unpack[BlockOptions]) -> None:
        super().__init__(**kwargs)
        with self.name_scope():
            self.features, self.output = chain(_layers()), nn.Dense(classes)


def alexnet(
    pretrained: bool = False, ctx: Contexts = None, root: FileName | None = None, **kwargs: Any
) -> AlexNet:
    """AlexNet, with its published weights from `root` on `ctx` if `pretrained`."""
    return with_weights(AlexNet(**kwargs), "alexnet", pretrained, ctx, root)


MODELS["alexnet"] = alexnet

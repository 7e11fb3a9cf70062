"""Inception v3 (Szegedy et al., 2015), for images of 299 by 299."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from typing_extensions import Unpack

from ...._core.files import FileName
from ... import nn
from ..._blocks.base import BlockOptions
from ..._parameters.single import Contexts
from ...block import HybridBlock
from ._common import MODELS, Classifier, chain, fork, with_weights

__all__ = ["Inception3", "inception_v3"]

_ROW, _COLUMN = (1, 7), (7, 1)


def _conv(
    channels: int, kernel: int | tuple[int, int], stride: int = 1, padding: int | Sequence[int] = 0
) -> HybridBlock:
    convolution = nn.Conv2D(channels, kernel, stride, padding, use_bias=False)
    return chain([convolution, nn.BatchNorm(epsilon=0.001), nn.Activation("relu")])


def _padded_convs(channels: int, *kernels: int | tuple[int, int]) -> list[HybridBlock]:
    """A convolution for each of `kernels`, padded to keep the size."""
    pairs = [(k, k) if isinstance(k, int) else k for k in kernels]
    return [_conv(channels, (h, w), padding=(h // 2, w // 2)) for h, w in pairs]


def _pool_branch(channels: int) -> list[HybridBlock]:
    return [nn.AvgPool2D(3, 1, 1), _conv(channels, 1)]


# The branches of each kind of module.


def _inception_a(pool_channels: int) -> Iterator[list[HybridBlock]]:
    yield _padded_convs(64, 1)
    yield _padded_convs(48, 1) + _padded_convs(64, 5)
    yield _padded_convs(64, 1) + _padded_convs(96, 3, 3)
    yield _pool_branch(pool_channels)


def _inception_b() -> Iterator[list[HybridBlock]]:
    yield [_conv(384, 3, 2)]
    yield [*_padded_convs(64, 1), *_padded_convs(96, 3), _conv(96, 3, 2)]
    yield [nn.MaxPool2D(3, 2)]


def _inception_c(inner: int) -> Iterator[list[HybridBlock]]:
    yield _padded_convs(192, 1)
    yield _padded_convs(inner, 1, _ROW) + _padded_convs(192, _COLUMN)
    yield _padded_convs(inner, 1, _COLUMN, _ROW, _COLUMN) + _padded_convs(192, _ROW)
    yield _pool_branch(192)


def _inception_d() -> Iterator[list[HybridBlock]]:
    yield [*_padded_convs(192, 1), _conv(320, 3, 2)]
    yield [*_padded_convs(192, 1, _ROW, _COLUMN), _conv(192, 3, 2)]
    yield [nn.MaxPool2D(3, 2)]


def _inception_e() -> Iterator[list[HybridBlock]]:
    def split(trunk: list[HybridBlock]) -> list[HybridBlock]:
        return [chain(trunk), fork(chain([arm]) for arm in _padded_convs(384, (1, 3), (3, 1)))]

    yield _padded_convs(320, 1)
    yield split(_padded_convs(384, 1))
    yield split(_padded_convs(448, 1) + _padded_convs(384, 3))
    yield _pool_branch(192)


def _layers() -> Iterator[HybridBlock]:
    yield from (_conv(32, 3, 2), _conv(32, 3), *_padded_convs(64, 3), nn.MaxPool2D(3, 2))
    yield from (_conv(80, 1), _conv(192, 3), nn.MaxPool2D(3, 2))
    modules = {
        "A1": _inception_a(32), "A2": _inception_a(64), "A3": _inception_a(64),
        "B": _inception_b(),
        "C1": _inception_c(128), "C2": _inception_c(160),
        "C3": _inception_c(160), "C4": _inception_c(192),
        "D": _inception_d(),
        "E1": _inception_e(), "E2": _inception_e(),
    }  # fmt: skip
    yield from (fork(map(chain, branches), f"{name}_") for name, branches in modules.items())
    yield from (nn.AvgPool2D(8), nn.Dropout(0.5))


def make_aux(classes: int) -> HybridBlock:
    """The auxiliary classifier of the paper, which the published network lacks."""
    return chain(
        [nn.AvgPool2D(5, 3), _conv(128, 1), _conv(768, 5), nn.Flatten(), nn.Dense(classes)]
    )


class Inception3(Classifier):
    """Eleven modules of parallel branches."""

    def __init__(self, classes: int = 1000, **kwargs: Unpack[BlockOptions]) -> None:
        super().__init__(**kwargs)
        with self.name_scope():
            self.features, self.output = chain(_layers()), nn.Dense(classes)


def inception_v3(
    pretrained: bool = False, ctx: Contexts = None, root: FileName | None = None, **kwargs: Any
) -> Inception3:
    """Inception v3, with its published weights from `root` on `ctx` if `pretrained`."""
    return with_weights(Inception3(**kwargs), "inceptionv3", pretrained, ctx, root)


MODELS["inceptionv3"] = inception_v3

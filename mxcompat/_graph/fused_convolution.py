"""A convolution and what follows it, as one oneDNN call on channels-last data. Inference only."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .._core import memory


@dataclasses.dataclass
class FusedConvolution:
    """Takes the data, the residual if there is one, the weight, the bias and BatchNorm's vectors.

    The weights are folded and packed once, and again whenever one of them may have changed.
    """

    #: Padding, stride, dilation and groups, in oneDNN's order.
    geometry: tuple[Sequence[int], Sequence[int], Sequence[int], int]
    has_bias: bool
    #: BatchNorm's parameters, if one follows.
    norm: Any = None
    has_residual: bool = False
    #: Whether nothing else will read the residual, so that the result may take its memory.
    owns_residual: bool = False
    #: oneDNN's name for the activation, and its numbers.
    activation: tuple[str, list[float]] = ("none", [])
    #: Holds the stamps of the weights, the packed weight and the bias, once there are any.
    kept: list[Any] = dataclasses.field(default_factory=lambda: [None])

    def _folded(self, weight: Tensor, *vectors: Tensor) -> tuple[Tensor, Tensor | None]:
        bias = vectors[0] if self.has_bias else None
        if self.norm is None:
            return weight, bias
        gamma, beta, mean, var = vectors[-4:]
        scale = (var + self.norm.eps).rsqrt() * (1 if self.norm.fix_gamma else gamma)
        return weight * scale.view(-1, 1, 1, 1), beta + scale * (
            -mean if bias is None else bias - mean
        )

    def _weights(self, data: Tensor, sources: Sequence[Tensor]) -> tuple[Tensor, Tensor | None]:
        stamps, kept = list(map(memory.stamp, sources)), self.kept[0]
        if kept is not None and kept[0] == stamps:
            return kept[1:]
        self.kept[0] = None
        weight, bias = self._folded(*sources)
        if None in stamps:
            return weight, bias
        pack = torch.ops.mkldnn._reorder_convolution_weight
        weight = pack(weight.contiguous(), *self.geometry, list(data.shape))
        self.kept[0] = stamps, weight, bias
        return weight, bias

    def __call__(self, data: Tensor, *rest: Tensor) -> Tensor:
        data = data.contiguous(memory_format=torch.channels_last)
        settings = *self._weights(data, rest[self.has_residual :]), *self.geometry
        if not self.has_residual:
            return torch.ops.mkldnn._convolution_pointwise.default(
                data, *settings, *self.activation, ""
            )
        residual = rest[0].contiguous(memory_format=torch.channels_last)
        then: Any = "add", None, None if self.activation[0] == "none" else "relu", [], None
        if self.owns_residual:
            return torch.ops.mkldnn._convolution_pointwise_.binary(residual, data, *settings, *then)
        return torch.ops.mkldnn._convolution_pointwise.binary(data, residual, *settings, *then)


@functools.cache
def is_available() -> bool:
    """Whether this PyTorch has the private oneDNN operators, and they compute what we expect."""
    try:
        options = {"dtype": torch.float32, "device": "cpu"}
        data = torch.arange(-9, 9, **options).view(1, 2, 3, 3)  # type: ignore[call-overload]
        weight = torch.arange(4, **options).view(2, 2, 1, 1)  # type: ignore[call-overload]
        plain = torch.conv2d(data, weight)
        kernel = FusedConvolution(([0, 0], [1, 1], [1, 1], 1), False, activation=("relu", []))
        results = [kernel(data, weight), plain.relu()]
        kernel.has_residual = True
        for kernel.owns_residual in (False, True):
            results += kernel(data, data.clone(), weight), (plain + data).relu()
        return all(map(torch.equal, results[::2], results[1::2]))
    except (AttributeError, RuntimeError, TypeError):
        return False

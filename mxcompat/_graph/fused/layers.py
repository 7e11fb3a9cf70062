"""The fused layers, which work on channels-last data, and their packed weights."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core import torch_internals, versions
from ..._core.fast_paths import FUSED_CONVOLUTION, PACKED_WEIGHTS
from ..._ops.nn.convolution import suits_channels_last


class Weights(NamedTuple):
    """A convolution's weights, with any BatchNorm folded in."""

    #: In oneDNN's own layout, unless they may change unseen.
    packed: Tensor
    #: In PyTorch's layout for a `light` convolution, and otherwise `packed` again.
    plain: Tensor
    bias: Tensor


@dataclasses.dataclass
class Kept:
    """The weights of one node, by their layout, which oneDNN chooses from the data's shape."""

    current: tuple[versions.Snapshot, dict[Any, Weights]] | None = None


@dataclasses.dataclass
class FusedConvolution:
    """One convolution for one shape of data, with the BatchNorm, sum and activation after it.

    A BatchNorm that follows no convolution is itself one, with a group for each channel.
    """

    #: The shapes of the data, the weight and the result.
    shapes: tuple[Sequence[int], Sequence[int], Sequence[int]]
    #: Padding, stride, dilation and groups, in oneDNN's order.
    geometry: torch_internals.Geometry
    #: How many of the sources are the convolution's own: its weight and its bias.
    own_sources: int
    #: BatchNorm's parameters, if one follows.
    norm: Any = None
    has_residual: bool = False
    #: Whether nothing else will read the residual, so that the result may take its memory.
    owns_residual: bool = False
    #: oneDNN's name for the activation, and its numbers.
    activation: tuple[str, list[float]] = ("none", [])
    kept: Kept = dataclasses.field(default_factory=Kept)
    _layout: Any = None

    @property
    def light(self) -> bool:
        """Whether packing the weight takes less time than PyTorch takes to start a oneDNN call."""
        return math.prod(self.shapes[1]) <= 2**17

    @property
    def products(self) -> int:
        """The number of multiplications in a call."""
        return math.prod(self.shapes[1][1:]) * math.prod(self.shapes[2])

    @property
    def skips(self) -> Any:
        """The stride, if this reads single pixels and passes over the others; else None."""
        pad, stride = self.geometry[:2]
        pointwise = tuple(self.shapes[1][2:]) == (1, 1) and not any(pad)
        return tuple(stride) if pointwise and max(stride) > 1 else None

    def take_stride(self, step: Sequence[int]) -> bool:
        """Compute only every `step`-th row and column of the result; False if that cannot be."""
        (pad, stride, dilation, groups), (data, weight, result) = self.geometry, self.shapes
        stride = stride[0] * step[0], stride[1] * step[1]
        if not suits_channels_last(data, weight, pad, stride, dilation):
            return False
        self.geometry = pad, stride, dilation, groups
        sizes = (-(-size // n) for size, n in zip(result[2:], step, strict=True))
        self.shapes = data, weight, (*result[:2], *sizes)
        return True

    def drop_stride(self) -> None:
        """Take data from which the pixels that it `skips` are already gone."""
        (pad, _, dilation, groups), (data, weight, result) = self.geometry, self.shapes
        self.geometry = pad, (1, 1), dilation, groups
        self.shapes = (*data[:2], *result[2:]), weight, result

    def _folded(self, sources: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        weight = sources[0] if self.own_sources else sources[0].new_ones(self.shapes[1])
        bias = sources[1] if self.own_sources > 1 else weight.new_zeros(len(weight))
        if self.norm is None:
            return weight, bias
        gamma, beta, mean, var = sources[self.own_sources :]
        scale = (var + self.norm.eps).rsqrt() * (1 if self.norm.fix_gamma else gamma)
        return weight * scale.view(-1, 1, 1, 1), beta + scale * (bias - mean)

    def weights(self, sources: Sequence[Tensor]) -> Weights:
        """The weights, from the weight itself, any bias and BatchNorm's vectors.

        They are folded and packed once, and again whenever one of them may have changed.
        """
        current = self.kept.current
        if current is None or not current[0].holds_for(sources):
            current = self.kept.current = versions.Snapshot(sources), {}
        snapshot, by_layout = current
        if self._layout in by_layout:
            PACKED_WEIGHTS.hits += 1
            return by_layout[self._layout]
        weight, bias = self._folded(sources)
        if not snapshot.reliable:
            return Weights(weight, weight, bias)
        # A weight that is packed for another layout would be unpacked, slowly, at each call.
        packed, self._layout = torch_internals.pack_convolution_weight(
            weight, self.geometry, self.shapes[0]
        )
        made = Weights(packed, weight if self.light else packed, bias)
        return by_layout.setdefault(self._layout, made)

    @property
    def settings(self) -> tuple[Any, ...]:
        """What oneDNN's operator takes after the tensors."""
        if not self.has_residual:
            return *self.geometry, *self.activation, ""
        relu = None if self.activation[0] == "none" else "relu"
        return *self.geometry, "add", None, relu, [], None

    def __call__(self, data: Tensor, weights: Weights, residual: Tensor | None = None) -> Tensor:
        FUSED_CONVOLUTION.hits += 1
        rest = weights.packed, weights.bias, *self.settings
        if residual is None:
            return torch_internals.fused_convolution(data, *rest)
        return torch_internals.fused_convolution_add(data, residual, self.owns_residual, *rest)


class Plain(NamedTuple):
    """A layer with no weights, which need not end a chain."""

    run: Callable[..., Tensor]
    #: Its operator in TorchScript, and what that takes after the tensor or the list of them.
    name: str
    settings: tuple[Any, ...]

    def __call__(self, data: Tensor, weights: None, *more: Tensor) -> Tensor:
        return self.run(data, *more).contiguous(memory_format=torch.channels_last)

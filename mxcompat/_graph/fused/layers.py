"""The fused layers, which work on channels-last data of any size."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core import torch_internals
from ..._core.fast_paths import FUSED_CONVOLUTION
from .packing import Folding, PackedWeights, Weights, shared_weights


@dataclasses.dataclass
class FusedConvolution:
    """One convolution, with the BatchNorm, sum and activation after it.

    A BatchNorm that follows no convolution is itself one, with a group for each channel.
    """

    folding: Folding
    geometry: torch_internals.Geometry
    #: Where the weight, any bias and BatchNorm's vectors are among the graph's variables.
    sources: Sequence[int] = ()
    has_residual: bool = False
    #: Whether nothing else will read the residual, so that the result may take its memory.
    owns_residual: bool = False
    #: oneDNN's name for the activation, and its numbers.
    activation: tuple[str, list[float]] = ("none", [])
    _packed: PackedWeights | None = None

    @property
    def skips(self) -> tuple[int, ...] | None:
        """The stride, if this reads single pixels and passes over the others; else None."""
        pad, stride = self.geometry[:2]
        pointwise = self.folding.shape[2:] == (1, 1) and not any(pad)
        return tuple(stride) if pointwise and max(stride) > 1 else None

    def set_stride(self, stride: Sequence[int]) -> None:
        """Take another stride than the node's own."""
        pad, _, dilation, groups = self.geometry
        self.geometry = pad, tuple(stride), dilation, groups

    def products(self, result: Tensor) -> int:
        """The number of multiplications that gave `result`."""
        return math.prod(self.folding.shape[1:]) * result.numel()

    def weights(self, variables: Sequence[Tensor], shape: Sequence[int], exact: bool) -> Weights:
        """The weights as they are now. With `exact`, they are packed for data of `shape`."""
        sources, packed = [variables[i] for i in self.sources], self._packed
        if packed is None or not packed.snapshot.holds_for(sources):
            packed = self._packed = shared_weights(self.folding, sources)
        return packed.get(sources, self.geometry, shape, exact)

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

    def __call__(self, data: Tensor, *more: Tensor) -> Tensor:
        return self.run(data, *more).contiguous(memory_format=torch.channels_last)

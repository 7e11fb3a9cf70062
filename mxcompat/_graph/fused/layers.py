"""The fused layers, which work on data of any size."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from ..._core import torch_internals
from ..._core.fast_paths import FUSED_CONVOLUTION, GROWING_CONCAT, SCALE_AND_SHIFT, WINOGRAD
from . import winograd
from .packing import Folding, PackedWeights, Weights, shared_weights

#: oneDNN's name for an activation, and its numbers.
Activation = tuple[str, list[float]]

_IN_PLACE: dict[str, Callable[..., Tensor]] = {
    "none": lambda data: data,
    "relu": torch.relu_,
    "hardtanh": F.hardtanh_,
    "leaky_relu": F.leaky_relu_,
}


class Run(NamedTuple):
    """What each fused node is told of one run of its graph."""

    variables: Sequence[Tensor]
    #: The same object for as long as no weight changes, so that a run need not look at each.
    weights_version: object
    #: Whether the shapes of the inputs are in steady use.
    steady: bool


@dataclasses.dataclass
class FoldedLayer:
    """A layer whose weights take in a BatchNorm, and which ends in an activation."""

    folding: Folding
    _: dataclasses.KW_ONLY
    #: Where the weight, any bias and BatchNorm's vectors are among the graph's variables.
    sources: Sequence[int] = ()
    activation: Activation = ("none", [])
    _last: tuple[object, PackedWeights] | None = None

    def _current(self, run: Run) -> tuple[PackedWeights, list[Tensor]]:
        """What has been made of the sources as they are now, and those sources."""
        sources, last = [run.variables[i] for i in self.sources], self._last
        if last is None or last[0] is not run.weights_version:
            last = self._last = run.weights_version, shared_weights(self.folding, sources)
        return last[1], sources

    def _activate(self, result: Tensor) -> Tensor:
        name, numbers = self.activation
        return _IN_PLACE[name](result, *numbers)


def _for_each_channel(scale: Tensor, shift: Tensor) -> tuple[Tensor, Tensor]:
    return scale.view(-1, 1, 1), shift.view(-1, 1, 1)


class ScaleAndShift(FoldedLayer):
    """A BatchNorm and its activation, on data in any layout."""

    def __call__(self, run: Run, data: Tensor) -> Tensor:
        SCALE_AND_SHIFT.hits += 1
        packed, sources = self._current(run)
        scale, shift = packed.in_form(sources, "channels", _for_each_channel)
        return self._activate(torch.addcmul(shift, data, scale))


@dataclasses.dataclass(frozen=True)
class GrowingConcat:
    """One of a run of concatenations, as in DenseNet, whose results all lie in one buffer."""

    #: For the first, the channels of the last. The others find their first input in the buffer.
    room: int | None

    def __call__(self, run: Run, *parts: Tensor) -> Tensor:
        GROWING_CONCAT.hits += 1
        first, sizes = parts[0], [part.shape[1] for part in parts]
        batch, _, *grid = first.shape
        if self.room is not None:
            first = first.new_empty(batch, *grid, self.room).permute(0, 3, 1, 2)
        whole = first.as_strided((batch, sum(sizes), *grid), first.stride())
        places = list(zip(whole.split_with_sizes(sizes, 1), parts, strict=True))
        for place, part in places[self.room is None :]:
            place.copy_(part)
        return whole


@dataclasses.dataclass
class FusedConvolution(FoldedLayer):
    """One convolution, with the BatchNorm, sum and activation after it.

    Between other such layers, a lone BatchNorm is itself one, with a group for each channel.
    """

    geometry: torch_internals.Geometry
    has_residual: bool = False
    #: Whether nothing else will read the residual, so that the result may take its memory.
    owns_residual: bool = False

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

    def weights(self, run: Run, shape: Sequence[int]) -> Weights:
        """The weights as they are now, packed for data of `shape`."""
        packed, sources = self._current(run)
        return packed.get(sources, self.geometry, shape)

    def by_winograd(self, run: Run, data: Tensor, residual: Tensor | None = None) -> Tensor | None:
        """The result, or None where that method would be slower or wrong."""
        if self.folding.light or not winograd.pays(data.shape, self.folding.shape, self.geometry):
            return None
        packed, sources = self._current(run)
        if not packed.snapshot.reliable:
            return None
        kept = functools.partial(packed.in_form, sources)
        result = winograd.convolve(data, self.folding.shape[0], kept, self.geometry[0])
        if not result.sum().isfinite():
            return None
        WINOGRAD.hits += 1
        return self._activate(result if residual is None else result.add_(residual))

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

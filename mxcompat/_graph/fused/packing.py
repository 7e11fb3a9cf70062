"""Folding and packing a convolution's weights, once for all the graphs and shapes that use them."""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from torch import Tensor

from ..._core import torch_internals, versions
from ..._core.fast_paths import PACKED_WEIGHTS

T = TypeVar("T")


class Weights(NamedTuple):
    """A convolution's weights, with any BatchNorm folded in."""

    #: In oneDNN's own layout, unless they may change unseen.
    packed: Tensor
    #: In PyTorch's layout for a `light` convolution, and otherwise `packed` again.
    plain: Tensor
    bias: Tensor


class Folding(NamedTuple):
    """How a layer's weights follow from its sources: its own weight and bias, then BatchNorm's."""

    #: That of the weight.
    shape: tuple[int, ...]
    groups: int
    #: How many of the sources are the convolution's own.
    own_sources: int
    #: BatchNorm's `eps` and `fix_gamma`, if one is folded in.
    norm: tuple[float, bool] | None = None

    @property
    def light(self) -> bool:
        """Whether packing the weight takes less time than PyTorch takes to start a oneDNN call."""
        return math.prod(self.shape) <= 2**17

    def apply(self, sources: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        """The weight and the bias."""
        weight = sources[0] if self.own_sources else sources[0].new_ones(self.shape)
        bias = sources[1] if self.own_sources > 1 else weight.new_zeros(len(weight))
        if self.norm is None:
            return weight, bias
        (gamma, beta, mean, var), (eps, fix_gamma) = sources[self.own_sources :], self.norm
        scale = (var + eps).rsqrt() * (1 if fix_gamma else gamma)
        return weight * scale.view(-1, 1, 1, 1), beta + scale * (bias - mean)


class PackedWeights:
    """One state of a layer's sources, in each form and layout that has been asked for."""

    def __init__(self, folding: Folding, sources: Sequence[Tensor]) -> None:
        self._folding, self.snapshot = folding, versions.Snapshot(sources)
        self._forms: dict[Hashable, Any] = {}

    def in_form(
        self, sources: Sequence[Tensor], key: Hashable, make: Callable[[Tensor, Tensor], T]
    ) -> T:
        """`make(weight, bias)`, kept under `key`."""
        if key in self._forms:
            PACKED_WEIGHTS.hits += 1
        else:
            self._forms[key] = make(*self._folding.apply(sources))
        return self._forms[key]

    def get(
        self, sources: Sequence[Tensor], geometry: torch_internals.Geometry, shape: Sequence[int]
    ) -> Weights:
        """The weights for a convolution of data of `shape`."""
        if not self.snapshot.reliable:
            weight, bias = self._folding.apply(sources)
            return Weights(weight, weight, bias)

        def pack(weight: Tensor, bias: Tensor) -> Weights:
            packed = torch_internals.pack_convolution_weight(weight, geometry, shape)
            return Weights(packed, weight if self._folding.light else packed, bias)

        layout = torch_internals.preferred_layout(self._folding.shape, geometry, shape)
        return self.in_form(sources, layout, pack)


#: By their folding and their sources' addresses, the weights that some layer still holds.
_IN_USE: weakref.WeakValueDictionary[Hashable, PackedWeights] = weakref.WeakValueDictionary()


def shared_weights(folding: Folding, sources: Sequence[Tensor]) -> PackedWeights:
    """The packed form of `sources` as they are now, which another executor may have made."""
    key = folding, *(tensor.data_ptr() for tensor in sources)
    packed = _IN_USE.get(key)
    if packed is None or not packed.snapshot.holds_for(sources):
        packed = _IN_USE[key] = PackedWeights(folding, sources)
    return packed

"""Keeping a convolution's weight in oneDNN's layouts, for as long as it is unchanged."""

from __future__ import annotations

from collections.abc import Sequence

from torch import Tensor

from . import versions
from .torch_internals import Geometry, Packer, preferred_layout


def packed_weight(
    weight: Tensor, geometry: Geometry, data_shape: Sequence[int], pack: Packer
) -> Tensor:
    """What `pack` gives. All the shapes that take one layout share it."""
    kept = versions.derived_from(weight)
    key = pack, geometry[-1], preferred_layout(weight.shape, geometry, data_shape, pack)
    if key not in kept:
        kept[key] = pack(weight, geometry, data_shape)
    return kept[key]

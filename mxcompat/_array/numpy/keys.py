"""The keys that only `mx.np` arrays take, in terms of those that all arrays do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as onp
import torch
from torch import Tensor

from ..._core import dtypes
from ..base import NDArrayBase
from ..indexing import Flag


def _plain(item: Any) -> Any:
    """One part of a key: as it is, or as a Flag, an int, or a tensor that has axes."""
    if isinstance(item, (bool, onp.bool_)):
        return Flag(bool(item))
    if isinstance(item, NDArrayBase):
        tensor = item._data
    elif isinstance(item, (list, tuple, onp.ndarray)):
        values = onp.asarray(item)
        tensor = dtypes.from_numpy(values, torch.bool if values.dtype == bool else torch.int64)
    else:
        return item
    if tensor.ndim:
        return tensor
    return Flag(bool(tensor)) if tensor.dtype is torch.bool else int(tensor)


def _is_mask(item: Any) -> bool:
    return isinstance(item, Tensor) and item.dtype is torch.bool


def _axes_used(item: Any) -> int:
    if item is None or item is Ellipsis or isinstance(item, Flag):
        return 0
    return item.ndim if _is_mask(item) else 1


def _without_masks(items: Sequence[Any], shape: Sequence[int]) -> Iterator[Any]:
    axis, spare = 0, len(shape) - sum(map(_axes_used, items))
    for item in items:
        if not _is_mask(item):
            yield item
        elif item.shape == shape[axis : axis + item.ndim]:
            yield from item.nonzero(as_tuple=True)
        else:
            raise IndexError(
                f"a mask of shape {tuple(item.shape)} does not match shape {tuple(shape)} "
                f"from axis {axis} on"
            )
        axis += spare if item is Ellipsis else _axes_used(item)


def resolved(key: Any, shape: Sequence[int]) -> Any:
    """`key`, for an array of `shape`, with positions in the place of masks."""
    if shape and type(key) in (int, slice):
        return key
    items = [_plain(item) for item in (key if isinstance(key, tuple) else (key,))]
    return tuple(_without_masks(items, shape) if any(map(_is_mask, items)) else items)

"""The named arrays that NDArrayIter draws its batches from."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from .. import ndarray as nd
from .._array.base import wrap
from .._array.ndarray import NDArray


def _is_on_disk(source: Any) -> bool:
    """Whether `source` is an HDF5 dataset, which is read a batch at a time."""
    return any(kind.__module__.startswith("h5py.") for kind in type(source).__mro__)


def _init_data(data: Any, allow_empty: bool, default_name: str) -> list[tuple[str, Any]]:
    """An array, a list or a dict of arrays, as (name, array) pairs in the order of their names."""
    if data is None:
        data = {}
    elif isinstance(data, (np.ndarray, NDArray)) or _is_on_disk(data):
        data = {default_name: data}
    elif isinstance(data, list):
        numbered = {f"_{i}_{default_name}": source for i, source in enumerate(data)}
        data = {default_name: data[0]} if len(data) == 1 else numbered
    elif not isinstance(data, Mapping):
        kind = type(data).__name__
        raise TypeError(f"{default_name} must be an array, or a list or dict of arrays, not {kind}")
    if not data and not allow_empty:
        raise ValueError(f"{default_name} holds no arrays")
    return [(name, _as_source(name, data[name])) for name in sorted(data)]


def _as_source(name: str, values: Any) -> Any:
    if isinstance(values, NDArray) or _is_on_disk(values):
        return values
    try:
        return nd.array(values)
    except (TypeError, ValueError) as error:
        raise TypeError(f"{name} cannot be made into an array: {error}") from error


def _take(source: Any, rows: np.ndarray, axis: int) -> NDArray:
    """A copy of the samples `rows` of `source`."""
    if _is_on_disk(source):
        # HDF5 reads only rising positions.
        distinct, positions = np.unique(rows, return_inverse=True)
        return nd.array(source[(slice(None),) * axis + (distinct,)].take(positions, axis))
    if source.stype == "csr":
        return nd.array(source.asscipy()[rows], source.context, source.dtype)
    tensor = source._data
    return wrap(tensor.index_select(axis, torch.from_numpy(rows).to(tensor.device)), source._place)


def _getdata_by_idx(
    data: list[tuple[str, Any]], idx: np.ndarray, axis: int = 0
) -> list[tuple[str, Any]]:
    """`data` with the samples in memory reordered. As in MXNet, dense ones become float32."""

    def reorder(source: NDArray) -> NDArray:
        taken = _take(source, idx, axis)
        return taken if taken.stype == "csr" else taken.astype(np.float32, copy=False)

    return [(name, x if _is_on_disk(x) else reorder(x)) for name, x in data]

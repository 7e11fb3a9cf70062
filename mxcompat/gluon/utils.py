"""Splitting batches, clipping gradients and fetching files."""

from __future__ import annotations

import itertools
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import ndarray
from .._array.dialects import bridged
from .._array.invoke import run
from ..context import Context
from ..ndarray import NDArray
from ._blocks.hooks import HookHandle as HookHandle
from ._downloads import check_sha1, download, replace_file, repo_file_url, repo_url
from ._parameters.single import shape_is_known as shape_is_known
from ._support import UsageError, brief_list, indent

__all__ = [
    "check_sha1", "clip_global_norm", "download", "replace_file", "split_and_load", "split_data",
]  # fmt: skip

# Libraries import these names.
_get_repo_url, _get_repo_file_url = repo_url, repo_file_url
_indent, _brief_print_list = indent, brief_list


@bridged
def split_data(
    data: NDArray, num_slice: int, batch_axis: int = 0, even_split: bool = True
) -> list[NDArray]:
    """`num_slice` parts of a batch. Without `even_split`, the first ones may be one longer."""
    size, spare = divmod(data.shape[batch_axis], num_slice)
    if spare and even_split:
        raise ValueError(
            f"axis {batch_axis} of shape {data.shape} does not divide into {num_slice} equal "
            "slices; change the batch size, or pass even_split=False"
        )
    bounds = itertools.pairwise(i * size + min(i, spare) for i in range(num_slice + 1))
    if batch_axis == 0:
        return [data[begin:end] for begin, end in bounds]
    return [data.slice_axis(axis=batch_axis, begin=begin, end=end) for begin, end in bounds]


@bridged
def split_and_load(
    data: Any, ctx_list: Sequence[Context], batch_axis: int = 0, even_split: bool = True
) -> list[NDArray]:
    """Divide a batch among contexts, and return the part on each.

    Args:
        data: The batch: an NDArray, or anything that `nd.array` takes.
        ctx_list: The contexts.
        batch_axis: The axis to divide.
        even_split: Whether a size that does not divide evenly is an error. If not, the first parts
            are one longer.

    Example:
        >>> parts = mx.gluon.utils.split_and_load(mx.nd.ones((8, 3)), [mx.cpu(0), mx.cpu(1)])
        >>> [(part.shape, part.context) for part in parts]
        [((4, 3), cpu(0)), ((4, 3), cpu(1))]
    """
    if not isinstance(data, NDArray):
        data = ndarray.array(data, ctx=ctx_list[0])
    count = len(ctx_list)
    parts = [data] if count == 1 else split_data(data, count, batch_axis, even_split)
    return [part.as_in_context(ctx) for part, ctx in zip(parts, ctx_list, strict=True)]


def _squared_norm(array: NDArray) -> NDArray:
    if array.stype != "default":
        return array.norm().square()
    flat = array.reshape(-1)
    return run("dot", flat, flat)


@bridged
def clip_global_norm(
    arrays: Sequence[NDArray], max_norm: float, check_isfinite: bool = True
) -> Any:
    """Scale `arrays` in place so that their joint 2-norm is at most `max_norm`.

    Returns the norm that they had: a number, or without `check_isfinite` an array, which spares
    waiting for the device.
    """
    if not len(arrays):
        raise UsageError("clip_global_norm needs at least one array")
    home = arrays[0].context
    squares = [_squared_norm(array).as_in_context(home) for array in arrays]
    norm = run("add_n", *squares, num_args=len(squares)).sqrt()
    if check_isfinite and not np.isfinite(norm.asscalar()):
        warnings.warn("nan or inf is detected in the norm, so clipping is undefined", stacklevel=2)
    factor = ndarray.minimum(max_norm / (norm + 1e-8), 1.0)
    for array in arrays:
        array *= factor.as_in_context(array.context)
    return norm.asscalar() if check_isfinite else norm

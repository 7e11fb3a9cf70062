"""Reading and writing `array[key]`, by NumPy's rules with MXNet's exceptions.

Only a contiguous selection aliases, no result has fewer than one axis, and an array used as a
key always holds positions, even if it came from a comparison.
"""

from __future__ import annotations

import functools
import operator
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .._core import deferred_errors, dtypes, fast_paths, streams
from .._core.errors import MXIndexError, MXValueError
from .._core.state import state
from .._core.torch_internals import is_alias_of
from .._core.versions import bump_version
from .._ops.framework.call import Call, prepare
from .._ops.tensor.scalars import representable
from . import tape
from .arithmetic import NUMBERS
from .base import NDArrayBase, wrap
from .invoke import apply_view
from .outputs import overwrite

_INTEGERS = (int, np.integer)
_ALL = slice(None)
_PLAIN = {int, type(None)}


def _position(index: Any, axis: int, size: int) -> int:
    if not -size <= index < size:
        raise MXIndexError(f"index {index} is out of bounds for axis {axis} with size {size}")
    return int(index) % size


def _bound(value: Any) -> int | None:
    if isinstance(value, NDArrayBase):
        value = value._data.item()
    return None if value is None else operator.index(value)


def _key_tensor(item: Any) -> Tensor:
    if isinstance(item, Tensor):
        return item.long()
    if isinstance(item, NDArrayBase):
        if item._data.dtype is torch.bool:
            raise ValueError("a bool NDArray cannot be a key; use mx.np, or contrib.boolean_mask")
        return item._data.long()
    if isinstance(item, (*_INTEGERS, np.ndarray, list, tuple, range)):
        return dtypes.from_numpy(np.atleast_1d(item), torch.int64)
    raise ValueError(f"an NDArray cannot be indexed by {item!r}, of type {type(item).__name__}")


class Flag:
    """True or False in a key of `mx.np`: a new axis that keeps everything, or nothing."""

    def __init__(self, keep: bool) -> None:
        self.positions = [0] * keep


class Selection:
    """A key, as `basic` (a view with positive steps), `flips` and `advanced`, applied in turn."""

    def __init__(self, key: Any, tensor: Tensor, numpy: bool = False) -> None:
        self._scalars = numpy or state.np_shape
        items = list(key) if isinstance(key, tuple) else [key]
        dots = [i for i, item in enumerate(items) if item is Ellipsis]
        if len(dots) > 1:
            raise IndexError("a key can hold only one ellipsis (...)")
        used = sum(item is not None and type(item) is not Flag for item in items) - len(dots)
        if used > tensor.ndim:
            raise IndexError(f"{used} indices are too many for shape {tuple(tensor.shape)}")
        gap = slice(dots[0], dots[0] + 1) if dots else slice(len(items), None)
        items[gap] = [_ALL] * (tensor.ndim - used)
        fancy = not all(x is None or isinstance(x, (slice, *_INTEGERS)) for x in items)

        basic: list[Any] = []
        advanced: list[Any] = []
        self.flips: list[int] = []
        #: The selected positions along each axis, if the key is a basic one.
        self.ranges: list[range] = []
        #: For each part of the key that only a GPU can check, whether it is in bounds.
        self._valid: list[Tensor] = []
        sizes = enumerate(tensor.shape)
        for item in items:
            if item is None or type(item) is Flag:
                basic.append(None)
                advanced.append(self._positions(item.positions, 0, 1, tensor) if item else _ALL)
                continue
            axis, size = next(sizes)
            if isinstance(item, slice):
                span = range(size)[_bound(item.start) : _bound(item.stop) : _bound(item.step)]
                self.ranges.append(span)
                if span.step < 0 and len(span) > 1:
                    self.flips.append(len(advanced))
                span = span[::-1] if span.step < 0 else span
                basic.append(slice(span.start, span.stop, span.step) if span else slice(0, 0))
                advanced.append(_ALL)
            elif fancy:
                basic.append(_ALL)
                advanced.append(self._positions(item, axis, size, tensor))
            else:
                basic.append(_position(item, axis, size))
                self.ranges.append(range(basic[-1], basic[-1] + 1))
        self.basic, self.advanced = tuple(basic), tuple(advanced) if fancy else None

    def _positions(self, item: Any, axis: int, size: int, tensor: Tensor) -> Tensor:
        """A part of the key, on the device of `tensor`. No bad position reaches a GPU's kernel."""
        given = _key_tensor(item)
        if tensor.is_cpu:
            return given.cpu()
        if given.is_cpu:
            for extreme in given.aminmax() if given.numel() else ():
                _position(int(extreme), axis, size)
            return streams.upload(given, tensor.device)
        given = given.to(tensor.device)
        fitted = deferred_errors.positions(given, size, "the key of an array", from_end=True)
        self._valid.append(fitted == given)
        return fitted

    def read(self, tensor: Tensor) -> Tensor:
        """The selected values."""
        part = tensor[self.basic]
        if self.flips:
            part = part.flip(self.flips)
        if self.advanced is not None:
            part = part[self.advanced]
        return part.contiguous() if part.ndim or self._scalars else part.view(1)

    def write(self, tensor: Tensor, values: Tensor) -> None:
        """Overwrite the selection with `values`, broadcast to its shape."""
        view = tensor[self.basic]
        part = view.flip(self.flips) if self.flips else view
        if self.advanced is None:
            part.copy_(_drop_leading_axes(values, part.shape))
        else:
            shape = part[self.advanced].shape if values.ndim else ()
            values = _drop_leading_axes(values, shape).to(part)
            for valid in self._valid:  # As on a CPU, a bad key changes nothing.
                values = values.where(valid.all(), part[self.advanced])
            part[self.advanced] = values
        if self.flips:
            view.copy_(part.flip(self.flips))

    def calls(self, shape: torch.Size) -> list[Call]:
        """The operators that make a basic selection, whose result has `shape`."""
        begin = [span.start for span in self.ranges]
        end = [span.stop if span.stop >= 0 else None for span in self.ranges]
        bounds = {"begin": begin, "end": end, "step": [span.step for span in self.ranges]}
        return [prepare("slice", bounds), prepare("Reshape", {"shape": tuple(shape)})]


def _drop_leading_axes(values: Tensor, shape: Any) -> Tensor:
    """`values` without the leading axes of size 1 that `shape` has no room for."""
    fitted = values
    while fitted.ndim > len(shape) and fitted.shape[0] == 1:
        fitted = fitted[0]
    pairs = zip(reversed(fitted.shape), reversed(shape), strict=False)
    if fitted.ndim > len(shape) or any(size not in (1, wanted) for size, wanted in pairs):
        raise MXValueError(
            f"values of shape {tuple(values.shape)} cannot fill a selection of shape {tuple(shape)}"
        )
    return fitted


def _is_plain(key: Any, data: Tensor) -> bool:
    """Whether `key` has only ranges and positions within bounds, which PyTorch reads as MXNet."""
    items, has_axis = key if type(key) is tuple else (key,), False
    for item, size in zip(items, data.shape):  # noqa: B905 (a keyword costs 0.2 µs)
        if type(item) is slice:
            if item.step is not None or not {type(item.start), type(item.stop)} <= _PLAIN:
                return False
            has_axis = True
        elif type(item) is not int or not -size <= item < size:
            return False
    return len(items) + (not has_axis) <= data.ndim


def get_item(array: Any, key: Any) -> Any:
    """`array[key]`."""
    data = array._data
    if isinstance(key, slice):
        if key.start is None and key.stop is None and key.step in (None, 1):
            return array
    elif isinstance(key, tuple) and not key:
        return array
    if fast_paths.enabled and not state.recording and _is_plain(key, data):
        fast_paths.PLAIN_SLICES.hits += 1
        result = wrap(data[key].contiguous(), array._place)
    else:
        selection = Selection(key, data, array._numpy)
        basic = selection.advanced is None
        shape: torch.Size
        op = (lambda: selection.calls(shape)) if basic else "advanced indexing"
        result = apply_view(array, selection.read, op)
        shape = result._data.shape
    result.writable = array.writable
    return result


def _as_tensor(value: Any, like: Tensor) -> Tensor:
    if isinstance(value, NUMBERS):
        number = value.item() if isinstance(value, np.generic) else value
        return torch.full(
            (), representable(number, like.dtype), dtype=like.dtype, device=like.device
        )
    try:
        return dtypes.from_numpy(value, like.dtype)
    except (ValueError, TypeError) as error:
        raise TypeError(f"cannot assign a {type(value).__name__} to an NDArray: {error}") from error


def set_item(array: Any, key: Any, value: Any) -> None:
    """`array[key] = value`."""
    if not array.writable:
        raise ValueError("this NDArray is read-only")
    data = array._data
    whole = isinstance(key, slice) and key == _ALL
    if whole and value is array:
        return
    if not (whole and isinstance(value, np.ndarray)):  # MXNet's host copy skips this check.
        tape.check_overwrite(array)
    values = value._data if isinstance(value, NDArrayBase) else _as_tensor(value, data)
    if state.recording and isinstance(value, NDArrayBase) and tape.on_tape(value):
        selection = Selection(key, data)

        def assigned(source: Tensor, dtype: torch.dtype | None = data.dtype) -> Tensor:
            result = data.to(dtype or source.dtype, copy=True)
            selection.write(result, source)
            return result

        in_floats = functools.partial(assigned, dtype=None)
        stays_float = data.is_floating_point() and values.is_floating_point()
        options = array._place, None if stays_float else in_floats
        overwrite(array, apply_view(value, assigned, "an assignment", *options))
    elif whole:
        array._write(
            values if values.shape == data.shape else _drop_leading_axes(values, data.shape)
        )
    else:
        shared = isinstance(value, NDArrayBase) and is_alias_of(values, data)
        Selection(key, data).write(data, values.clone() if shared else values)
        bump_version(data)

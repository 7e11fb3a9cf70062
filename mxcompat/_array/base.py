"""What an array holds, and the one way in which its memory is overwritten."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import Any, ClassVar

import torch
from torch import Tensor

from .._core import streams
from .._core.handles import Handled
from .._core.places import Place
from .._core.torch_internals import is_alias_of
from .._core.versions import bump_version
from .._ops.sparse.layout import Operand

#: The storage of an array that has none yet. The first write gives it a shape and a dtype.
NO_DATA = torch.empty((), dtype=torch.float32, device="cpu")


class NDArrayBase(Handled):
    """An array's state.

    `_data` is the storage: a C-contiguous tensor that never requires grad. An array that is a
    variable or a recorded result also has `_entry`, its (step, output index) on the tape, and
    `_tracked`, an alias of the storage that carries PyTorch's graph.
    """

    __slots__ = ("_data", "_entry", "_place", "_tracked", "writable")

    _data: Tensor
    _entry: tuple[Any, int] | None
    _place: Place
    _tracked: Tensor
    writable: bool

    #: The class of dense results.
    _dense_class: ClassVar[Any]
    #: Whether operators on this array go through `_invoke`. True of sparse arrays.
    _is_sparse: ClassVar[bool] = False
    #: Whether this is an array of `mx.np`.
    _numpy: ClassVar[bool] = False

    @property
    def _contents(self) -> Operand:
        """The storage as it is kept. For a sparse array, `_data` is a dense copy of this."""
        return self._data

    def _operand(self) -> Operand:
        """The contents with their history, for an array that is on the tape."""
        return self._tracked

    def _invoke(self, call: Any, inputs: Sequence[Any], out: Any) -> Any:
        """Run an operator that has this array among its inputs or outputs."""
        raise NotImplementedError(type(self).__name__)

    def _write(self, values: Tensor) -> None:
        """Overwrite the contents with `values`, which may have another dtype or device."""
        if self._data is NO_DATA:
            self._data = self._place.adopt(values.clone(memory_format=torch.contiguous_format))
        elif not is_alias_of(self._data, values):
            streams.copy(bump_version(self._data), values)
        elif values is not self._data:
            bump_version(self._data).copy_(values.clone())

    def _accumulate(self, values: Tensor) -> None:
        """Add `values` to the contents."""
        bump_version(self._data).add_(values.to(self._data.device))

    def _clear(self) -> None:
        """Set the contents to zero."""
        bump_version(self._data).zero_()

    def _leaf(self) -> Tensor:
        """A tensor with these contents, for gradients to be taken against."""
        # `.data` has its own version counter, so the array may change before backward.
        alias = self._data.data
        return alias.requires_grad_() if alias.is_floating_point() else alias


_new = object.__new__


def wrap(tensor: Tensor, place: Place) -> Any:
    """A dense array whose storage is `tensor`."""
    array = _new(NDArrayBase._dense_class)
    array._data = tensor
    array._place = place
    array._entry = None
    array.writable = True
    return array


class _NumpyClasses(dict[str, Any]):
    def __missing__(self, kind: str) -> Any:
        importlib.import_module("..numpy", __package__)
        return self.get(kind)


#: The "array" and the "symbol" class of `mx.np`, which fills this when it is first needed.
NUMPY_CLASSES = _NumpyClasses()

#: The class of each sparse storage type. The `sparse` package fills it.
SPARSE_CLASSES: dict[str, Any] = {}


def wrap_contents(contents: Operand, place: Place) -> Any:
    """An array of any storage type over `contents`."""
    if isinstance(contents, Tensor):
        return wrap(contents, place)
    array = _new(SPARSE_CLASSES[contents.stype])
    array._stored, array._place, array._entry, array.writable = contents, place, None, True
    return array


def ensure_owned(result: Tensor, inputs: Sequence[Tensor]) -> Tensor:
    """`result` in C-contiguous memory that it shares with none of `inputs`."""
    if not result.is_contiguous():
        return result.contiguous()
    for tensor in inputs:
        if is_alias_of(result, tensor):
            return result.clone()
    return result

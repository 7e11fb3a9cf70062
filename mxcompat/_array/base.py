"""What an array holds, and the one way in which its memory is overwritten."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import torch
from torch import Tensor

from .._core import streams
from .._core.errors import MXNetError
from .._core.handles import Handled
from .._core.places import Place
from .._core.torch_internals import is_alias_of
from .._core.torch_modes import ordinary_alias
from .._core.versions import bump_version
from .._ops.proxies import proxy_of, with_proxy
from .._ops.sparse.layout import Operand, Sparse

#: The storage of an array that has none yet. The first write gives it a shape and a dtype.
NO_DATA = torch.empty((), dtype=torch.float32, device="cpu")


class NDArrayBase(Handled):
    """An array's state.

    `_data` is the storage: a C-contiguous tensor that never requires grad. An array that is a
    variable or a recorded result also has `_entry`, its (node, output index) on the tape, and
    `_tracked`, an alias of the storage that carries PyTorch's graph.
    """

    __slots__ = ("_data", "_entry", "_place", "_tracked", "writable")

    _data: Tensor
    _entry: tuple[Any, int] | None
    _place: Place
    _tracked: Tensor
    writable: bool

    #: The classes of dense results, classic and of `mx.np`.
    _dense_class: ClassVar[Any]
    _numpy_class: ClassVar[Any]
    #: Whether this is an array of `mx.np`.
    _numpy: ClassVar[bool] = False

    #: Whether it stores only some elements. If so, `_data` and `_tracked` are dense copies.
    _is_sparse: ClassVar[bool] = False
    #: `_data` and `_tracked` as they are stored, which is what kernels take.
    _contents: Operand
    _tracked_contents: Operand

    @property
    def stype(self) -> str:
        """The storage type: default, row_sparse or csr."""
        return "default"

    def _write(self, values: Any) -> None:
        """Overwrite the contents with `values`, which may have another dtype or device."""
        if self._data is NO_DATA:
            copy = self._place.adopt(values.clone(memory_format=torch.contiguous_format))
            self._data = wrap(copy, self._place)._data
        elif values is not self._data:
            streams.copy(self._data, values.clone() if is_alias_of(self._data, values) else values)
            bump_version(self._data)

    def _accumulate(self, values: Tensor) -> None:
        """Add `values` to the contents."""
        bump_version(self._data.add_(values.to(self._data.device)))

    def _clear(self) -> None:
        """Set the contents to zero."""
        bump_version(self._data.zero_())


# For a dense array these are second names of its slots, which cost less than properties.
NDArrayBase._contents = vars(NDArrayBase)["_data"]
NDArrayBase._tracked_contents = vars(NDArrayBase)["_tracked"]

_new = object.__new__


def wrap_result(tensor: Tensor, place: Place) -> Any:
    """`wrap`, for a tensor that was made outside `torch.inference_mode`."""
    array = _new(NDArrayBase._dense_class)
    array._data = tensor
    array._place = place
    array._entry = None
    array.writable = True
    return array


def wrap(tensor: Tensor, place: Place) -> Any:
    """A dense array whose storage is `tensor`."""
    return wrap_result(ordinary_alias(tensor) if tensor.is_inference() else tensor, place)


#: The class of each sparse storage type.
SPARSE_CLASSES: dict[str, Any] = {}


def wrap_contents(contents: Operand, place: Place) -> Any:
    """An array of any storage type over `contents`."""
    if isinstance(contents, Tensor):
        return wrap(contents, place)
    if contents.values.is_inference():
        contents = contents.with_parts(ordinary_alias)
    array = _new(SPARSE_CLASSES[contents.stype])
    array._stored, array._place, array._entry, array.writable = contents, place, None, True
    return array


def ensure_owned(result: Tensor, inputs: Sequence[Any]) -> Tensor:
    """`result` in C-contiguous memory that it shares with none of the operands in `inputs`."""
    if result.is_contiguous():
        for operand in inputs:
            if is_alias_of(result, operand.values if type(operand) is Sparse else operand):
                break
        else:
            return result
    copy = result.clone(memory_format=torch.contiguous_format)
    return copy if result.is_floating_point() else with_proxy(copy, proxy_of(result))


def check_places(what: str, place: Place, arrays: Sequence[NDArrayBase]) -> None:
    """Raise unless `arrays` can be used together on `place`. All CPU contexts can."""
    for array in arrays:
        other = array._place
        if other is not place and (other.is_gpu or place.is_gpu) and array._contents is not NO_DATA:
            raise MXNetError(
                f"{what}: its arrays are on {place.context} and on {other.context}. "
                "Move them to one context with as_in_context"
            )

"""The iterators of `mx.io` that read files."""

from __future__ import annotations

import dataclasses
import inspect
from typing import Annotated, Any

from .. import io
from .._array.ndarray import NDArray
from .._core.errors import MXNetError
from .descriptions import give_arguments
from .marshal import Buffers, Name, Pointer, UInt, UInt64, give_list, handle_to, pairs
from .table import export, export_free

# MXNet's own Python package cannot be imported unless all nine are listed.
_NAMES = """CSVIter LibSVMIter MNISTIter ImageRecordIter ImageRecordIter_v1 ImageRecordUInt8Iter
    ImageRecordUInt8Iter_v1 ImageRecordInt8Iter ImageDetRecordIter"""


@dataclasses.dataclass(frozen=True)
class IteratorKind:
    """What makes one kind of iterator."""

    name: str


@dataclasses.dataclass
class DataIter:
    """An iterator, and the batch that it is at."""

    source: io.DataIter
    current: io.DataBatch | None = None
    lent: Buffers = dataclasses.field(default_factory=dict)

    @property
    def batch(self) -> Any:
        """The current batch."""
        if self.current is None:
            raise MXNetError("the iterator is at no batch; MXDataIterNext must find one first")
        return self.current


Creator = Annotated[IteratorKind, handle_to(IteratorKind, "DataIterCreator", lasting=True)]

export_free(DataIter, "MXDataIterFree")


@export("MXListDataIters")
def list_kinds(out_size: Pointer[UInt], out_array: Pointer[list[Creator]]) -> None:
    """Every kind of iterator."""
    give_list(out_size, out_array, list(map(IteratorKind, _NAMES.split())))


@export("MXDataIterGetIterInfo")
def get_info(
    creator: Creator,
    name: Pointer[Name],
    description: Pointer[Name],
    num_args: Pointer[UInt],
    arg_names: Pointer[list[Name]],
    arg_type_infos: Pointer[list[Name]],
    arg_descriptions: Pointer[list[Name]],
) -> None:
    """A kind's name, what it does, and its options."""
    kind = getattr(io, creator.name)
    name.set(creator.name)
    description.set(inspect.getdoc(kind) or "")
    options = [option for option in kind.arguments().values() if option.type_info]
    give_arguments(creator.name, options, num_args, arg_names, arg_type_infos, arg_descriptions)


@export("MXDataIterCreateIter")
def create(
    handle: Creator, num_param: UInt, keys: Pointer[str], vals: Pointer[str], out: Pointer[DataIter]
) -> None:
    """An iterator that stands before its first batch."""
    out.set(DataIter(getattr(io, handle.name)(**pairs(num_param, keys, vals))))


@export("MXDataIterNext")
def advance(handle: DataIter, out: Pointer[int]) -> None:
    """Move to the next batch. The result is 0 if there is none."""
    handle.current = next(handle.source, None)
    out.set(handle.current is not None)


@export("MXDataIterBeforeFirst")
def rewind(handle: DataIter) -> None:
    """Begin the next epoch."""
    handle.source.reset()
    handle.current = None


@export("MXDataIterGetData", part="data")
@export("MXDataIterGetLabel", part="label")
def get_array(handle: DataIter, out: Pointer[NDArray], part: str) -> None:
    """The batch's data, or its labels."""
    out.set(getattr(handle.batch, part)[0].detach())


@export("MXDataIterGetIndex")
def get_index(
    handle: DataIter, out_index: Pointer[list[UInt64]], out_size: Pointer[UInt64]
) -> None:
    """The ids of the batch's examples, in memory that belongs to the iterator."""
    ids = [] if handle.batch.index is None else list(map(int, handle.batch.index))
    out_index.set(ids, handle.lent)
    out_size.set(len(ids))


@export("MXDataIterGetPadNum")
def get_padding(handle: DataIter, pad: Pointer[int]) -> None:
    """How many examples at the end of the batch only fill it up."""
    pad.set(handle.batch.pad or 0)

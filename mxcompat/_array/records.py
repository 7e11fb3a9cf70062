"""The binary format of arrays: one record, and the list that a .params file holds."""

from __future__ import annotations

import dataclasses
import io
import math
import struct
from collections.abc import Sequence
from typing import Any, BinaryIO

import torch
from torch import Tensor

from .._core import dtypes, files
from .._core.context import Context
from .._core.errors import MXNetError
from .._core.state import state

LIST_MAGIC = 0x112
_V1, _V2, _V3 = 0xF993FAC8, 0xF993FAC9, 0xF993FACA
_GENERATIONS = {_V1: "V1", _V2: "V2", _V3: "V3"}
STORAGE_TYPES = ("default", "row_sparse", "csr")
MAX_AXES = 64
#: The rows of a CSR matrix that is stored without its row pointers, which must then be made.
MAX_UNSTORED_ROWS = 2**24


@dataclasses.dataclass
class Record:
    """One stored array. `values` is None for "no array"; sparse ones have `indices` too."""

    values: Tensor | None
    shape: tuple[int, ...] = ()
    context: Context = dataclasses.field(default_factory=lambda: Context("cpu"))
    stype: str = "default"
    #: Row numbers for row_sparse; row pointers, then column numbers, for csr.
    indices: tuple[Tensor, ...] = ()
    generation: str = "V2"


def is_possible(shape: Sequence[Any]) -> bool:
    """Whether an array could have a shape that a file gives."""
    whole = len(shape) <= MAX_AXES and all(type(size) is int and size >= 0 for size in shape)
    return whole and math.prod(max(size, 1) for size in shape) < 2**62


class Reader:
    """Reads records from a seekable stream, and believes no size that the stream cannot hold.

    With `skip_data`, tensors are on the meta device and their bytes are passed over.
    """

    def __init__(self, stream: BinaryIO, skip_data: bool = False) -> None:
        if not stream.seekable():
            stream = io.BytesIO(stream.read())
        self._stream, self._skip_data = stream, skip_data
        start = stream.tell()
        self._end = stream.seek(0, io.SEEK_END)
        stream.seek(start)
        self._part = "the array"

    def _corruption_error(self, cause: str) -> MXNetError:
        return MXNetError(f"{self._part}, at byte {self._stream.tell()}: {cause}")

    def _require_bytes(self, size: int) -> None:
        left = self._end - self._stream.tell()
        if size > left:
            raise self._corruption_error(
                f"the file is truncated: {size} bytes are needed, {left} remain"
            )

    def _numbers(self, layout: str) -> tuple[int, ...]:
        size = struct.calcsize("<" + layout)
        self._require_bytes(size)
        return struct.unpack("<" + layout, self._stream.read(size))

    def _shape(self, rank: int | None = None, code: str = "q") -> tuple[int, ...] | None:
        """None for a shape that is marked unknown."""
        rank = self._numbers("i")[0] if rank is None else rank
        if not -1 <= rank <= MAX_AXES:
            raise self._corruption_error(f"it claims {rank} axes, and the limit is {MAX_AXES}")
        shape = self._numbers(f"{max(rank, 0)}{code}")
        if not is_possible([1 if size == -1 else size for size in shape]):
            raise self._corruption_error(f"its shape {shape} is impossible")
        return None if rank < 0 or -1 in shape else shape

    def _dtype(self) -> torch.dtype:
        (flag,) = self._numbers("i")
        if flag not in dtypes.BY_FLAG:
            raise self._corruption_error(f"its dtype flag {flag} is unknown")
        return dtypes.BY_FLAG[flag]

    def _tensor(self, dtype: torch.dtype, shape: tuple[int, ...] | None) -> Tensor:
        if shape is None:
            raise self._corruption_error("a stored shape has a negative size")
        size = math.prod(shape) * dtype.itemsize
        self._require_bytes(size)
        if self._skip_data:
            self._stream.seek(size, io.SEEK_CUR)
            return torch.empty(shape, dtype=dtype, device="meta")
        tensor = torch.empty(shape, dtype=dtype, device="cpu")
        if size and self._stream.readinto(_bytes_of(tensor)) != size:  # type: ignore[attr-defined]
            raise self._corruption_error("the file shrank while it was being read")
        return tensor

    def record(self) -> Record:
        """The next record, of any generation."""
        (magic,) = self._numbers("I")
        generation = _GENERATIONS.get(magic, "v0")
        (storage,) = self._numbers("i") if magic in (_V2, _V3) else (0,)
        if not 0 <= storage < len(STORAGE_TYPES):
            if storage == -1 and not self._shape():
                return Record(None, generation=generation)
            raise self._corruption_error(f"its storage type {storage} is unknown")
        stored = self._shape() if storage else None
        shape = self._shape(magic, "I") if generation == "v0" else self._shape()
        if shape is None and magic != _V3:
            raise self._corruption_error("its shape has a negative size")
        if shape is None or (not shape and magic != _V3):
            return Record(None, generation=generation)
        device_type, device_id = self._numbers("ii")
        context = Context(Context.devtype2str.get(device_type, "cpu"), device_id)
        dtype = self._dtype()
        layouts = [(self._dtype(), self._shape()) for _ in range(storage)]
        values = self._tensor(dtype, stored if storage else shape)
        indices = tuple(self._tensor(*layout) for layout in layouts)
        record = Record(values, shape, context, STORAGE_TYPES[storage], indices, generation)
        if storage and not self._skip_data and (fault := sparse_fault(record)):
            raise self._corruption_error(fault)
        return record

    def record_list(self) -> tuple[list[Record], list[str]]:
        """A whole list, and its names: none, or one for each record."""
        start = self._stream.tell()
        head = self._stream.read(512)
        if not head or not struct.pack("<Q", LIST_MAGIC).startswith(head[:8]):
            raise MXNetError(f"this is not a file of MXNet arrays: {files.identify(head)}")
        self._stream.seek(start)
        self._part = "the header"
        count = self._numbers("QQQ")[2]
        self._require_bytes(4 * count)
        records, names = [], []
        for index in range(count):
            self._part = f"array {index + 1} of {count}"
            records.append(self.record())
        self._part = "the list of names"
        (named,) = self._numbers("Q")
        if named not in (0, count):
            raise self._corruption_error(f"there are {named} names for {count} arrays")
        for _ in range(named):
            (length,) = self._numbers("Q")
            self._require_bytes(length)
            names.append(self._stream.read(length).decode(errors="surrogateescape"))
        return records, names


def sparse_fault(record: Record) -> str | None:
    """What is wrong with the parts of a sparse record, if anything."""
    values, shape, positions = record.values, record.shape, record.indices[-1]
    assert values is not None
    if any(x.ndim != 1 or x.dtype not in (torch.int32, torch.int64) for x in record.indices):
        return "its sparse indices are not vectors of int32 or int64"
    if record.stype == "csr":
        pointers = record.indices[0]
        if len(shape) != 2 or values.shape != positions.shape:
            return f"{tuple(values.shape)} values do not fit a CSR matrix of shape {shape}"
        if (len(pointers) or len(positions) or shape[0] > MAX_UNSTORED_ROWS) and (
            len(pointers) != shape[0] + 1
            or pointers[0] != 0
            or pointers[-1] != len(positions)
            or (pointers.diff() < 0).any()
        ):
            return "its CSR row pointers are out of order or out of range"
    elif not shape or (
        (len(positions) or values.numel()) and values.shape != (len(positions), *shape[1:])
    ):
        return f"{tuple(values.shape)} values do not fit a row-sparse array of shape {shape}"
    limit = shape[record.stype == "csr"]
    if len(positions) and not 0 <= positions.min() <= positions.max() < limit:
        return f"its sparse indices lie outside 0 to {limit - 1}"
    return None


def _bytes_of(tensor: Tensor) -> Any:
    return tensor.reshape(-1).view(torch.uint8).numpy()


def _pack_shape(shape: Sequence[int]) -> bytes:
    return struct.pack(f"<i{len(shape)}q", len(shape), *shape)


def write_record(stream: BinaryIO, record: Record) -> None:
    """Write one record: V2, or V3 where NumPy shapes are on or the array has no axes."""
    values, storage = record.values, STORAGE_TYPES.index(record.stype)
    if values is None:
        stream.write(struct.pack("<Iii", *((_V3, -1, -1) if state.np_shape else (_V2, -1, 0))))
        return
    numpy_shapes = not storage and (state.np_shape or not record.shape)
    header = struct.pack("<Ii", _V3 if numpy_shapes else _V2, storage)
    header += (_pack_shape(values.shape) if storage else b"") + _pack_shape(record.shape)
    context = record.context
    header += struct.pack(
        "<iii", context.device_typeid, context.device_id, dtypes.FLAG[values.dtype]
    )
    for index in record.indices:
        header += struct.pack("<i", dtypes.FLAG[index.dtype]) + _pack_shape(index.shape)
    stream.write(header)
    for tensor in (values, *record.indices):
        if tensor.numel():
            stream.write(_bytes_of(tensor.cpu().contiguous()))


def write_list(stream: BinaryIO, records: Sequence[Record], names: Sequence[str]) -> None:
    """Write a list of records, with a name for each or with none."""
    stream.write(struct.pack("<QQQ", LIST_MAGIC, 0, len(records)))
    for record in records:
        write_record(stream, record)
    stream.write(struct.pack("<Q", len(names)))
    for name in names:
        encoded = name.encode(errors="surrogateescape")
        stream.write(struct.pack("<Q", len(encoded)) + encoded)

"""Arrays to and from records, files and bytes."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO

import torch

from .._core import files
from .._core.context import Context
from .._core.errors import MXNetError
from .._core.places import Place, gpu_count, place_of
from .._ops.sparse import layout
from . import npz
from .base import NO_DATA, NDArrayBase, wrap, wrap_contents
from .records import STORAGE_TYPES, Reader, Record, write_list, write_record


def from_record(record: Record) -> Any:
    """The array in `record`: on the GPU that it was saved from if that exists, else on cpu(0)."""
    context = record.context
    on_gpu = context.device_type == "gpu" and 0 <= context.device_id < gpu_count()
    place = place_of(context if on_gpu else Context("cpu"))
    if record.values is None:
        return wrap(NO_DATA, place)
    if record.stype != "default":
        parts = layout.from_parts(record.stype, record.shape, record.values, record.indices)
        return wrap_contents(parts.to(place.device), place)
    return wrap(place.adopt(record.values), place)


def zeros(stype: str, shape: tuple[int, ...], dtype: torch.dtype, place: Place) -> Any:
    """An array of zeros with any storage type."""
    if stype == "default":
        return wrap(place.adopt(torch.zeros(shape, dtype=dtype, device=place.device)), place)
    if stype not in STORAGE_TYPES:
        raise ValueError(f"storage type {stype!r} is not one of {', '.join(STORAGE_TYPES)}")
    return wrap_contents(layout.empty(stype, shape, dtype, place.device), place)


def to_bytes(array: Any) -> bytes:
    """One array as a bare record."""
    stream = io.BytesIO()
    write_record(stream, array._record())
    return stream.getvalue()


def from_bytes(data: bytes | bytearray | memoryview) -> Any:
    """The array in a bare record."""
    return from_record(Reader(io.BytesIO(data)).record())


def read_records(stream: BinaryIO, skip_data: bool = False) -> tuple[list[Record], list[str]]:
    """The records and names in a file of any version, NumPy's formats from 2.0 included."""
    if not stream.seekable():
        stream = io.BytesIO(stream.read())
    head = stream.read(4)
    stream.seek(0)
    if head in npz.SIGNATURES:
        return npz.read(stream, skip_data)
    return Reader(stream, skip_data).record_list()


def _arrays(stream: BinaryIO) -> list[Any] | dict[str, Any]:
    records, names = read_records(stream)
    arrays = [from_record(record) for record in records]
    return dict(zip(names, arrays, strict=True)) if names else arrays


def load(fname: files.FileName) -> Any:
    """The arrays in a file written by any version of MXNet: a dict if they have names, else a list.

    An array that was saved from a GPU goes back there if that GPU exists, and otherwise to the CPU.

    Args:
        fname: The path of the file, such as a checkpoint's `.params`.

    Example:
        >>> mx.nd.save("weights.params", {"w": mx.nd.ones((2, 3))})
        >>> mx.nd.load("weights.params")["w"].shape
        (2, 3)
    """
    with files.reading(fname) as stream:
        return _arrays(stream)


def load_frombuffer(buf: bytes) -> Any:
    """`load`, from the contents of a file."""
    if not isinstance(buf, (bytes, bytearray, memoryview)):
        raise TypeError(f"buf must be bytes, not {type(buf).__name__}")
    try:
        return _arrays(io.BytesIO(buf))
    except MXNetError as error:
        raise MXNetError(f"cannot load the buffer: {error}") from error


def save(fname: files.FileName, data: Any) -> None:
    """Write arrays to a file in MXNet's format. A failed save leaves the old file.

    Args:
        fname: The path of the file.
        data: An array, a list of arrays, or a dict of arrays by name. They may be sparse. A single
            array is loaded as a list of one.

    Example:
        >>> mx.nd.save("pair.nd", [mx.nd.ones(2), mx.nd.zeros(3)])
        >>> [x.shape for x in mx.nd.load("pair.nd")]
        [(2,), (3,)]
    """
    arrays: Sequence[Any]
    if isinstance(data, Mapping):
        names, arrays = list(data), list(data.values())
    elif isinstance(data, (NDArrayBase, list)):
        names, arrays = [], data if isinstance(data, list) else [data]
    else:
        raise ValueError(f"data must be an NDArray, a list or a dict, not {type(data).__name__}")
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"arrays are saved under strings, not {name!r}")
    for key, array in zip(names or range(len(arrays)), arrays, strict=True):
        if not isinstance(array, NDArrayBase):
            raise TypeError(f"data[{key!r}] must be an NDArray, not {type(array).__name__}")
    with files.replacing(fname) as stream:
        write_list(stream, [array._record() for array in arrays], names)

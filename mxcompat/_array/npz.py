"""Reading the npy and npz files that MXNet 2.0 writes under the name .params."""

from __future__ import annotations

import ast
import io
import math
import struct
import zipfile
import zlib
from typing import Any, BinaryIO

import numpy as np
import torch
from torch import Tensor

from .._core import dtypes
from .._core.errors import MXNetError
from .records import MAX_AXES, Record, is_possible, sparse_fault

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\x93NUM")
_HEADER_LIMIT = 10_000
_CHUNK = 1 << 24
#: A compressed file may inflate to this many bytes, or to this many times its own size.
_ALWAYS_INFLATED, _MOST_INFLATION = 1 << 28, 100


def _read_exactly(stream: BinaryIO, size: int) -> bytearray:
    """The buffer grows with the bytes that arrive, so a false header allocates nothing."""
    data = bytearray()
    while len(data) < size:
        if not (chunk := stream.read(min(_CHUNK, size - len(data)))):
            raise ValueError(f"it is truncated: {size} bytes are needed, {len(data)} remain")
        data += chunk
    return data


def _header(stream: BinaryIO) -> bytearray:
    start = _read_exactly(stream, 8)
    if not start.startswith(b"\x93NUMPY"):
        raise ValueError("it does not begin as an npy file does")
    layout = "<H" if start[6] == 1 else "<I"
    (length,) = struct.unpack(layout, _read_exactly(stream, struct.calcsize(layout)))
    if length > _HEADER_LIMIT:
        raise ValueError(f"its header claims {length} bytes")
    return _read_exactly(stream, length)


def _shape(sizes: Any) -> tuple[int, ...]:
    if not is_possible(shape := tuple(sizes)):
        raise ValueError(f"its shape {shape!r:.200} is impossible")
    return shape


def _tensor(stream: BinaryIO, skip_data: bool = False) -> Tensor:
    fields = ast.literal_eval(_header(stream).decode("latin-1").strip())
    shape, described = _shape(fields["shape"]), fields["descr"]
    dtype = dtypes.NUMPY_BFLOAT16 if described == "<b2" else np.dtype(described)
    if dtypes.name_of(dtype) not in dtypes.BY_NAME or dtype.hasobject:
        raise ValueError(f"its dtype {described!r} is not one of MXNet's")
    if skip_data:
        return torch.empty(shape, dtype=dtypes.to_torch(dtype), device="meta")
    data = _read_exactly(stream, math.prod(shape) * dtype.itemsize)
    array = np.frombuffer(data, dtype).reshape(shape, order="F" if fields["fortran_order"] else "C")
    return dtypes.share_numpy(array.astype(dtype.newbyteorder("="), order="C", copy=False))


def _dense(values: Tensor) -> Record:
    return Record(values, tuple(values.shape), generation="npz")


def _open(archive: zipfile.ZipFile, name: str) -> BinaryIO:
    entry = archive.getinfo(f"{name}.npy")
    # The other methods set aside as much memory as their headers ask for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"it is compressed by method {entry.compress_type}, which is not NumPy's")
    return archive.open(entry)  # type: ignore[return-value]


def _member(archive: zipfile.ZipFile, name: str, skip_data: bool = False) -> Tensor:
    values = _tensor(stream := _open(archive, name), skip_data)
    # The checksum is tested only at the member's end.
    if not skip_data and stream.read(1):
        raise ValueError(f"it holds more bytes than its shape {tuple(values.shape)} takes")
    return values


def _sparse(archive: zipfile.ZipFile, key: str, skip_data: bool) -> Record:
    _header(stream := _open(archive, f"{key}/format"))
    stype = stream.read(16).rstrip(b"\0").decode()
    names = {"csr": ("indptr", "indices"), "row_sparse": ("indices",)}[stype]
    if _member(archive, f"{key}/shape", skip_data=True).numel() > MAX_AXES:
        raise ValueError(f"it has more than {MAX_AXES} axes")
    sizes = _member(archive, f"{key}/shape")
    values, *parts = (_member(archive, f"{key}/{x}", skip_data) for x in ("data", *names))
    indices = tuple(x if x.is_floating_point() and x.numel() else x.long() for x in parts)
    record = Record(values, _shape(sizes.tolist()), stype=stype, indices=indices, generation="npz")
    if not skip_data and (fault := sparse_fault(record)):
        raise ValueError(fault)
    return record


def _check_inflation(archive: zipfile.ZipFile, file_size: int) -> None:
    size = sum(entry.file_size for entry in archive.infolist())
    if size > max(_ALWAYS_INFLATED, _MOST_INFLATION * file_size):
        raise MXNetError(
            f"its arrays take {size >> 20} MiB, and the limit is {_MOST_INFLATION} times the "
            "file's size; save them again without compression"
        )


def read(stream: BinaryIO, skip_data: bool = False) -> tuple[list[Record], list[str]]:
    """The records and names in an npy or npz file. With `skip_data`, only headers are read."""
    where = "the array"
    try:
        is_npy = stream.read(4) == SIGNATURES[2]
        stream.seek(0, io.SEEK_SET)
        if is_npy:
            return [_dense(_tensor(stream, skip_data))], []
        where = "the zip archive"
        if not zipfile.is_zipfile(stream):
            raise ValueError("it is truncated, since its list of members is missing")
        archive = zipfile.ZipFile(stream)
        members = [name[:-4] for name in archive.namelist() if name.endswith(".npy")]
        if archive.namelist() and not members:
            pickled = any(name.endswith("data.pkl") for name in archive.namelist())
            kind = "a PyTorch checkpoint" if pickled else "a zip archive; unpack it first"
            raise MXNetError(f"this is not a file of MXNet arrays: it is {kind}")
        if not skip_data:
            _check_inflation(archive, stream.seek(0, io.SEEK_END))
        sparse = {name[:-7] for name in members if name.endswith("/format")}
        records = {}
        for member in members:
            folder, slash, _ = member.rpartition("/")
            key = folder if slash and folder in sparse else member
            where = f"array {key!r}"
            if key in sparse and key not in records:
                records[key] = _sparse(archive, key, skip_data)
            elif key not in sparse:
                records[key] = _dense(_member(archive, key, skip_data))
    except MXNetError:
        raise
    except (
        ValueError, TypeError, LookupError, SyntaxError, EOFError, RuntimeError,
        OverflowError, struct.error, zipfile.BadZipFile, zlib.error,
    ) as error:  # fmt: skip
        raise MXNetError(f"{where} is damaged: {error}") from error
    unnamed = [f"arr_{i}" for i in range(len(records))]
    if set(records) == set(unnamed):
        return [records[key] for key in unnamed], []
    return list(records.values()), [] if list(records) == [""] else list(records)

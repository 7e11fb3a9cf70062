"""Reading the npy and npz files that MXNet 2.0 writes under the name .params."""

from __future__ import annotations

import ast
import io
import math
import struct
import zipfile
import zlib
from typing import BinaryIO

import numpy as np
import torch
from torch import Tensor

from .._core import dtypes
from .._core.errors import MXNetError
from .records import MAX_AXES, Record, sparse_fault

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"\x93NUM")
_HEADER_LIMIT = 10_000
_CHUNK = 1 << 24


def _header(stream: BinaryIO) -> bytes:
    start = stream.read(8)
    if not start.startswith(b"\x93NUMPY") or len(start) < 8:
        raise ValueError("it does not begin as an npy file does")
    layout = "<H" if start[6] == 1 else "<I"
    (length,) = struct.unpack(layout, stream.read(struct.calcsize(layout)))
    if length > _HEADER_LIMIT:
        raise ValueError(f"its header claims {length} bytes")
    return stream.read(length)


def _tensor(stream: BinaryIO) -> Tensor:
    fields = ast.literal_eval(_header(stream).decode("latin-1").strip())
    shape, described = tuple(fields["shape"]), fields["descr"]
    if len(shape) > MAX_AXES or not all(isinstance(n, int) and n >= 0 for n in shape):
        raise ValueError(f"its shape {shape} is impossible")
    dtype = dtypes.NUMPY_BFLOAT16 if described == "<b2" else np.dtype(described)
    if dtypes.name_of(dtype) not in dtypes.BY_NAME or dtype.hasobject:
        raise ValueError(f"its dtype {described!r} is not one of MXNet's")
    # The buffer grows with the bytes that arrive, so a false header allocates nothing.
    size, data = math.prod(shape) * dtype.itemsize, bytearray()
    while len(data) < size:
        if not (chunk := stream.read(min(_CHUNK, size - len(data)))):
            raise ValueError(f"it is truncated: {size} bytes are needed, {len(data)} remain")
        data += chunk
    array = np.frombuffer(data, dtype).reshape(shape, order="F" if fields["fortran_order"] else "C")
    return dtypes.share_numpy(array.astype(dtype.newbyteorder("="), order="C", copy=False))


def _dense(stream: BinaryIO) -> Record:
    values = _tensor(stream)
    return Record(values, tuple(values.shape), generation="npz")


def _sparse(archive: zipfile.ZipFile, key: str) -> Record:
    def part(name: str) -> BinaryIO:
        return archive.open(f"{key}/{name}.npy")  # type: ignore[return-value]

    stream = part("format")
    _header(stream)
    stype = stream.read(16).rstrip(b"\0").decode()
    names = {"csr": ("indptr", "indices"), "row_sparse": ("indices",)}[stype]
    indices = tuple(_tensor(part(name)).to(torch.int64) for name in names)
    shape = tuple(_tensor(part("shape")).tolist())
    record = Record(_tensor(part("data")), shape, stype=stype, indices=indices, generation="npz")
    if fault := sparse_fault(record):
        raise ValueError(fault)
    return record


def read(stream: BinaryIO) -> tuple[list[Record], list[str]]:
    """The records and names in an npy or npz file."""
    where = "the array"
    try:
        is_npy = stream.read(4) == SIGNATURES[2]
        stream.seek(0, io.SEEK_SET)
        if is_npy:
            return [_dense(stream)], []
        where = "the zip archive"
        archive = zipfile.ZipFile(stream)
        members = [name[:-4] for name in archive.namelist() if name.endswith(".npy")]
        if archive.namelist() and not members:
            pickled = any(name.endswith("data.pkl") for name in archive.namelist())
            kind = "a PyTorch checkpoint" if pickled else "a zip archive; unpack it first"
            raise MXNetError(f"this is not a file of MXNet arrays: it is {kind}")
        sparse = {name[:-7] for name in members if name.endswith("/format")}
        records = {}
        for member in members:
            folder, slash, _ = member.rpartition("/")
            key = folder if slash and folder in sparse else member
            where = f"array {key!r}"
            if key in sparse and key not in records:
                records[key] = _sparse(archive, key)
            elif key not in sparse:
                records[key] = _dense(archive.open(f"{key}.npy"))  # type: ignore[arg-type]
    except MXNetError:
        raise
    except (
        ValueError, TypeError, LookupError, SyntaxError, EOFError, RuntimeError,
        struct.error, zipfile.BadZipFile, zlib.error,
    ) as error:  # fmt: skip
        raise MXNetError(f"{where} is damaged: {error}") from error
    unnamed = [f"arr_{i}" for i in range(len(records))]
    if set(records) == set(unnamed):
        return [records[key] for key in unnamed], []
    return list(records.values()), [] if list(records) == [""] else list(records)

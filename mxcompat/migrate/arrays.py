"""Reading and writing files of arrays, with a progress bar for a large one."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

import torch
from torch import Tensor
from tqdm import tqdm

from .._array import saving
from .._array.records import Record
from .._core.errors import MXNetError
from .archives import File

_QUIET_BELOW = 100_000_000


class _CountingStream:
    """A stream that tells a progress bar of the bytes that pass."""

    def __init__(self, stream: BinaryIO, bar: Any) -> None:
        self._stream, self._bar = stream, bar

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._stream, name)
        if name not in ("read", "readinto", "write"):
            return method

        def counted(*args: Any) -> Any:
            result = method(*args)
            self._bar.update(result if isinstance(result, int) else len(result))
            return result

        return counted


@contextlib.contextmanager
def progress(stream: BinaryIO, size: int, label: str) -> Iterator[Any]:
    """`stream`, with a progress bar if `size` is large."""
    if size < _QUIET_BELOW:
        yield stream
        return
    with tqdm(total=size, desc=label, unit="B", unit_scale=True) as bar:
        yield _CountingStream(stream, bar)


def dense(record: Record) -> Tensor:
    """The values of an array of any storage type, on the CPU."""
    assert record.values is not None
    if record.stype == "default":
        return record.values.cpu()
    return saving.from_record(record)._data.cpu()


def read_records(file: File) -> tuple[list[Record], list[str]]:
    """The records of a .params file, and their names if they have any."""
    with (
        file.reading() as stream,
        progress(stream, os.fstat(stream.fileno()).st_size, "reading") as counted,
    ):
        return saving.read_records(counted)


def read_arrays(file: File) -> dict[str, Tensor]:
    """The named arrays of a .params file, dense and on the CPU."""
    records, names = read_records(file)
    if records and not names:
        raise MXNetError(
            f"cannot load {file}: its arrays have no names, so they cannot be matched to layers. "
            "`mxcompat weights` takes such a list"
        )
    pairs = zip(names, records, strict=True)
    return {name: dense(record) for name, record in pairs if record.values is not None}


def save_state_dict(state: Mapping[str, object], stream: BinaryIO) -> None:
    """`torch.save`, with a failed write reported as the OSError that it was."""
    try:
        torch.save(state, stream)
    except RuntimeError as error:
        raise error.__context__ if isinstance(error.__context__, OSError) else error from None


def untagged(name: str) -> str:
    """A stored name without its `arg:` or `aux:`."""
    return name[4:] if name.startswith(("arg:", "aux:")) else name

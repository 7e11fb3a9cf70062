"""RecordIO files."""

from __future__ import annotations

from ..recordio import MXRecordIO
from .marshal import Address, Buffers, Bytes, FileName, Pointer, Size, memory
from .table import export, export_free


class RecordFile(MXRecordIO):
    """An open file, and the memory of the record that was read last."""

    def __init__(self, uri: str, flag: str) -> None:
        super().__init__(uri, flag)
        self.lent: Buffers = {}


export_free(RecordFile, "MXRecordIOWriterFree", "MXRecordIOReaderFree", close=RecordFile.close)


@export("MXRecordIOWriterCreate", flag="w")
@export("MXRecordIOReaderCreate", flag="r")
def create(uri: FileName, out: Pointer[RecordFile], flag: str) -> None:
    """Open a file at its start. A writer empties it."""
    out.set(RecordFile(uri, flag))


@export("MXRecordIOWriterWriteRecord")
def write(handle: RecordFile, buf: Address, size: Size) -> None:
    """Append a record."""
    handle.write(bytes(memory(buf, size)))


@export("MXRecordIOReaderReadRecord")
def read(handle: RecordFile, buf: Pointer[Bytes | None], size: Pointer[Size]) -> None:
    """The next record, in memory that belongs to the reader; null at the end."""
    record = handle.read()
    buf.set(record, handle.lent)
    size.set(len(record or b""))


@export("MXRecordIOWriterTell", "MXRecordIOReaderTell")
def tell(handle: RecordFile, pos: Pointer[Size]) -> None:
    """The byte offset of the next record."""
    pos.set(handle._position)


@export("MXRecordIOReaderSeek")
def seek(handle: RecordFile, pos: Size) -> None:
    """Make the record at a byte offset the next to be read."""
    handle._ready(writing=False)
    handle._position = pos

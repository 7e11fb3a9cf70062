"""RecordIO files."""

from __future__ import annotations

from ..recordio import MXRecordIO
from .marshal import Buffers, ByteAddress, Bytes, FileName, Pointer, Size, memory
from .table import export, export_free


class RecordIO(MXRecordIO):
    """An open file, and the memory of the record that was read last."""

    def __init__(self, uri: str, flag: str) -> None:
        super().__init__(uri, flag)
        self.lent: Buffers = {}


export_free(RecordIO, "MXRecordIOWriterFree", "MXRecordIOReaderFree", close=RecordIO.close)


@export("MXRecordIOWriterCreate", flag="w")
@export("MXRecordIOReaderCreate", flag="r")
def create(uri: FileName, out: Pointer[RecordIO], flag: str) -> None:
    """Open a file at its start. A writer empties it."""
    out.set(RecordIO(uri, flag))


@export("MXRecordIOWriterWriteRecord")
def write(handle: RecordIO, buf: ByteAddress, size: Size) -> None:
    """Append a record."""
    handle.write(bytes(memory(buf, size)))


@export("MXRecordIOReaderReadRecord")
def read(handle: RecordIO, buf: Pointer[Bytes | None], size: Pointer[Size]) -> None:
    """The next record, in memory that belongs to the reader; null at the end."""
    record = handle.read()
    buf.set(record, handle.lent)
    size.set(len(record or b""))


@export("MXRecordIOWriterTell", "MXRecordIOReaderTell")
def tell(handle: RecordIO, pos: Pointer[Size]) -> None:
    """The byte offset of the next record."""
    pos.set(handle._position)


@export("MXRecordIOReaderSeek")
def seek(handle: RecordIO, pos: Size) -> None:
    """Make the record at a byte offset the next to be read."""
    handle._ready(writing=False)
    handle._position = pos

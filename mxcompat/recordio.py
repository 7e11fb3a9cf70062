"""`mx.recordio`: files of binary records, their indexes, and records that hold labelled images.

A record is one or more parts. Each has a magic word, a word with its role (3 bits) and length
(29 bits), and its bytes, padded to a multiple of four. A record is cut wherever it holds the magic
word at such a multiple, so that the word always marks the start of a part.
"""

from __future__ import annotations

import collections
import contextlib
import io
import numbers
import os
import struct
import threading
import warnings
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

import numpy as np

from ._core import files, lines
from ._core.errors import MXNetError, MXValueError, require
from ._core.rewriting import Rewrite
from ._ops.image import truncated

_MAGIC = struct.pack("<I", 0xCED7230A)
_PART = struct.Struct("<4sI")
_LENGTH_BITS = 29
_WHOLE, _FIRST, _MIDDLE, _LAST = range(4)
#: A length above this is checked against the file before memory is set aside for it.
_TRUSTED_LENGTH = 2**22
_HEADER = struct.Struct("<IfQQ")
_IR_FORMAT, _IR_SIZE = _HEADER.format, _HEADER.size


def _size(stream: BinaryIO) -> int:
    here, end = stream.tell(), stream.seek(0, io.SEEK_END)
    stream.seek(here)
    return end


def _cut_short(offset: int) -> MXNetError:
    return MXNetError(f"the file is truncated: it ends inside the record at byte {offset}")


def _part_lengths(stream: BinaryIO, start: int) -> Iterator[int]:
    """The length of each part of the record at `start`. The caller moves past their bytes."""
    offset, roles = start, (_WHOLE, _FIRST)
    while head := stream.read(_PART.size):
        if not _MAGIC.startswith(head[:4]):
            if offset == 0:
                raise MXNetError(f"not a RecordIO file: {files.identify(head + stream.read(512))}")
            raise MXNetError(f"no record starts at byte {offset}: the file or its index is damaged")
        if len(head) < _PART.size:
            raise _cut_short(start)
        role, length = divmod(_PART.unpack(head)[1], 1 << _LENGTH_BITS)
        if role not in roles:
            raise MXNetError(f"the part of a record at byte {offset} is out of order")
        yield length
        if role in (_WHOLE, _LAST):
            return
        offset, roles = offset + _PART.size + length + -length % 4, (_MIDDLE, _LAST)
    if offset != start:
        raise _cut_short(start)


def record_offsets(stream: BinaryIO) -> Iterator[int]:
    """The byte offset of each record from the stream's position on. No payload is read."""
    offset, size = stream.tell(), _size(stream)
    while offset < size:
        start = stream.seek(offset)
        for length in _part_lengths(stream, start):
            offset = stream.seek(length + -length % 4, io.SEEK_CUR)
            if offset > size:
                raise _cut_short(start)
        yield start


def read_record(stream: BinaryIO) -> bytes | None:
    """The record at the stream's position, or None at the end."""
    start, parts = stream.tell(), []
    for length in _part_lengths(stream, start):
        if length > _TRUSTED_LENGTH and stream.tell() + length > _size(stream):
            raise _cut_short(start)
        parts.append(stream.read(length))
        if len(parts[-1]) + len(stream.read(-length % 4)) < length + -length % 4:
            raise _cut_short(start)
    return _MAGIC.join(parts) if parts else None


def _encode_record(record: bytes) -> bytes:
    """A record as it is stored."""
    if len(record) >> _LENGTH_BITS:
        raise MXNetError(f"a record must be under 512 MiB, and this has {len(record)} bytes")
    parts, start, found = [], 0, -1
    while (found := record.find(_MAGIC, found + 1)) >= 0:
        if found % 4 == 0:
            parts.append(record[start:found])
            start = found + 4
    roles = [_FIRST, *[_MIDDLE] * (len(parts) - 1), _LAST] if parts else [_WHOLE]
    return b"".join(
        _PART.pack(_MAGIC, role << _LENGTH_BITS | len(part)) + part + bytes(-len(part) % 4)
        for role, part in zip(roles, [*parts, record[start:]], strict=True)
    )


def read_index(path: files.FileName, key_type: Callable[[str], Any] = int) -> list[tuple[Any, int]]:
    """The (key, byte offset) pairs of an .idx file."""

    def entry(line: str) -> tuple[Any, int]:
        fields = lines.fields(line)
        if line.endswith('"'):  # Otherwise any quotes belong to the key.
            fields = [*map(lines.unquoted, fields)]
        if len(fields) < 2 or not fields[1].strip().isdecimal() or int(fields[1]) >> 62:
            raise ValueError(f"expected a key, a tab and a byte offset, not {line[:60]!r}")
        return key_type(fields[0]), int(fields[1])

    return list(lines.parse_lines(path, entry))


class MXRecordIO:
    """Reads (`flag` "r") or writes ("w") records in order.

    A reader can be pickled, and used by threads and by forked processes. A writer fills a new file
    record by record, and replaces an earlier one when it is closed or no longer referred to.
    """

    is_open = False
    _stream: BinaryIO
    _rewrite: Rewrite | None = None

    def __init__(self, uri: files.FileName, flag: str) -> None:
        self.uri, self.flag = files.local_path(uri), flag
        self.pid: int | None = None
        self.open()

    @contextlib.contextmanager
    def _named_errors(self, path: files.FileName) -> Iterator[None]:
        try:
            yield
        except (OSError, MXNetError) as error:
            if self._rewrite:
                self._rewrite.abandon()
                with contextlib.suppress(OSError):
                    self._release()
            cause = getattr(error, "strerror", None) or error
            verb = "write" if self.writable else "read"
            raise MXNetError(f"cannot {verb} {path}: {cause}") from error

    def _attach(self, position: int, path: str | None = None) -> None:
        with self._named_errors(self.uri):
            self._stream = open(path or self.uri, "wb" if self.writable else "rb")  # noqa: SIM115
        self._position, self._lock = position, threading.RLock()
        self.pid, self.is_open = os.getpid(), True

    def _open(self, *companions: str) -> None:
        if self.flag not in ("r", "w"):
            raise ValueError(f'flag must be "r" or "w", not {self.flag!r}')
        self.writable = self.flag == "w"
        files.flush(self.uri)
        self._rewrite = Rewrite(self.uri, *companions) if self.writable else None
        self._attach(0, self._rewrite.paths[0] if self._rewrite else None)

    def _release(self) -> None:
        if self.is_open:
            self.is_open, self.pid = False, None
            self._stream.close()

    def open(self) -> None:
        """Open the file at its start. A writer starts it afresh."""
        self._open()

    def close(self) -> None:
        """Close the file."""
        if self.is_open:
            with self._named_errors(self.uri):
                self._release()
            if self._rewrite:
                self._rewrite.finish()

    def reset(self) -> None:
        """Go back to the first record. A writer starts the file afresh."""
        self.close()
        self.open()

    def __del__(self) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        if self.is_open and self.writable:
            raise TypeError(f"{self.uri} is open for writing, and a copy would empty it")
        local = "_stream", "_lock", "_rewrite", "fidx"
        return {key: value for key, value in vars(self).items() if key not in local}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, is_open=False)
        if state["is_open"]:
            self._attach(0)

    def _ready(self, writing: bool) -> None:
        if not self.is_open or self.writable != writing:
            raise MXNetError(f"{self.uri} is not open for {'writing' if writing else 'reading'}")
        if self.pid != os.getpid():
            if writing:
                raise MXNetError(f"only the process that opened {self.uri} may write to it")
            # A forked process shares its parent's file position, so it needs its own file.
            inherited = self._stream
            self._attach(self._position)
            inherited.raw.close()  # type: ignore[attr-defined]

    def write(self, buf: bytes) -> None:
        """Append a record."""
        self._ready(writing=True)
        stored = _encode_record(buf if isinstance(buf, bytes) else memoryview(buf).tobytes())
        with self._lock, self._named_errors(self.uri):
            self._stream.write(stored)
            # Otherwise a forked process would write its copy of the buffer too.
            self._stream.flush()
            self._position += len(stored)

    def read(self) -> bytes | None:
        """The next record, or None at the end."""
        self._ready(writing=False)
        with self._lock, self._named_errors(self.uri):
            self._stream.seek(self._position)
            record = read_record(self._stream)
            self._position = self._stream.tell()
        return record


class MXIndexedRecordIO(MXRecordIO):
    """Records by key. The text file `idx_path` holds each key and the offset of its record."""

    fidx: Any = None

    def __init__(
        self,
        idx_path: files.FileName,
        uri: files.FileName,
        flag: str,
        key_type: Callable[[Any], Any] = int,
    ) -> None:
        self.idx_path, self.key_type = idx_path, key_type
        super().__init__(uri, flag)

    def open(self) -> None:
        """Open both files at their start. A writer starts them afresh."""
        self._open(files.local_path(self.idx_path))
        entries = [] if self.writable else read_index(self.idx_path, self.key_type)
        self.idx, self.keys = dict(entries), [key for key, _ in entries]
        if not (self.writable or entries) and self._stream.peek(1):  # type: ignore[attr-defined]
            warnings.warn(f"{self.idx_path} is empty, but {self.uri} is not", stacklevel=3)
        if self._rewrite:
            with self._named_errors(self.idx_path):
                path = self._rewrite.paths[1]
                self.fidx = open(path, "w", 1, "utf-8", "surrogateescape")  # noqa: SIM115

    def _release(self) -> None:
        try:
            super()._release()
        finally:
            if self.fidx is not None:
                self.fidx.close()

    def seek(self, idx: Any) -> None:
        """Make the record with the key `idx` the next to be read."""
        self._ready(writing=False)
        self._position = self.idx[idx]

    def tell(self) -> int:
        """The byte offset of the next record."""
        return self._position

    def read_idx(self, idx: Any) -> bytes:
        """The record with the key `idx`."""
        self._ready(writing=False)
        with self._lock:
            self.seek(idx)
            record = self.read()
        if record is None:
            place = f"{self.idx_path} puts record {idx!r} at byte {self.idx[idx]}"
            raise MXNetError(f"cannot read {self.uri}: {place}, which is past its end")
        return record

    def write_idx(self, idx: Any, buf: bytes) -> None:
        """Append a record under the key `idx`."""
        self._ready(writing=True)
        key = self.key_type(idx)
        if not {"\t", "\n", "\r"}.isdisjoint(str(key)):
            raise MXValueError(f"{self.idx_path} cannot hold the key {key!r}: it breaks the line")
        with self._lock:
            offset = self.tell()
            self.write(buf)
            with self._named_errors(self.idx_path):
                self.fidx.write(f"{key}\t{offset}\n")
            self.idx[key] = offset
            self.keys.append(key)


#: What precedes an image: the count of labels (0 for a single number), the label, and two ids.
HEADER = collections.namedtuple("HEADER", "flag label id id2")
IRHeader = HEADER


def pack(header: Any, s: bytes) -> bytes:
    """A record of an `IRHeader`, whose label is a number or an array, and the bytes `s`."""
    _, label, *ids = header
    if isinstance(label, numbers.Number):
        return _HEADER.pack(0, label, *ids) + s
    labels = np.asarray(label, "<f4")
    return _HEADER.pack(labels.size, 0, *ids) + labels.tobytes() + s


def unpack(s: bytes) -> tuple[Any, bytes]:
    """The `IRHeader` and the bytes that `pack` joined."""
    if len(s) < _HEADER.size:
        raise MXValueError(f"a record of {len(s)} bytes is too short to hold an image header")
    count, label, key, key2 = _HEADER.unpack_from(s)
    end = _HEADER.size + 4 * count
    if end > len(s):
        raise MXValueError(f"a record of {len(s)} bytes cannot hold the {count} labels it declares")
    if count:
        label = np.frombuffer(s[_HEADER.size : end], "<f4")
    return IRHeader(count, label, key, key2), s[end:]


def pack_img(header: Any, img: np.ndarray, quality: int = 95, img_fmt: str = ".jpg") -> bytes:
    """`pack` of a BGR image. `quality` is from 1 to 100 for JPEG; for PNG it is the compression."""
    cv2 = require("cv2", "image")
    jpeg, png = [cv2.IMWRITE_JPEG_QUALITY, quality], [cv2.IMWRITE_PNG_COMPRESSION, min(quality, 9)]
    settings = {".jpg": jpeg, ".jpeg": jpeg, ".png": png}.get(img_fmt.lower(), [])
    done, encoded = cv2.imencode(img_fmt, img, settings)
    if not done:
        raise MXNetError(f"the image cannot be encoded as {img_fmt}")
    return pack(header, encoded.tobytes())


def unpack_img(s: bytes, iscolor: int = -1) -> tuple[Any, np.ndarray | None]:
    """The header and the BGR image of a record. `iscolor` is the flag of `cv2.imdecode`.

    As with OpenCV, the image is None if it cannot be decoded.
    """
    header, encoded = unpack(s)
    with truncated.decoding(f"record {header.id}"):
        return header, truncated.decode(encoded, iscolor)

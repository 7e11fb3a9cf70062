"""The files of a folder or of an archive. No member's name ever becomes a path on disk."""

from __future__ import annotations

import contextlib
import dataclasses
import lzma
import os
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO

from .._core import files
from .._core.errors import MXNetError

MAX_NESTING, MAX_MEMBERS = 3, 10_000
#: An archive may unpack to this many bytes, and to so many more for each byte of its own.
MAX_BYTES, MAX_RATIO = 256 * 2**20, 100

_ZIP = b"PK\x03\x04"
_COMPRESSED = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ")
#: What a damaged, encrypted or unusually compressed archive raises.
_FAULTS = (
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    ValueError,
    RuntimeError,
)


@dataclasses.dataclass(frozen=True)
class File:
    """A file at `path`. That of a member is a temporary copy, so messages use `label`."""

    path: Path
    #: Its name without any folder, and the name by which the user knows it.
    name: str
    label: str

    @classmethod
    def at(cls, path: files.FileName) -> File:
        """A file on disk."""
        return cls(Path(path), Path(path).name, os.fspath(path))

    def __str__(self) -> str:
        return self.label if self.label.isprintable() else repr(self.label)

    @contextlib.contextmanager
    def reading(self) -> Iterator[BinaryIO]:
        """Open it. Every failure inside the block becomes an MXNetError that names it."""
        try:
            with files.reading(self.path) as stream:
                yield stream
        except MXNetError as error:
            error.args = (str(error).replace(str(self.path), str(self)),)
            raise

    def head(self) -> bytes:
        """Enough of its first bytes to tell what it is."""
        with self.reading() as stream:
            return stream.read(512)

    def is_archive(self) -> bool:
        """Whether it is a zip or a tar archive. MXNet 2.0's .params files are zips of arrays."""
        head = self.head()
        if head.startswith(_ZIP):
            first_name = head[30:][: int.from_bytes(head[26:28], "little")]
            return not first_name.endswith((b".npy", b".pkl"))
        return head.startswith(_COMPRESSED) or head[257:262] == b"ustar"


def in_folder(folder: Path) -> list[File]:
    """The files that lie directly in `folder`, but for hidden ones."""
    return [File.at(x) for x in sorted(folder.iterdir()) if x.is_file() and x.name[0] != "."]


class Unpacker:
    """Copies the members of `archive`, and of archives among them, to a temporary folder."""

    def __init__(self, archive: File, cleanup: contextlib.ExitStack) -> None:
        self._folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        self._limit = MAX_BYTES + MAX_RATIO * archive.path.stat().st_size
        self._count = self._size = 0

    def _check_size(self, size: int) -> None:
        if not 0 <= size <= self._limit - self._size:
            raise MXNetError(f"it unpacks to over {self._limit:,} bytes, the limit for its size")

    def _admit(self, size: int) -> None:
        self._check_size(size)
        self._count, self._size = self._count + 1, self._size + size
        if self._count > MAX_MEMBERS:
            raise MXNetError(f"it has more than {MAX_MEMBERS:,} members")

    def _contents(self, stream: BinaryIO) -> Iterator[tuple[str, IO[bytes]]]:
        """Each regular member. Neither library reads more than the size that was admitted."""
        is_zip, check_size = stream.read(4) == _ZIP, self._check_size
        stream.seek(0)
        if is_zip:
            with zipfile.ZipFile(stream) as archive:
                for entry in archive.infolist():
                    self._admit(entry.file_size)
                for entry in (x for x in archive.infolist() if not x.is_dir()):
                    with archive.open(entry) as contents:
                        yield entry.filename, contents
            return

        class Header(tarfile.TarInfo):
            # An extended header is read into memory before its member is seen.
            def __setattr__(self, name: str, value: object) -> None:
                if name == "size" and isinstance(value, int):
                    check_size(value)
                super().__setattr__(name, value)

        with tarfile.open(fileobj=stream, mode="r|*", tarinfo=Header) as tar:
            for member in tar:
                self._admit(member.size)
                if member.isfile() and (data := tar.extractfile(member)) is not None:
                    yield member.name, data

    def members(self, archive: File) -> list[File]:
        """The regular files in `archive`, but for hidden ones such as macOS adds."""
        found = []
        with archive.reading() as stream:
            try:
                for stored, contents in self._contents(stream):
                    name = PurePosixPath(stored.replace("\\", "/")).name
                    if not name.startswith("."):
                        handle, copy = tempfile.mkstemp(dir=self._folder)
                        with open(handle, "wb") as target:
                            shutil.copyfileobj(contents, target)
                        found.append(File(Path(copy), name, f"{archive.label}:{stored}"))
            except MXNetError:
                raise
            except _FAULTS as error:
                raise MXNetError(
                    f"it is no zip or tar archive that can be read: {error}"
                ) from error
        return found

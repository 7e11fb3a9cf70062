"""Opening users' files, and replacing them without ever leaving half of one."""

from __future__ import annotations

import contextlib
import json
import os
import secrets
import shutil
import stat
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

from .errors import MXNetError, MXValueError

FileName = str | os.PathLike[str]

#: Windows neither renames a file that is open, nor lets another take its place.
RENAMES_OPEN_FILES = os.name != "nt"

_SIGNATURES = (
    (b"version https://git-lfs", "a Git LFS pointer; run `git lfs pull` to get the real file"),
    (b"<!doctype html", "an HTML page, probably from a failed download"),
    (b"<html", "an HTML page, probably from a failed download"),
    (b"<?xml", "an XML page, probably from a failed download"),
    (b"pk\x03\x04", "a zip archive or a PyTorch checkpoint"),
    (b"\x1f\x8b", "a gzip archive; unpack it first"),
    (b"bzh", "a bzip2 archive; unpack it first"),
    (b"\xfd7zxz", "an xz archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
    (b"rar!\x1a", "a RAR archive; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive; unpack it first"),
    (b"\x80\x02\x8a\x0a", "a PyTorch checkpoint"),
    (b"\x12\x01\x00\x00\x00\x00\x00\x00", "a file of arrays (.params)"),
    (b"\x0a\x23\xd7\xce", "a RecordIO file"),
    (b"{", "JSON text, such as a graph (-symbol.json)"),
)


def encoding_of(head: bytes) -> str:
    """UTF-8, -16 or -32, for any text that begins with a byte-order mark or with ASCII."""
    return json.detect_encoding(head)


def _start_of_text(head: bytes) -> bytes:
    """The start of a text, in UTF-8 and without leading space."""
    return head.decode(encoding_of(head), "ignore").lstrip().encode()


def begins_json(head: bytes) -> bool:
    """Whether a file's first bytes open a JSON object."""
    return _start_of_text(head).startswith(b"{")


def kind_of(head: bytes) -> str | None:
    """What a file is, if its first bytes are of a kind that is often given by mistake."""
    if head[257:262] == b"ustar":
        return "a tar archive; unpack it first"
    starts = head.lower(), _start_of_text(head).lower()
    return next((kind for x, kind in _SIGNATURES if any(y.startswith(x) for y in starts)), None)


def identify(head: bytes) -> str:
    """What a file of the wrong kind looks like, from its first bytes, as "it is ..."."""
    if kind := kind_of(head):
        return f"it is {kind}"
    return f"it begins with {head[:12]!r}" if head else "it is empty"


def local_path(name: FileName) -> str:
    """`name` as a path on this machine. MXNet also took URLs, which we do not."""
    path = os.fsdecode(name).removeprefix("file://")
    if path.startswith(("s3://", "hdfs://", "http://", "https://")):
        raise MXNetError(f"{path}: remote files are not supported; copy it to a local disk")
    if "\0" in path:
        raise MXValueError(f"{path!r} cannot name a file: it holds a null character")
    return path


#: For each file that this process is still writing elsewhere, what puts it in its place.
unflushed: dict[str, Callable[[], None]] = {}


def flush(path: str) -> None:
    """Before a read: have `path` hold what this process has written under that name."""
    if unflushed and (finish := unflushed.get(os.path.realpath(path))):
        finish()


@contextlib.contextmanager
def reading(name: FileName) -> Iterator[BinaryIO]:
    """Open a file. Every failure inside the block becomes an MXNetError that names it."""
    flush(path := local_path(name))
    try:
        with open(path, "rb") as stream:
            yield stream
    except OSError as error:
        raise MXNetError(f"cannot read {path}: {error.strerror or error}") from error
    except MXNetError as error:
        raise type(error)(f"cannot load {path}: {error}") from error


@contextlib.contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MXNetError(f"cannot write {path}: {error.strerror or error}") from error


class TemporaryFile:
    """A hidden, empty file at `path`, which is to take the place and the permissions of `name`."""

    def __init__(self, name: FileName) -> None:
        self.name = self.path = local_path(name)
        self.target = os.path.realpath(self.name)
        # A pipe or a device cannot be replaced, only written to.
        self.hidden = os.path.isfile(self.name) or not os.path.exists(self.name)
        if not self.hidden:
            return
        folder, base = os.path.split(self.target)
        self.path = os.path.join(folder, f".{base[:48]}.{secrets.token_hex(8)}.partial")
        with _writing(self.name), open(self.path, "xb"):
            model = self.target if os.path.exists(self.target) else self.path
            self._mode = stat.S_IMODE(os.stat(model).st_mode)
            self._set_permissions(self._mode | stat.S_IRUSR | stat.S_IWUSR)

    def _set_permissions(self, mode: int) -> None:
        # Some file systems have one mode for everything, and refuse to be told any.
        if stat.S_IMODE(os.stat(self.path).st_mode) != mode:
            os.chmod(self.path, mode)

    def sync(self) -> None:
        """Get what was written onto the disk, which is when some systems find that it is full."""
        with _writing(self.name), open(self.path, "r+b") as stream:
            os.fsync(stream.fileno())
            self._set_permissions(self._mode)

    def discard(self) -> None:
        """Delete the file, unless it has taken its place."""
        if self.hidden:
            with contextlib.suppress(OSError):
                os.remove(self.path)


def _replace(source: str, target: str) -> None:
    try:
        os.replace(source, target)
    except PermissionError:
        if RENAMES_OPEN_FILES:
            raise
        shutil.copyfile(source, target)  # A file that a reader has open can still be written.


def commit(temporaries: Sequence[TemporaryFile]) -> None:
    """Move temporary files to their places, once all of them are on disk."""
    hidden = [temporary for temporary in temporaries if temporary.hidden]
    try:
        for temporary in hidden:
            temporary.sync()
        for temporary in hidden:
            with _writing(temporary.name):
                _replace(temporary.path, temporary.target)
    finally:
        for temporary in hidden:
            temporary.discard()


class _Transaction(threading.local):
    temporaries: list[TemporaryFile] | None = None


_transaction = _Transaction()


@contextlib.contextmanager
def transaction() -> Iterator[list[TemporaryFile]]:
    """The files that this thread saves in the block take their places at its end, or none does."""
    if _transaction.temporaries is not None:
        yield _transaction.temporaries
        return
    temporaries: list[TemporaryFile] = []
    try:
        _transaction.temporaries = temporaries
        yield temporaries
        commit(temporaries)
    finally:
        _transaction.temporaries = None
        for temporary in temporaries:
            temporary.discard()


def transaction_if_ours(
    *methods: Callable[..., object],
) -> contextlib.AbstractContextManager[object]:
    """`transaction`, unless one of `methods` is the user's, which may expect its file at once."""
    ours = all(getattr(x, "__module__", "").startswith("mxcompat.") for x in methods)
    return transaction() if ours else contextlib.nullcontext()


@contextlib.contextmanager
def replacing_path(name: FileName) -> Iterator[str]:
    """The path of a file to fill, which takes the place of `name` once it is whole and on disk."""
    temporary = TemporaryFile(name)
    try:
        with _writing(temporary.name):
            yield temporary.path
    except BaseException as error:
        temporary.discard()
        if isinstance(error, MXNetError) and temporary.path in str(error):
            error.args = (str(error).replace(temporary.path, temporary.name),)
        raise
    with transaction() as temporaries:
        temporaries.append(temporary)


@contextlib.contextmanager
def replacing(name: FileName) -> Iterator[BinaryIO]:
    """`replacing_path`, as a stream."""
    with replacing_path(name) as temporary, open(temporary, "wb") as stream:
        yield stream

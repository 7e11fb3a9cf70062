"""Opening users' files, and replacing them without ever leaving half of one."""

from __future__ import annotations

import contextlib
import os
import secrets
import stat
from collections.abc import Iterator
from typing import BinaryIO

from .errors import MXNetError

FileName = str | os.PathLike[str]

_SIGNATURES = (
    (b"version https://git-lfs", "a Git LFS pointer; run `git lfs pull` to get the real file"),
    (b"<!doctype html", "an HTML page, probably from a failed download"),
    (b"<html", "an HTML page, probably from a failed download"),
    (b"<?xml", "an XML page, probably from a failed download"),
    (b"pk\x03\x04", "a zip archive or a PyTorch checkpoint"),
    (b"\x1f\x8b", "a gzip archive; unpack it first"),
    (b"bzh", "a bzip2 archive; unpack it first"),
    (b"\xfd7zxz", "an xz archive; unpack it first"),
    (b"\x80\x02\x8a\x0a", "a PyTorch checkpoint"),
    (b"\x12\x01\x00\x00\x00\x00\x00\x00", "a file of arrays (.params)"),
    (b"\x0a\x23\xd7\xce", "a RecordIO file"),
    (b"{", "JSON text, such as a graph (-symbol.json)"),
)


def identify(head: bytes) -> str:
    """What a file of the wrong kind looks like, from its first bytes, as "it is ..."."""
    if not head:
        return "it is empty"
    if head[257:262] == b"ustar":
        return "it is a tar archive; unpack it first"
    starts = head.lower(), head.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    for signature, kind in _SIGNATURES:
        if any(start.startswith(signature) for start in starts):
            return f"it is {kind}"
    return f"it begins with {head[:12]!r}"


def local_path(name: FileName) -> str:
    """`name` as a path on this machine. MXNet also took URLs, which we do not."""
    path = os.fsdecode(name).removeprefix("file://")
    if path.startswith(("s3://", "hdfs://", "http://", "https://")):
        raise MXNetError(f"{path}: remote files are not supported; copy it to a local disk")
    return path


@contextlib.contextmanager
def reading(name: FileName) -> Iterator[BinaryIO]:
    """Open a file. Every failure inside the block becomes an MXNetError that names it."""
    path = local_path(name)
    try:
        with open(path, "rb") as stream:
            yield stream
    except OSError as error:
        raise MXNetError(f"cannot read {path}: {error.strerror or error}") from error
    except MXNetError as error:
        raise type(error)(f"cannot load {path}: {error}") from error


@contextlib.contextmanager
def drafting(name: FileName) -> Iterator[str]:
    """The path of a file to fill, which takes the place of `name` once it is whole and on disk."""
    path = local_path(name)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".{secrets.token_hex(8)}.partial")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            yield path  # A pipe or a device cannot be replaced, only written to.
            return
        with open(draft, "xb"):
            mode = stat.S_IMODE(os.stat(target if os.path.exists(target) else draft).st_mode)
            os.chmod(draft, mode | stat.S_IRUSR | stat.S_IWUSR)
        yield draft
        with open(draft, "r+b") as stream:
            os.fsync(stream.fileno())
        os.chmod(draft, mode)
        os.replace(draft, target)
    except OSError as error:
        raise MXNetError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


@contextlib.contextmanager
def replacing(name: FileName) -> Iterator[BinaryIO]:
    """`drafting`, as a stream."""
    with drafting(name) as draft, open(draft, "wb") as stream:
        yield stream

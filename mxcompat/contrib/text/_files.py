"""Finding and reading files of word vectors."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import tarfile
import warnings
import zipfile
from importlib import resources
from typing import IO, Any

import numpy as np

from ..._core import files
from ...gluon._downloads import DownloadError, check_sha1, download
from ...gluon._support import UsageError

#: By kind of embedding, the SHA-1 of each published file.
PUBLISHED: dict[str, dict[str, str]] = json.loads(
    resources.files(__package__).joinpath("published.json").read_bytes()
)


def _unpack(archive: str, path: str) -> None:
    """Write to `path` the one member of `archive` that has its name."""
    name = os.path.basename(path)
    member: IO[bytes] | None
    with contextlib.ExitStack() as stack:
        if archive.endswith(".zip"):
            member = stack.enter_context(zipfile.ZipFile(archive)).open(name)
        elif not (member := stack.enter_context(tarfile.open(archive)).extractfile(name)):
            raise KeyError(f"{name} is not a plain file in {archive}")
        with member, files.replacing(path) as target:
            shutil.copyfileobj(member, target)


def obtain(path: str, sha1: str, url: str) -> None:
    """Have the right file at `path`: as it is, from the archive beside it, or from `url`."""
    if os.path.isfile(path) and check_sha1(path, sha1):
        return
    source = os.path.join(os.path.dirname(path), url.rpartition("/")[2])
    advice = f"Put {os.path.basename(path)}, whose SHA-1 is {sha1}, at {os.path.abspath(path)}"
    try:
        download(url, source, sha1_hash=sha1 if source == path else None)
        if source != path:
            _unpack(source, path)
    except (OSError, ImportError, KeyError, zipfile.BadZipFile, tarfile.TarError) as error:
        reason = error.__cause__ or error
        raise DownloadError(f"cannot get {source} from {url}: {reason}. {advice}") from error
    if not check_sha1(path, sha1):
        raise DownloadError(f"{source} does not hold the published vectors. {advice}")


def read_vectors(path: str, delimiter: str, encoding: str) -> dict[str, Any]:
    """The vectors by token, from lines that each hold a token and then its numbers."""
    if not os.path.isfile(path):
        raise ValueError(f"there is no file of word vectors at {path}")
    vectors: dict[str, Any] = {}
    width = 0
    with open(path, encoding=encoding) as lines:
        for number, line in enumerate(lines, 1):
            token, *fields = line.rstrip().split(delimiter)
            where = f"{path}, line {number}"
            try:
                vector = np.array(fields, dtype=np.float32)
            except ValueError as error:
                raise ValueError(f"{where}: {error}") from None
            if not fields:
                raise UsageError(f"{where}: no numbers follow a token and {delimiter!r}")
            if token in vectors or len(fields) == 1:
                kind = "a repeated token" if token in vectors else "what looks like a header"
                warnings.warn(f"{where}: skipping {kind}, {token!r}", stacklevel=4)
            elif len(fields) != (width := width or len(fields)):
                raise UsageError(f"{where}: {len(fields)} numbers, but earlier lines have {width}")
            else:
                vectors[token] = vector
    if not vectors:
        raise UsageError(f"{path} holds no vectors")
    return vectors

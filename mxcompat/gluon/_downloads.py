"""Downloading files, and checking them."""

from __future__ import annotations

import contextlib
import hashlib
import os
import warnings

from .._core import files
from .._core.errors import MXNetError, require
from ._support import UsageError

_DEFAULT_REPO = "https://apache-mxnet.s3-accelerate.dualstack.amazonaws.com/"
_CHUNK = 2**20
_TIMEOUT_SECONDS = 60


class DownloadError(MXNetError, OSError):
    """A file could not be fetched. Scripts catch this as RuntimeError or as OSError."""


def repo_url() -> str:
    """Where datasets and weights are published; MXNET_GLUON_REPO names a mirror."""
    return os.environ.get("MXNET_GLUON_REPO", _DEFAULT_REPO).removesuffix("/") + "/"


def repo_file_url(namespace: str, filename: str) -> str:
    """The address of a published file."""
    return f"{repo_url()}{namespace}/{filename}"


def check_sha1(filename: files.FileName, sha1_hash: str) -> bool:
    """Whether a file has the given SHA-1, in hexadecimal."""
    digest = hashlib.sha1(usedforsecurity=False)
    with open(filename, "rb") as stream:
        while chunk := stream.read(_CHUNK):
            digest.update(chunk)
    return digest.hexdigest() == sha1_hash


def replace_file(src: files.FileName, dst: files.FileName) -> None:
    """Move `src` over `dst` in one step. If that fails, `src` is removed."""
    try:
        os.replace(src, dst)
    finally:
        if os.fspath(src) != os.fspath(dst):
            with contextlib.suppress(OSError):
                os.remove(src)


def _fetch(url: str, target: str, sha1_hash: str | None, verify_ssl: bool) -> None:
    requests = require("requests", "download")
    digest = hashlib.sha1(usedforsecurity=False)
    response = requests.get(url, stream=True, verify=verify_ssl, timeout=_TIMEOUT_SECONDS)
    with contextlib.closing(response), files.replacing(target) as stream:
        if response.status_code != 200:
            raise MXNetError(f"the server answered with status {response.status_code}")
        try:
            for chunk in response.iter_content(chunk_size=_CHUNK):
                digest.update(chunk)
                stream.write(chunk)
        except requests.RequestException as error:
            raise MXNetError(f"the transfer broke off: {error}") from error
        if sha1_hash and digest.hexdigest() != sha1_hash:
            raise MXNetError(f"what arrived has SHA-1 {digest.hexdigest()}, not {sha1_hash}")


def download(
    url: str,
    path: files.FileName | None = None,
    overwrite: bool = False,
    sha1_hash: str | None = None,
    retries: int = 5,
    verify_ssl: bool = True,
) -> str:
    """Fetch a file unless it is already there, and return its path.

    A failed download leaves any old file as it was.

    Args:
        url: Where the file is.
        path: The file to write, or a folder for it. By default, the working directory.
        overwrite: Whether to fetch it even if it is there.
        sha1_hash: The SHA-1 that it must have. A file with another is fetched again.
        retries: How many times to try.
        verify_ssl: Whether the server's certificate is checked.

    Example:
        >>> mx.nd.save("model.params", mx.nd.ones(1))  # It is there, so nothing is fetched.
        >>> mx.gluon.utils.download("https://example.invalid/files/model.params")
        'model.params'
    """
    target = os.path.expanduser(path or "")
    if not target or os.path.isdir(target):
        target = os.path.join(target, url.rpartition("/")[2])
    if not os.path.basename(target):
        raise UsageError(f"{url} does not end in a file name, so path must give one")
    if retries < 0:
        raise UsageError(f"retries cannot be {retries}")
    if not verify_ssl:
        warnings.warn(f"Unverified HTTPS request: anyone could answer for {url}", stacklevel=2)
    if (
        not overwrite
        and os.path.exists(target)
        and (not sha1_hash or check_sha1(target, sha1_hash))
    ):
        return target

    os.makedirs(os.path.dirname(os.path.abspath(target)), exist_ok=True)
    for _ in range(max(retries, 1)):
        print(f"Downloading {target} from {url}...")
        try:
            _fetch(url, target, sha1_hash, verify_ssl)
        except (OSError, MXNetError) as error:
            failure = error
        else:
            return target
    raise DownloadError(
        f"cannot download {url}: {failure}. Get the file in another way, and put it at "
        f"{os.path.abspath(target)}"
    ) from failure

"""Finding the files of published datasets on this machine, or else fetching them."""

from __future__ import annotations

import os
import shutil
import tarfile
import zipfile
from collections.abc import Sequence
from typing import IO, Any

from ..._core import files
from ..._core.data_dir import data_dir
from .._downloads import check_sha1, download, repo_file_url

#: A file's name and its SHA-1.
Published = tuple[str, str]


def usual_folder(name: str) -> str:
    """Where MXNet keeps the dataset `name`."""
    return os.path.join(data_dir(), "datasets", name)


def fetch(root: str, namespace: str, file: Published) -> str:
    """The path of `file` in `root`. It is downloaded unless it is already there."""
    name, sha1 = file
    url = repo_file_url(f"gluon/dataset/{namespace}", name)
    return download(url, os.path.join(root, name), sha1_hash=sha1)


def _copy(source: IO[bytes] | Any, path: str) -> None:
    with source, files.replacing(path) as target:
        shutil.copyfileobj(source, target)


def unpack(root: str, namespace: str, archive: Published, wanted: Sequence[Published]) -> list[str]:
    """The paths of the files `wanted` in `root`. Any that it lacks are taken from `archive`."""
    paths = {name: os.path.join(root, name) for name, _ in wanted}
    lacking = {
        name
        for name, sha1 in wanted
        if not (os.path.exists(paths[name]) and check_sha1(paths[name], sha1))
    }
    if lacking and archive[0].endswith(".zip"):
        with zipfile.ZipFile(fetch(root, namespace, archive)) as zipped:
            for entry in zipped.namelist():
                if (name := os.path.basename(entry)) in lacking:
                    _copy(zipped.open(entry), paths[name])
    elif lacking:
        with tarfile.open(fetch(root, namespace, archive)) as tar:
            for member in tar:
                if (name := os.path.basename(member.name)) in lacking:
                    _copy(tar.extractfile(member), paths[name])
    return list(paths.values())

"""`mx.libinfo`: the version, and the files that native extensions were built against."""

from __future__ import annotations

import os

from . import __version__ as __version__
from ._core.errors import MXNetError


def _named_by(variable: str, advice: str) -> str:
    path = os.environ.get(variable, "")
    if not os.path.exists(path):
        raise MXNetError(f"{advice}, and set {variable} to its path (it is now {path!r})")
    return os.path.abspath(path)


def find_lib_path(prefix: str = "libmxnet") -> list[str]:
    """A list of the one library that MXNET_LIBRARY_PATH names. Python itself needs none."""
    advice = f"mxcompat ships no {prefix}.so: build the C library (see `mxcompat --help`)"
    return [_named_by("MXNET_LIBRARY_PATH", advice)]


def find_include_path() -> str:
    """The folder of MXNet's headers that MXNET_INCLUDE_PATH names."""
    advice = "mxcompat ships none of MXNet's headers: find the include folder that you built with"
    return _named_by("MXNET_INCLUDE_PATH", advice)

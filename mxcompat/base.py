"""The errors, type tuples and small helpers that libraries import from `mxnet.base`."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from . import __version__ as __version__
from ._core.errors import MXNetError as MXNetError
from ._ops.framework.call import NOT_GIVEN

string_types = (str,)
integer_types = (int, np.int32, np.int64)
numeric_types = (float, int, np.generic)
mx_real_t = np.float32
_Null = NOT_GIVEN


class _Unsupported(MXNetError):
    _owner = ""

    def __init__(self, function: Callable[..., Any], alias: str | None, *args: Any) -> None:
        super().__init__()
        self.function, self.alias = function.__name__, alias
        self.args = tuple(str(type(arg)) for arg in args)

    def __str__(self) -> str:
        operator = f" (the operator {self.alias})" if self.alias else ""
        return f"{self.function}{operator} works on an NDArray, but not on {self._owner}"


class NotImplementedForSymbol(_Unsupported):
    """A Symbol was asked for something that needs values."""

    _owner = "a Symbol"


class NotSupportedForSparseNDArray(_Unsupported):
    """A sparse array was asked for something that needs dense storage."""

    _owner = "a sparse array"


def data_dir_default() -> str:
    """Where datasets and pretrained weights are kept unless MXNET_HOME says otherwise."""
    if os.name == "nt":
        return os.path.join(os.environ.get("APPDATA", ""), "mxnet")
    return os.path.expanduser(os.path.join("~", ".mxnet"))


def data_dir() -> str:
    """Where datasets and pretrained weights are kept."""
    return os.environ.get("MXNET_HOME", data_dir_default())


def _as_list(obj: Any) -> Any:
    return obj if isinstance(obj, (list, tuple)) else [obj]

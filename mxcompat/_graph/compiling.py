"""`MXCOMPAT_COMPILE=1`: sending plans through `torch.compile`."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from typing import Any

import torch

from .._core import torch_internals


def is_wanted() -> bool:
    """Whether the user asked for compilation."""
    return os.environ.get("MXCOMPAT_COMPILE", "0") not in ("", "0")


class Compiled:
    """A function, compiled on its first call. Once any fails to compile, none is tried again."""

    _failed = False

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._compiled = function, None

    def __call__(self, *args: Any) -> Any:
        if Compiled._failed:
            return self._function(*args)
        try:
            compiled: Any = self._compiled or torch.compile(self._function, dynamic=False)
            self._compiled = compiled
            with torch_internals.repeatable_backward():
                return compiled(*args)
        except torch_internals.compiler_errors() as error:
            cause = str(error).strip().partition("\n")[0]
        # A fault of the graph's own is raised here, and is no reason to stop compiling.
        results = self._function(*args)
        Compiled._failed = True
        warnings.warn(f"torch.compile failed, so graphs run uncompiled: {cause}", stacklevel=2)
        return results

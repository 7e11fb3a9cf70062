"""The image operators on `mx.np` arrays, and all of `mx.image`."""

import importlib
from typing import Any

from ..ndarray.numpy_extension import image as _operators


def __getattr__(name: str) -> Any:
    if name in dir(_operators) or name.startswith("_"):
        return getattr(_operators, name)
    return getattr(importlib.import_module("..image", __package__), name)

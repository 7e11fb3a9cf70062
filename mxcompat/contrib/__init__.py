"""`mx.contrib`: MXNet's experimental modules, each loaded on first use."""

from __future__ import annotations

import importlib
import pkgutil
from types import ModuleType

_SHORT_NAMES = {"nd": "ndarray", "sym": "symbol", "quant": "quantization"}
_MODULES = {module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"}

__all__ = sorted({*_MODULES, *(short for short, name in _SHORT_NAMES.items() if name in _MODULES)})


def __getattr__(name: str) -> ModuleType:
    if name not in __all__:
        raise AttributeError(f"mxcompat does not provide mx.contrib.{name}")
    return importlib.import_module(f"{__name__}.{_SHORT_NAMES.get(name, name)}")


def __dir__() -> list[str]:
    return __all__

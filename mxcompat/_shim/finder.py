"""An import finder that makes `mxnet.x` the very same module as `mxcompat.x`."""

from __future__ import annotations

import importlib
import importlib.abc
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from . import incidental, repairs
from .hooks import after_import

#: MXNet imported these, so libraries get away with importing just their packages.
_TAKEN_FOR_GRANTED = "multiprocessing.pool", "multiprocessing.queues", "urllib.request"


def _enter_alias(module: ModuleType) -> None:
    sys.modules["mxnet" + module.__name__.removeprefix("mxcompat")] = module
    incidental.offer(module)


def _become_mxnet() -> None:
    sys.modules["mxnet"] = importlib.import_module("mxcompat")
    sys.modules["mxnet"]._play_role()
    # Libraries look for `mxnet.ndarray` in sys.modules, to tell whether an array may be MXNet's.
    after_import("mxcompat.*", _enter_alias)
    for name in _TAKEN_FOR_GRANTED:
        importlib.import_module(name)


class AliasFinder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Answers for the name `alias` and everything below it, with the package `real`."""

    def __init__(self, alias: str = "mxnet", real: str = "mxcompat") -> None:
        self.alias, self._real = alias, real

    def _real_name(self, name: str) -> str:
        return self._real + name.removeprefix(self.alias)

    def find_spec(self, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not f"{fullname}.".startswith(f"{self.alias}."):
            return None
        real = importlib.util.find_spec(self._real_name(fullname))
        if real is None:
            return None
        is_package = real.submodule_search_locations is not None
        return ModuleSpec(fullname, self, origin=real.origin, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        # The import system returns whatever is in sys.modules afterwards.
        if module.__name__ == "mxnet":
            _become_mxnet()
        else:
            sys.modules[module.__name__] = importlib.import_module(self._real_name(module.__name__))


def claim_name() -> None:
    """Have the next `import mxnet` find mxcompat, whatever else is installed."""
    if not any(isinstance(x, AliasFinder) and x.alias == "mxnet" for x in sys.meta_path):
        sys.meta_path.insert(0, AliasFinder())
        repairs.install()


def install() -> None:
    """Turn the `mxnet` module that is being imported into mxcompat."""
    claim_name()
    _become_mxnet()

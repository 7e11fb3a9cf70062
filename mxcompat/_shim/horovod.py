"""The name `horovod.mxnet`. An installed Horovod keeps all its other names."""

from __future__ import annotations

import importlib.abc
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

from .finder import AliasFinder

#: The release of Horovod whose interface we have.
VERSION = "0.28.1"


class _EmptyPackage(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Gives `horovod.mxnet` a parent."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self, is_package=True) if fullname == "horovod" else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__version__"] = VERSION


def claim_name() -> None:
    """Have `import horovod.mxnet` find `mxcompat.horovod`."""
    sys.meta_path.insert(0, AliasFinder("horovod.mxnet", "mxcompat.horovod"))
    sys.meta_path.append(_EmptyPackage())

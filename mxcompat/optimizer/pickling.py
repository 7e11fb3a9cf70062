"""Optimizer state files: pickles under MXNet's names, read without running what they name."""

from __future__ import annotations

import importlib
import inspect
import io
import pickle
import pickletools
import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._core import files
from .._core.errors import MXValueError
from ..lr_scheduler import LRScheduler
from .base import Optimizer

_PACKAGE = __name__.partition(".")[0]

# The classes of ours that a file may name, by the module that defines them in MXNet 1.9.
_OURS = {
    "ndarray.ndarray": ("NDArray",),
    "ndarray.sparse": ("RowSparseNDArray", "CSRNDArray"),
    "context": ("Context",),
}
_FAMILIES = {
    "optimizer.optimizer": Optimizer,
    "optimizer.contrib": Optimizer,
    "lr_scheduler": LRScheduler,
}
# What pickle itself uses to rebuild plain data.
_PLAIN = {
    "builtins": ("bytearray", "bytes", "complex", "frozenset", "object", "range", "set", "slice"),
    "collections": ("OrderedDict",),
    "copyreg": ("_reconstructor",),
    "_codecs": ("encode",),
    "numpy": ("dtype", "ndarray"),
}
_PYTHON_2 = {"__builtin__": "builtins", "copy_reg": "copyreg"}
_NUMPY_BUILDERS: dict[str, Any] = {
    "scalar": np.float32(0).__reduce__()[0],
    "_reconstruct": np.empty(0).__reduce__()[0],
}


def _derives(value: Any, *bases: type) -> bool:
    return isinstance(value, type) and issubclass(value, bases)


def _home(name: str) -> tuple[str, type] | None:
    """MXNet's module for the class `name`, and our class, if a state file may hold one."""
    for path in (*_OURS, *_FAMILIES):
        if name in _OURS.get(path, (name,)):
            found = vars(importlib.import_module(f"{_PACKAGE}.{path}")).get(name)
            if _derives(found, _FAMILIES.get(path, object)):
                return f"mxnet.{path}", found  # type: ignore[return-value]
    return None


def dumps(value: Any) -> bytes:
    """A pickle of `value` in which our classes have MXNet's names."""
    # Protocol 3 spells each class out in one opcode, and has no frame lengths to keep right.
    data = pickle.dumps(value, 3)
    pieces, copied = [], 0
    for opcode, argument, position in pickletools.genops(data):
        if opcode.name != "GLOBAL":
            continue
        assert argument is not None and position is not None
        module, name = argument.split(" ")
        if module.partition(".")[0] == _PACKAGE and (home := _home(name)):
            renamed = home[0]
        else:
            renamed = module.replace("numpy._core.", "numpy.core.")  # MXNet runs on NumPy 1.
        pieces += [data[copied : position + 1], renamed.encode()]
        copied = position + 1 + len(module.encode())
    return b"".join([*pieces, data[copied:]])


def _schedules(holder: Any, seen: set[int]) -> Iterator[Any]:
    """The classes and functions of the script's own that `holder` calls, such as its schedule."""
    for member in getattr(holder, "__dict__", {}).values():
        for item in member if isinstance(member, (list, tuple)) else (member,):
            if callable(item) and id(item) not in seen:
                seen.add(id(item))
                kind = item if inspect.isfunction(item) else type(item)
                if str(kind.__module__).partition(".")[0] not in sys.stdlib_module_names:
                    yield kind
                    yield from _schedules(item, seen)


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, trusted: list[Any]) -> None:
        super().__init__(io.BytesIO(data), encoding="latin1")
        self._trusted = trusted

    def find_class(self, module: str, name: str) -> Any:
        module = _PYTHON_2.get(module, module)
        if name in _PLAIN.get(module, ()):
            return getattr(importlib.import_module(module), name)
        if (
            module in ("numpy.core.multiarray", "numpy._core.multiarray")
            and name in _NUMPY_BUILDERS
        ):
            return _NUMPY_BUILDERS[name]
        if module.partition(".")[0] in ("mxnet", _PACKAGE) and (home := _home(name)):
            return home[1]
        # The script's own classes must be there already: nothing is imported for a file.
        found: Any = sys.modules.get(module)
        for part in name.split("."):
            found = getattr(found, "__dict__", {}).get(part)
        if _derives(found, Optimizer, LRScheduler) or any(found is x for x in self._trusted):
            return found
        raise MXValueError(
            f"the optimizer states refer to {module}.{name}. They may hold only arrays, plain "
            "data, and optimizers and schedules whose classes are already imported"
        )


def loads(data: bytes, optimizer: Any) -> Any:
    """The contents of a state file that is meant for `optimizer`."""
    try:
        return _Unpickler(data, list(_schedules(optimizer, set()))).load()
    except MXValueError:
        raise
    except Exception as error:  # A damaged pickle can raise almost anything.
        cause = f"{type(error).__name__}: {error}"
        kind = files.identify(bytes(data[:512]))
        raise MXValueError(f"not a whole pickle of optimizer states ({cause}); {kind}") from error

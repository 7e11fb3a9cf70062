"""Optimizer state files: pickles under MXNet's names, read without running what they name."""

from __future__ import annotations

import codecs
import collections
import copyreg
import inspect
import io
import pickle
import pickletools
import struct
import sys
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any, ClassVar

import numpy as np

from .. import lr_scheduler
from .._array.ndarray import NDArray
from .._array.sparse.arrays import CSRNDArray, RowSparseNDArray
from .._core import files
from .._core.context import Context
from .._core.errors import MXNetError, MXValueError
from .._core.public_paths import PUBLIC_MODULES, mxnet_module, new_instance
from ..lr_scheduler import LRScheduler
from . import adam, adaptive, base, contrib, sgd
from .base import Optimizer

_PACKAGE = __name__.partition(".")[0]


def _derives(value: object, *bases: type) -> bool:
    return isinstance(value, type) and issubclass(value, bases)


def _family(path: str, root: type, *modules: ModuleType) -> dict[str, tuple[str, type]]:
    members = (member for module in modules for member in vars(module).items())
    return {name: (f"mxnet.{path}", value) for name, value in members if _derives(value, root)}


#: The classes of ours that a file may name, each with the module that defines it in MXNet 1.9.
_OURS = {
    **{x.__name__: (mxnet_module(x), x) for x in (NDArray, RowSparseNDArray, CSRNDArray, Context)},
    **_family("lr_scheduler", LRScheduler, lr_scheduler),
    **_family("optimizer.contrib", Optimizer, contrib),
    **_family("optimizer.optimizer", Optimizer, base, adam, adaptive, sgd),
}


def _from_contents(kind: type) -> Callable[..., Any]:
    """`kind`, for contents that are in the file, and not for a size that it claims."""

    def build(*arguments: Any) -> Any:
        if arguments and isinstance(arguments[0], (int, range, np.generic, np.ndarray)):
            raise ValueError(f"a {kind.__name__} is given a size instead of contents")
        return kind(*arguments)

    return build


def _dtype(code: str, *flags: Any) -> np.dtype[Any]:
    if (dtype := np.dtype(code, copy=True)).kind not in "biufcSU":
        raise MXValueError(f"they hold a NumPy value of type {dtype}, which is no number or text")
    return dtype


def _blank_array(*ignored: Any) -> np.ndarray:
    """What an array starts as. Its state then brings its shape, together with its bytes."""
    return np.empty(0)


def _rebuild(name: str, *arguments: object) -> object:
    """Stands for the function of `public_paths`, which a plain `pickle.dumps` names."""
    if name not in _OURS:
        raise MXValueError(f"they hold a {name}, which is no array, optimizer or schedule")
    return new_instance(_OURS[name][1], *arguments)


_BUILDERS: dict[tuple[str, str], Any] = {
    **{("builtins", x.__name__): _from_contents(x) for x in (bytearray, bytes, frozenset, set)},
    ("numpy", "dtype"): _dtype,
    ("numpy", "ndarray"): _blank_array,
    ("numpy.core.multiarray", "_reconstruct"): _blank_array,
    ("numpy.core.multiarray", "scalar"): np.float32(0).__reduce__()[0],
}
# What else pickle itself uses to rebuild plain data.
_PLAIN = {
    **{("builtins", x.__name__): x for x in (complex, object, range, slice)},
    ("collections", "OrderedDict"): collections.OrderedDict,
    ("copyreg", "_reconstructor"): vars(copyreg)["_reconstructor"],
    ("_codecs", "encode"): codecs.encode,
}
_RENAMED = {
    "__builtin__": "builtins",
    "copy_reg": "copyreg",
    "numpy._core.multiarray": "numpy.core.multiarray",
}


def dumps(value: Any) -> bytes:
    """A pickle of `value` in which our classes have MXNet's names."""
    # Protocol 3 spells each class out in one opcode, and has no frame lengths to keep right.
    pickler = pickle.Pickler(stream := io.BytesIO(), 3)
    # MXNet has no `_rebuild`, so the classes themselves are named.
    reducers = copyreg.dispatch_table.items()
    pickler.dispatch_table = {cls: how for cls, how in reducers if cls not in PUBLIC_MODULES}
    pickler.dump(value)
    data = stream.getvalue()
    pieces, copied = [], 0
    for opcode, argument, position in pickletools.genops(data):
        if opcode.name != "GLOBAL":
            continue
        assert argument is not None and position is not None
        module, name = argument.split(" ")
        if module.partition(".")[0] == _PACKAGE and (home := _OURS.get(name)):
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


_STEPS: dict[int, Any] = pickle._Unpickler.dispatch


class _Source(io.BytesIO):
    """Bytes that raise EOFError rather than give less than is asked for."""

    def read(self, size: Any = -1) -> bytes:
        if len(data := super().read(size)) < size:
            raise EOFError
        return data

    def readline(self, size: Any = -1) -> bytes:
        if not (line := super().readline(size)).endswith(b"\n"):
            raise EOFError
        return line


class _Unpickler(pickle._Unpickler):
    """The one written in Python, since the one in C allocates whatever a file claims to need."""

    stack: list[Any]
    read: Callable[[int], bytes]

    def __init__(self, stream: _Source, trusted: list[Any], inert: bool) -> None:
        super().__init__(stream, encoding="latin1")
        self._trusted, self._inert = trusted, inert

    def _load_bytearray(self) -> None:
        (size,) = struct.unpack("<Q", self.read(8))
        self.stack.append(bytearray(self.read(size)))

    def _load_state(self) -> None:
        owner, state = self.stack[-2:]
        if isinstance(owner, type) or inspect.isroutine(owner):
            raise MXValueError(f"they would alter {owner.__name__} itself")
        if isinstance(owner, np.dtype):
            # NumPy crashes on a false state, and just the byte order is needed from it.
            self.stack[-1] = owner.newbyteorder(state[1]).__reduce__()[2]
        _STEPS[pickle.BUILD[0]](self)

    dispatch: ClassVar[dict[int, Any]] = {
        **_STEPS,
        pickle.BUILD[0]: _load_state,
        pickle.FRAME[0]: lambda self: self.read(8),  # Reading ahead would hide where a fault is.
        pickle.BYTEARRAY8[0]: _load_bytearray,
    }

    def find_class(self, module: str, name: str) -> Any:
        module = _RENAMED.get(module, module)
        if builder := _BUILDERS.get((module, name)) or _PLAIN.get((module, name)):
            return builder
        if module.partition(".")[0] == _PACKAGE and name == "_rebuild":
            return _rebuild
        if module.partition(".")[0] in ("mxnet", _PACKAGE) and (home := _OURS.get(name)):
            return home[1]
        # The script's own classes must be there already: nothing is imported for a file.
        found: Any = sys.modules.get(module)
        for part in name.split("."):
            found = getattr(found, "__dict__", {}).get(part)
        if _derives(found, Optimizer, LRScheduler) or any(found is x for x in self._trusted):
            return found
        if self._inert:
            return type(name, (), {})  # It takes attributes, and can be called with nothing else.
        raise MXValueError(
            f"they refer to {module}.{name}. They may hold only arrays, plain "
            "data, and optimizers and schedules whose classes are already imported"
        )


def loads(data: bytes, optimizer: Any, inert: bool = False) -> Any:
    """The contents of a state file that is meant for `optimizer`.

    With `inert`, an object of an unknown class is read as one that only has its attributes.
    """
    stream, head = _Source(data), bytes(data[:512])
    if not head or files.kind_of(head):
        raise MXValueError(f"these are not optimizer states: {files.identify(head)}")
    try:
        return _Unpickler(stream, list(_schedules(optimizer, set())), inert).load()
    except Exception as error:  # A damaged pickle can raise almost anything.
        cause = (
            str(error) if isinstance(error, MXNetError) else f"they are damaged ({error!r:.200})"
        )
        cause = "they are truncated" if isinstance(error, EOFError) else cause
        raise MXValueError(f"at byte {stream.tell()} of the optimizer states: {cause}") from error

"""The paths at which MXNet has the classes that we define elsewhere.

Such a class keeps its true `__module__`, so that `inspect` finds its source. A pickle names the
public module all the same, so that it outlives the layout of the private ones.
"""

from __future__ import annotations

import copyreg
import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T", bound=type)

#: The public module of each such class.
PUBLIC_MODULES: dict[type, str] = {}


def new_instance(cls: type, *arguments: object) -> object:
    """An instance that is ready for its pickled state."""
    return cls(*arguments) if arguments else object.__new__(cls)


@functools.cache
def rebuilder(module: str) -> Callable[..., object]:
    """What pickles call for the classes of `module`, which must hold this as `_rebuild`."""

    def _rebuild(name: str, *arguments: object) -> object:
        (cls,) = (x for x, home in PUBLIC_MODULES.items() if (home, x.__name__) == (module, name))
        return new_instance(cls, *arguments)

    _rebuild.__module__, _rebuild.__qualname__ = module, "_rebuild"
    return _rebuild


def _reduce(instance: object) -> tuple[object, ...]:
    cls = type(instance)
    make, arguments, *state = cast("tuple[Any, ...]", instance.__reduce_ex__(2))
    # The class is called if it has a `__reduce__`. Else it is the only argument of `__newobj__`.
    given = arguments if make is cls else ()
    return rebuilder(PUBLIC_MODULES[cls]), (cls.__name__, *given), *state


def public_in(module: str) -> Callable[[T], T]:
    """Declare the module in which MXNet has a class. This says nothing of its subclasses."""

    def declare(cls: T) -> T:
        PUBLIC_MODULES[cls] = module
        copyreg.pickle(cls, _reduce)  # type: ignore[arg-type]
        return cls

    return declare


def mxnet_module(cls: type) -> str:
    """What `__module__` is in MXNet, for a class that is declared with `public_in`."""
    return PUBLIC_MODULES[cls].replace("mxcompat", "mxnet", 1)

"""Putting back what the table says can be put back, as each module is imported."""

from __future__ import annotations

import builtins
import contextlib
import functools
import importlib.abc
import importlib.util
import pkgutil
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType

from ..hooks import after_import
from . import table
from .table import Alias, Convertible, Cure, Removal, Retry

#: These keep up with NumPy, and some of them count on the errors that it raises today.
_MAINTAINED = {"matplotlib", "mxcompat", "numpy", "pandas", "scipy", "sklearn", "torch"}
#: NumPy 2 added these to `from numpy import *`, where they hide Python's own.
_BUILTINS = {"abs", "bool", "max", "min", "pow", "round"}


def _absolute(target: str) -> str:
    return f"{__package__}{target}" if target.startswith(".") else target


@functools.cache
def resolve(target: str) -> object:
    """What a dotted name of the table stands for."""
    first, *rest = _absolute(target).split(".")
    found = import_module(first)
    for name in rest:
        is_submodule = hasattr(found, "__path__") and name not in vars(found)
        found = import_module(f"{found.__name__}.{name}") if is_submodule else getattr(found, name)
    return found


class Lenient:
    """A function that also takes its old calling forms. What works today keeps its result.

    It equals the function, since `__array_function__` implementations look that up in tables.
    """

    def __init__(self, function: Callable[..., object], name: str, cures: Sequence[Cure]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function, self._name, self._cures = function, name, cures
        self._converts = Convertible() in cures

    def __call__(self, /, *args: object, **kwargs: object) -> object:
        try:
            result = self._function(*args, **kwargs)
        except Exception as error:
            if not (retry := self._retry_for(error)):
                # The traceback ends at the script's own line, as it would have.
                error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
                raise
        else:
            is_single = self._converts and getattr(result, "size", 0) == 1
            if is_single and not (args and result is args[0]) and _caller() not in _MAINTAINED:
                return _call(".old_numpy.convertible", result)
            return result
        rest = Lenient(self._function, self._name, [x for x in self._cures if x is not retry])
        return _call(retry.target, rest, *args, **kwargs)

    def _retry_for(self, error: Exception) -> Retry | None:
        fitting = (x for x in self._cures if isinstance(x, Retry) and x.symptom in str(error))
        # NumPy calls its own public functions, on behalf of whoever called it.
        return None if _caller(through="numpy") in _MAINTAINED else next(fitting, None)

    def __getattr__(self, name: str) -> object:
        return getattr(self._function, name)

    def __eq__(self, other: object) -> bool:
        return other is self or self._function == other

    def __hash__(self) -> int:
        return hash(self._function)

    def __repr__(self) -> str:
        return repr(self._function)

    def __reduce__(self) -> tuple[object, ...]:
        return pkgutil.resolve_name, (self._name,)


def _call(target: str, /, *args: object, **kwargs: object) -> object:
    function = resolve(target)
    assert callable(function)
    return function(*args, **kwargs)


def _caller(through: str = "") -> str:
    """The package whose code made the current call, looking past this one and `through`."""
    frame: FrameType | None = sys._getframe()
    while frame:
        name = str(frame.f_globals.get("__name__"))
        if not name.startswith(f"{__package__}.") and name.partition(".")[0] != through:
            break
        frame = frame.f_back
    return name.partition(".")[0]


def _restore(row: Removal, module: ModuleType) -> None:
    *classes, name = row.name.removeprefix(f"{module.__name__}.").split(".")
    # A later release may remove a target too, and that must not stop its module from loading.
    with contextlib.suppress(AttributeError, ImportError):
        owner = functools.reduce(getattr, classes, module)
        if not isinstance(row.cure, Alias):
            held = getattr(owner, name)
            function, cures = (held._function, held._cures) if type(held) is Lenient else (held, ())
            setattr(owner, name, Lenient(function, row.name, [*cures, row.cure]))
        elif row.cure.replaces or name not in vars(owner):
            setattr(owner, name, value := resolve(row.cure.target))
            if isinstance(value, ModuleType):
                sys.modules[row.name] = value


class _ModuleFinder(importlib.abc.MetaPathFinder):
    """Offers our stand-in for a removed module. It is asked last, so an installed copy wins."""

    def __init__(self, name: str, target: str) -> None:
        self._name, self._target = name, _absolute(target)

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname != self._name or not (ours := importlib.util.find_spec(self._target)):
            return None
        return importlib.util.spec_from_file_location(fullname, ours.origin)


def _arrange(rows: Sequence[Removal]) -> None:
    for row in rows:
        if isinstance(row.cure, table.Lost):
            continue
        if owner := row.name.rpartition(".")[0]:
            module = re.sub(r"\._?[A-Z]\w*$", "", owner)  # A method's class is part of its owner.
            after_import(module, functools.partial(_restore, row))
        elif isinstance(row.cure, Alias):
            sys.meta_path.append(_ModuleFinder(row.name, row.cure.target))


def _restore_numpy(np: ModuleType) -> None:
    rows = table.from_numpy(np.__version__)
    before = set(vars(np))
    # `numpy.lib` gets its functions from `numpy`, which must have its own back by then.
    _arrange(sorted(rows, key=lambda row: row.name.count(".")))
    added = {name for name in set(vars(np)) - before if not isinstance(vars(np)[name], ModuleType)}
    np.__all__[:] = sorted({*np.__all__, *added.difference(vars(builtins))} - _BUILTINS)
    if not np.__version__.startswith("1."):
        np.set_printoptions(legacy="1.25")  # 6 and not np.int64(6), in whatever a script writes.


def _fork_by_default(context: ModuleType) -> None:
    """Python 3.14 put a fork server in place of fork. A script can still choose for itself."""
    default = context._default_context
    if default._default_context.get_start_method() == "forkserver":
        default._default_context = default.get_context("fork")


def install() -> None:
    """Restore Python's names and NumPy's. No module is imported for this before its time."""
    _arrange(table.from_python())
    after_import("numpy", _restore_numpy)
    after_import("multiprocessing.context", _fork_by_default)

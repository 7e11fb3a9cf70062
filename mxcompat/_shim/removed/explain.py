"""One more line, after the traceback of a script that dies of a removal."""

from __future__ import annotations

import re
import sys
from types import ModuleType, TracebackType

from . import python2, table


def _missing_names(error: BaseException) -> list[str]:
    """The dotted names under which the tables may list what `error` found missing."""
    if isinstance(error, ModuleNotFoundError):
        return [str(error.name)]
    if isinstance(error, ImportError):
        return [f"{error.name}.{x}" for x in re.findall(r"cannot import name '(\w+)'", str(error))]
    if not isinstance(error, AttributeError):
        return []
    if isinstance(error.obj, ModuleType):
        return [f"{error.obj.__name__}.{error.name}"]
    owners = [f"{kind.__module__}.{kind.__name__}" for kind in type(error.obj).__mro__]
    return [f"{owner.replace('numpy.generic', 'numpy.ndarray')}.{error.name}" for owner in owners]


def explanation(error: BaseException) -> str | None:
    """Which removal caused `error`, and what to do about it; None if none did."""
    names, numpy = _missing_names(error), sys.modules.get("numpy")
    for row in table.from_python() + (table.from_numpy(numpy.__version__) if numpy else []):
        if isinstance(row.cure, table.Lost):
            symptom = row.cure.symptom
            if row.name in names or (symptom and symptom in f"{error} {error.__cause__}"):
                return f"{row.name}: {row}"
    successors = {**python2.MODULES, **python2.MEMBERS}
    successors |= {f"builtins.dict.{name}": new for name, new in python2.METHODS.items()}
    if isinstance(error, NameError):
        names, successors = [str(error.name)], python2.BUILTINS
    for name in filter(successors.__contains__, names):
        return f"{name.removeprefix('builtins.')}: {python2.advice(successors[name])}"
    return None


def install() -> None:
    """Have an uncaught error explained, after it has been shown as usual."""
    show = sys.excepthook

    def show_and_explain(
        kind: type[BaseException], error: BaseException, traceback: TracebackType | None
    ) -> None:
        show(kind, error, traceback)
        if line := explanation(error):
            print(f"mxcompat: {line}", file=sys.stderr)

    sys.excepthook = show_and_explain

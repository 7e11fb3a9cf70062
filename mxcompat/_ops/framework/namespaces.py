"""Which operators appear in which module of `nd` and `sym`, and as which methods."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable
from types import ModuleType
from typing import Any, Literal

from ..help import entries as help_entries
from .registry import OPERATORS, Operator

SUBMODULES = ("contrib", "linalg", "sparse", "image", "random")
NUMPY_MODULES = {
    "_np_": "numpy._op",
    "_npi_": "numpy._internal",
    "_npx__image_": "numpy_extension.image",
    "_npx_": "numpy_extension",
}


def home(name: str) -> tuple[str, str]:
    """The module that offers a registered name, and what it is called there."""
    for prefix, module in NUMPY_MODULES.items():
        if name.startswith(prefix):
            return module, name.removeprefix(prefix)
    for module in SUBMODULES:
        # `nd.random.uniform` and its kin are hand-written, over the internal operators.
        if name.startswith(f"_{module}_") and (module != "random" or name.endswith("_like")):
            return module, name[len(module) + 2 :]
    return "_internal" if name.startswith("_") else "op", name


def members(namespace: str) -> dict[str, str]:
    """The functions of a module, each with the registered name that it calls."""
    homes = ((name, *home(name)) for name in OPERATORS)
    return {short: name for name, module, short in homes if module == namespace}


def document(op: Operator, frontend: Literal["nd", "sym"] = "nd") -> str:
    """The docstring of a generated function, with an example for `frontend` if there is one."""
    entries = help_entries().get(op.name, {})
    arguments = (
        f"{x.name} ({x.type_info})"
        + (f":\n{_indented(entries[x.name])}" if x.name in entries else "")
        for x in op.arguments
    )
    sections = {
        "Args": "\n".join(arguments),
        "Shape": entries.get("shapes"),
        "Example": entries.get(frontend) or entries.get("nd"),
    }
    written = (f"{title}:\n{_indented(text)}" for title, text in sections.items() if text)
    return "\n\n".join([op.doc, *written])


def _indented(text: str) -> str:
    return textwrap.indent(text, "    ")


def expose(
    module: dict[str, Any],
    namespace: str,
    build: Callable[[str, str], Callable[..., Any]],
) -> None:
    """Give a module, by its `globals()`, a function for each operator of `namespace`.

    Each is made by `build(registered name, function name)` on first use. Call this last. From
    then on names such as `sum` may shadow the builtins inside that module.
    """
    names = members(namespace)

    def find(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {module['__name__']!r} has no attribute {name!r}")
        return module.setdefault(name, build(names[name], name))

    module["__getattr__"] = find
    module["__dir__"] = lambda: sorted({*module, *names})
    module["__all__"] = sorted({*module.get("__all__", ()), *names})


def mirror(
    module: dict[str, Any],
    *sources: ModuleType,
    adapt: Callable[[Callable[..., Any]], Callable[..., Any]] | None = None,
) -> None:
    """Give a module, by its `globals()`, what is in the `__all__` of each of `sources`.

    Functions pass through `adapt` on first use.
    """
    homes = {name: source for source in sources for name in source.__all__}

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {module['__name__']!r} has no attribute {name!r}")
        value = getattr(homes[name], name)
        return module.setdefault(
            name, adapt(value) if adapt and inspect.isfunction(value) else value
        )

    module["__getattr__"] = find
    module["__dir__"] = lambda: sorted({*module, *homes})
    module.setdefault("__all__", list(homes))


class _Method:
    """Becomes the operator function of its own name, on first use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: Any) -> Callable[..., Any]:
        function = owner._operator_function(self._name)
        setattr(owner, self._name, function)
        return function.__get__(instance, owner)


class OperatorMethods:
    """The operators that arrays and symbols both offer as methods."""

    __slots__ = ()

    abs = _Method()
    arccos = _Method()
    arccosh = _Method()
    arcsin = _Method()
    arcsinh = _Method()
    arctan = _Method()
    arctanh = _Method()
    argmax = _Method()
    argmax_channel = _Method()
    argmin = _Method()
    argsort = _Method()
    broadcast_axes = _Method()
    cbrt = _Method()
    ceil = _Method()
    clip = _Method()
    cos = _Method()
    cosh = _Method()
    degrees = _Method()
    depth_to_space = _Method()
    diag = _Method()
    exp = _Method()
    expm1 = _Method()
    fix = _Method()
    flip = _Method()
    floor = _Method()
    log = _Method()
    log10 = _Method()
    log1p = _Method()
    log2 = _Method()
    log_softmax = _Method()
    max = _Method()
    mean = _Method()
    min = _Method()
    nanprod = _Method()
    nansum = _Method()
    norm = _Method()
    one_hot = _Method()
    ones_like = _Method()
    pad = _Method()
    pick = _Method()
    prod = _Method()
    radians = _Method()
    rcbrt = _Method()
    reciprocal = _Method()
    relu = _Method()
    repeat = _Method()
    reshape_like = _Method()
    rint = _Method()
    round = _Method()
    rsqrt = _Method()
    shape_array = _Method()
    sigmoid = _Method()
    sign = _Method()
    sin = _Method()
    sinh = _Method()
    size_array = _Method()
    slice = _Method()
    slice_axis = _Method()
    slice_like = _Method()
    softmax = _Method()
    softmin = _Method()
    sort = _Method()
    space_to_depth = _Method()
    split = _Method()
    sqrt = _Method()
    square = _Method()
    sum = _Method()
    swapaxes = _Method()
    take = _Method()
    tan = _Method()
    tanh = _Method()
    tile = _Method()
    topk = _Method()
    transpose = _Method()
    trunc = _Method()
    zeros_like = _Method()

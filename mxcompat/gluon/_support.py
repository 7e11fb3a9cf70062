"""What all of Gluon shares: argument checks, pieces of reprs and lazy submodules."""

from __future__ import annotations

import importlib
import pkgutil
import sys
from collections.abc import Callable, Collection, Iterable
from types import ModuleType
from typing import Any

from .._core.arguments import numeric_types
from .._core.errors import UsageError


def one_of(what: str, value: Any, choices: Collection[Any]) -> Any:
    """`value`, if it is among `choices`."""
    if value not in choices:
        raise UsageError(f"{what} must be one of {', '.join(map(str, choices))}, not {value!r}")
    return value


def per_axis(what: str, value: Any, axes: int) -> Any:
    """One number for each of `axes`, from a single number or from that many."""
    if isinstance(value, numeric_types):
        return (value,) * axes
    if len(value) != axes:
        raise UsageError(f"{what} must be a number or {axes} of them, not {value!r}")
    return value


def indent(text: str, spaces: int) -> str:
    """`text` with every line but the first moved to the right."""
    return text.replace("\n", "\n" + " " * spaces)


def brief_list(names: Iterable[Any], limit: int = 7) -> str:
    """Quoted names, without the middle ones if there are more than `limit`."""
    quoted = [f"'{name}'" for name in names]
    if len(quoted) > limit:
        quoted[limit // 2 : -limit // 2] = ["..."]
    return ", ".join(quoted)


def describe(block: object, *parts: Any) -> str:
    """A one-line repr: the class's name and those of `parts` that are not empty."""
    return f"{type(block).__name__}({', '.join(str(part) for part in parts if part)})"


def describe_tree(block: object, children: Iterable[tuple[str, Any]], margin: str = "  ") -> str:
    """A repr with a line for each child."""
    lines = "\n".join(f"{margin}({key}): {indent(repr(child), 2)}" for key, child in children)
    return f"{type(block).__name__}(\n{lines}\n)"


def arrow(inputs: int, outputs: int) -> str:
    """The `3 -> 8` of a layer's repr, with None for a size that is not known yet."""
    return f"{inputs or None} -> {outputs}"


def lazy_submodules(
    package: str,
) -> tuple[list[str], Callable[[str], ModuleType], Callable[[], list[str]]]:
    """A package's public submodules, and a `__getattr__` and `__dir__` that load them on use."""
    module = sys.modules[package]
    names = [found.name for found in pkgutil.iter_modules(module.__path__) if found.name[0] != "_"]

    def load(name: str) -> ModuleType:
        if name not in names:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return importlib.import_module(f"{package}.{name}")

    return names, load, lambda: sorted({*vars(module), *names})

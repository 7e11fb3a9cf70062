"""Factories that make the subclasses of a base class by name."""

from __future__ import annotations

import json
import warnings
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from ._core.errors import UsageError

__all__ = ["get_alias_func", "get_create_func", "get_register_func", "get_registry"]

_Class = TypeVar("_Class", bound=type)

_REGISTRY: dict[type, dict[str, Any]] = defaultdict(dict)


class _Register(Protocol):
    def __call__(self, klass: _Class, name: str | None = None) -> _Class: ...


def get_registry(base_class: type) -> dict[str, Any]:
    """A copy of the table of classes registered under `base_class`."""
    return dict(_REGISTRY[base_class])


def _enter(table: dict[str, Any], nickname: str, klass: _Class, name: str | None = None) -> _Class:
    """Put `klass` in `table`, with a warning if it displaces another class."""
    key = (name or klass.__name__).lower()
    if key in table:
        old, new = (f"{x.__module__}.{x.__name__}" for x in (table[key], klass))
        warnings.warn(f"the {nickname} {key!r} was {old}, and is now {new}", stacklevel=3)
    table[key] = klass
    return klass


def _look_up(table: dict[str, Any], nickname: str, name: str) -> Any:
    """The class that `table` has for `name`, in any letter case."""
    if not isinstance(name, str):
        raise TypeError(f"the {nickname} must be given by name, not as {type(name).__name__}")
    if name.lower() not in table:
        raise UsageError(f"there is no {nickname} {name!r}; choose from {', '.join(sorted(table))}")
    return table[name.lower()]


def get_register_func(base_class: type, nickname: str) -> _Register:
    """A class decorator that registers subclasses of `base_class`."""

    def register(klass: _Class, name: str | None = None) -> _Class:
        """A decorator that makes a class known by name, wherever a name can stand for one.

        Args:
            klass: A subclass of the registry's base class, such as Initializer or EvalMetric.
            name: By default, the name of the class. Letter case does not matter.

        Example:
            >>> @mx.init.register
            ... class Half(mx.init.Initializer):
            ...     def _init_weight(self, name, arr):
            ...         arr[:] = 0.5
            >>> isinstance(mx.init.create("half"), Half)
            True
        """
        if not issubclass(klass, base_class):
            raise TypeError(f"{klass.__name__} does not derive from {base_class.__name__}")
        return _enter(_REGISTRY[base_class], nickname, klass, name)

    return register


def get_alias_func(base_class: type, nickname: str) -> Callable[..., Callable[[_Class], _Class]]:
    """A function from names to a class decorator that registers those names."""
    register = get_register_func(base_class, nickname)

    def alias(*aliases: str) -> Callable[[_Class], _Class]:
        """Register the decorated class under each of `aliases`."""

        def decorate(klass: _Class) -> _Class:
            for each in aliases:
                register(klass, each)
            return klass

        return decorate

    return alias


def get_create_func(base_class: type, nickname: str) -> Callable[..., Any]:
    """A function that makes registered subclasses of `base_class`."""

    def create(*args: Any, **kwargs: Any) -> Any:
        """An instance, from a name and arguments, a dict or JSON of those, or an instance."""
        if not args and nickname not in kwargs:
            raise TypeError(f"say which {nickname} to create")
        spec, *rest = args or (kwargs.pop(nickname),)
        is_json = isinstance(spec, str) and spec.startswith(("[", "{"))
        if not is_json and not isinstance(spec, (base_class, dict)):
            return _look_up(_REGISTRY[base_class], nickname, spec)(*rest, **kwargs)
        if rest or kwargs:
            raise TypeError(f"the {nickname} {spec!r} is complete, and takes no more arguments")
        if isinstance(spec, base_class):
            return spec
        config = json.loads(spec) if is_json else spec
        return create(**config) if isinstance(config, dict) else create(config[0], **config[1])

    return create

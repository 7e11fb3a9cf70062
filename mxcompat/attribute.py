"""Attributes that apply to every symbol made in a scope."""

from __future__ import annotations

from collections import defaultdict
from typing import ClassVar

from typing_extensions import Self

from ._core.scopes import Current, current_property


class _AttrScopeType(type):
    current = current_property("_current")


class AttrScope(metaclass=_AttrScopeType):
    """Inside `with AttrScope(key="value"):`, new symbols get that attribute. Scopes nest."""

    _current: ClassVar[Current[AttrScope]]
    #: How many control-flow subgraphs have had each name.
    _subgraph_names: ClassVar[dict[str, int]] = defaultdict(int)

    def __init__(self, **kwargs: str) -> None:
        for key, value in kwargs.items():
            if not isinstance(value, str):
                raise ValueError(f"attribute {key} must be a string, not {value!r}")
        self._attr = kwargs

    def get(self, attr: dict[str, str] | None) -> dict[str, str]:
        """This scope's attributes, overridden by `attr`."""
        return {**self._attr, **(attr or {})}

    def __enter__(self) -> Self:
        self._attr = AttrScope._current.value.get(self._attr)
        AttrScope._current.enter(self)
        return self

    def __exit__(self, *exception: object) -> None:
        AttrScope._current.leave()


AttrScope._current = Current(AttrScope)

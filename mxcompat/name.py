"""Automatic names for symbols."""

from __future__ import annotations

from typing import ClassVar

from typing_extensions import Self

from ._core.scopes import Current, current_property


class _NameManagerType(type):
    current = current_property("_current")


class NameManager(metaclass=_NameManagerType):
    """Numbers unnamed symbols by kind. Inside `with NameManager():` the numbers start again."""

    _current: ClassVar[Current[NameManager]]

    def __init__(self) -> None:
        self._counter: dict[str, int] = {}

    def get(self, name: str | None, hint: str) -> str:
        """`name` if there is one, else `hint` and the next number for it."""
        if name:
            return name
        number = self._counter.get(hint, 0)
        self._counter[hint] = number + 1
        return f"{hint}{number}"

    def __enter__(self) -> Self:
        NameManager._current.enter(self)
        return self

    def __exit__(self, *exception: object) -> None:
        NameManager._current.leave()


class Prefix(NameManager):
    """Puts `prefix` before the name of every operator made in its scope."""

    def __init__(self, prefix: str) -> None:
        super().__init__()
        self._prefix = prefix

    def get(self, name: str | None, hint: str) -> str:
        """The name that a NameManager gives, after the prefix."""
        return self._prefix + super().get(name, hint)


NameManager._current = Current(NameManager)

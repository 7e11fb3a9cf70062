"""What `with` scopes (contexts, names, attributes) have in common."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Current(threading.local, Generic[T]):
    """The scope in force on this thread. Libraries read and assign `value` directly."""

    def __init__(self, outermost: Callable[[], T]) -> None:
        self.value = outermost()
        self._outer: list[T] = []

    def enter(self, scope: T) -> None:
        self._outer.append(self.value)
        self.value = scope

    def leave(self) -> None:
        self.value = self._outer.pop()


def current_property(attribute: str) -> property:
    """A metaclass property for the `Current` that the class keeps under `attribute`."""

    def get(cls: type) -> Any:
        return getattr(cls, attribute).value

    def assign(cls: type, scope: Any) -> None:
        getattr(cls, attribute).value = scope

    return property(get, assign)

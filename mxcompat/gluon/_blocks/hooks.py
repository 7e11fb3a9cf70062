"""Handles on the hooks of blocks."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from typing_extensions import Self

from .._support import UsageError

Hooks = dict[int, Callable[..., Any]]


class HookHandle:
    """Removes a hook again, on `detach` or at the end of a `with`."""

    def __init__(self) -> None:
        self._hooks: Hooks = {}
        self._id = 0

    def __setstate__(self, state: dict[str, Any] | tuple[Hooks | None, int]) -> None:
        # MXNet pickled a pair.
        hooks, self._id = state if isinstance(state, tuple) else (state["_hooks"], state["_id"])
        self._hooks = {} if hooks is None else hooks

    def attach(self, hooks_dict: Hooks, hook: Callable[..., Any]) -> Self:
        """Add `hook` to `hooks_dict`."""
        if self._id in self._hooks:
            raise UsageError("this handle already holds a hook")
        self._hooks, self._id = hooks_dict, id(hook)
        hooks_dict[self._id] = hook
        return self

    def detach(self) -> None:
        """Remove the hook, if it is still there."""
        self._hooks.pop(self._id, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.detach()

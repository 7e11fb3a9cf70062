"""Fast paths for the helpers of operators. Converted models get the plain helper alone."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ..._core.fast_paths import FastPath
from ..exporting import capturing

P = ParamSpec("P")
R = TypeVar("R")


def accelerated(path: FastPath, fast: Callable[P, R]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Decorates a helper, so that `fast` runs in its place while `path` is active."""

    def decorate(plain: Callable[P, R]) -> Callable[P, R]:
        @functools.wraps(plain)
        def choose(*args: P.args, **kwargs: P.kwargs) -> R:
            if not path.is_active or capturing():
                return plain(*args, **kwargs)
            path.hits += 1
            return fast(*args, **kwargs)

        return choose

    return decorate

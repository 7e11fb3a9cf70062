"""What control flow on arrays and on symbols shares: nested lists, and a loop's conventions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .functions import InputTypeError


def leaves(tree: Any, kind: type, what: str) -> list[Any]:
    """The items of class `kind` in nested lists and tuples, in order."""
    if isinstance(tree, kind):
        return [tree]
    if not isinstance(tree, (list, tuple)):
        raise InputTypeError(
            f"{what} must be of class {kind.__name__} or nested lists of those, "
            f"not {type(tree).__name__}"
        )
    return [leaf for item in tree for leaf in leaves(item, kind, what)]


def shaped_like(tree: Any, items: Iterable[Any]) -> Any:
    """Nested lists like `tree`, with `items` in place of its leaves."""
    items = iter(items)
    if isinstance(tree, (list, tuple)):
        return [shaped_like(branch, items) for branch in tree]
    return next(items)


def as_arguments(values: Any) -> list[Any]:
    """Loop variables as the arguments of a call. None stands for no variables."""
    return [] if values is None else list(values) if isinstance(values, (list, tuple)) else [values]


def python_scalar(value: Any) -> Any:
    """A number, or the one element of an array."""
    return value.asscalar() if hasattr(value, "asscalar") else value


def iteration_limit(max_iterations: Any, loop_vars: Any) -> int:
    """`max_iterations` as a number, once the arguments of `while_loop` are checked."""
    if not as_arguments(loop_vars):
        raise ValueError("while_loop needs at least one loop variable")
    try:
        return int(python_scalar(max_iterations))
    except (TypeError, ValueError):
        raise ValueError(f"max_iterations must be a number, not {max_iterations!r}") from None


def take_step(func: Any, loop_vars: list[Any]) -> tuple[Any, list[Any]]:
    """The outputs and the next loop variables that the body of a `while_loop` gives."""
    outputs, after = func(*loop_vars)
    after = as_arguments(after)
    if len(after) != len(loop_vars):
        raise ValueError(f"the loop has {len(loop_vars)} variable(s), but func gave {len(after)}")
    return [] if outputs is None else outputs, after

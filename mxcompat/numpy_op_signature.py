"""From the registered name of a NumPy operator to the function that users call."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import numpy, numpy_extension


def _get_builtin_op(op_name: str) -> Callable[..., Any] | None:
    """The `mx.np` or `mx.npx` function of a `_np_` or `_npx_` operator; None for any other."""
    for prefix, module in (
        ("_npx__image_", numpy_extension.image),
        ("_npx_", numpy_extension),
        ("_np_", numpy),
    ):
        if op_name.startswith(prefix):
            function = getattr(module, op_name.removeprefix(prefix), None)
            if function is None:
                raise ValueError(f"{module.__name__} has no function for the operator {op_name}")
            return function
    return None

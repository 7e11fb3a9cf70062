"""`mx.contrib.autograd`: the older interface, in which recording and training are one switch."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

from .. import autograd
from .._array.functions import InputTypeError
from ..autograd import mark_variables
from ..ndarray import NDArray

__all__ = [
    "TrainingStateScope",
    "backward",
    "compute_gradient",
    "grad",
    "grad_and_loss",
    "mark_variables",
    "set_is_training",
    "test_section",
    "train_section",
]


def set_is_training(is_train: bool) -> bool:
    """Turn both recording and training mode on or off, and return whether it was recording."""
    autograd.set_training(is_train)
    return autograd.set_recording(is_train)


class TrainingStateScope(autograd._RecordingStateScope):
    """A `with` scope in which both recording and training mode are `enter_state`."""

    def __init__(self, enter_state: bool) -> None:
        super().__init__(enter_state, enter_state)


def train_section() -> TrainingStateScope:
    """A `with` scope that is recorded, in training mode."""
    return TrainingStateScope(True)


def test_section() -> TrainingStateScope:
    """A `with` scope that is not recorded, in inference mode."""
    return TrainingStateScope(False)


def backward(outputs: Sequence[NDArray], out_grads: Any = None, retain_graph: bool = False) -> None:
    """Fill the gradient buffers of the variables that `outputs` were computed from."""
    autograd.backward(outputs, out_grads, retain_graph)


def compute_gradient(outputs: Sequence[NDArray]) -> None:
    """An earlier name for `backward`."""
    backward(outputs)


def grad_and_loss(
    func: Callable[..., Any], argnum: int | Sequence[int] | None = None
) -> Callable[..., Any]:
    """A function that gives (gradients, result) of `func`, for all arguments or `argnum`."""
    positions = [argnum] if isinstance(argnum, int) else argnum

    @functools.wraps(func)
    def differentiated(*args: Any) -> tuple[list[NDArray], Any]:
        variables = args if positions is None else [args[position] for position in positions]
        if strays := [type(x).__name__ for x in variables if not isinstance(x, NDArray)]:
            raise InputTypeError(f"only NDArrays have gradients, not {strays[0]}; see argnum")
        with test_section():
            buffers = [x.zeros_like() for x in variables]
        mark_variables(variables, buffers)
        with train_section():
            result = func(*args)
        backward(result)
        return buffers, result

    return differentiated


def grad(func: Callable[..., Any], argnum: int | Sequence[int] | None = None) -> Callable[..., Any]:
    """As `grad_and_loss`, but the new function gives only the gradients."""
    both = grad_and_loss(func, argnum)
    return functools.wraps(func)(lambda *args: both(*args)[0])

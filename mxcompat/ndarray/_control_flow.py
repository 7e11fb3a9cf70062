"""Loops and branches on arrays: plain Python, with the interface of their symbolic forms."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._array import loops
from .._array.invoke import run
from .._array.ndarray import NDArray


def _stacked(steps: list[Any], length: int) -> Any:
    """The outputs of all steps along a new first axis, padded with zeros to `length`."""
    rows = [loops.leaves(step, NDArray, "the outputs of a step") for step in steps]
    for number, row in enumerate(rows):
        found, wanted = ([x.shape for x in each] for each in (row, rows[0]))
        if found != wanted:
            raise ValueError(f"step {number} gave the shapes {found}, but step 0 gave {wanted}")
    if length > len(rows):
        rows += [[run("zeros_like", x.detach()) for x in rows[0]]] * (length - len(rows))
    stacks = (run("stack", *column, num_args=length) for column in zip(*rows, strict=True))
    return loops.shaped_like(steps[-1], stacks)


def foreach(body: Callable[[Any, Any], Any], data: Any, init_states: Any) -> tuple[Any, Any]:
    """Run `outputs, states = body(slices, states)` along the first axis of `data`.

    Each of these may be an array or nested lists of arrays. Returns the outputs, stacked, and the
    last states.
    """
    sequences = loops.leaves(data, NDArray, "data")
    loops.leaves(init_states, NDArray, "init_states")
    if not sequences or not len(sequences[0]):
        raise ValueError("foreach has nothing to loop over")
    steps, states = [], init_states
    for index in range(len(sequences[0])):
        outputs, states = body(loops.shaped_like(data, (x[index] for x in sequences)), states)
        steps.append(outputs)
    return _stacked(steps, len(steps)), states


def while_loop(
    cond: Callable[..., Any], func: Callable[..., Any], loop_vars: Any, max_iterations: Any = None
) -> tuple[Any, Any]:
    """Run `outputs, loop_vars = func(*loop_vars)` while `cond(*loop_vars)` holds.

    Returns the outputs, stacked and padded with zeros to `max_iterations` rows ([] if no step
    ran), and the last loop variables.
    """
    limit = loops.iteration_limit(max_iterations, loop_vars)
    values = loops.as_arguments(loop_vars)
    steps: list[Any] = []
    while len(steps) < limit and loops.python_scalar(cond(*values)):
        outputs, values = loops.take_step(func, values)
        steps.append(outputs)
    finals = values[0] if isinstance(loop_vars, NDArray) else values
    return _stacked(steps, limit) if steps else [], finals


def cond(pred: Any, then_func: Callable[[], Any], else_func: Callable[[], Any]) -> Any:
    """`then_func()` if the one element of `pred` is not 0, else `else_func()`."""
    return then_func() if loops.python_scalar(pred) else else_func()

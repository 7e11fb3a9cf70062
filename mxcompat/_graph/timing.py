"""Timing operators, forward and backward, for the profiler."""

from __future__ import annotations

import dataclasses
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from .._core import streams
from .._ops.framework.call import Call


@dataclasses.dataclass
class Record:
    """One entry of a trace. Times are in microseconds; `phase` is as Chrome's format has it."""

    domain: str
    name: str
    start: float = dataclasses.field(default_factory=lambda: now())
    value: float = 0
    phase: str = "X"
    thread: int = dataclasses.field(default_factory=threading.get_native_id)
    scope: str = ""


def now() -> float:
    """The time in microseconds, once the devices have done their queued work."""
    streams.wait_all()
    return time.perf_counter_ns() / 1000


class _Inside(threading.local):
    #: The custom operator whose Python code this thread is running.
    custom = ""


_inside = _Inside()


class _Timer:
    """Adds the time between each `start` and `stop` to one record."""

    def __init__(self, call: Call, prefix: str, keep: Callable[[Record], None]) -> None:
        self._keep, self._name = keep, prefix + call.op.name
        self._custom = prefix + call.params.op_type if "op_type" in call.op.signature.params else ""

    def open(self) -> None:
        owner, name = (
            (self._custom, "pure_python") if self._custom else (_inside.custom, self._name)
        )
        label = ("Custom Operator", f"{owner}::{name}") if owner else ("operator", name)
        self._record = Record(*label)
        self._keep(self._record)

    def start(self) -> None:
        self._outer, self._began = _inside.custom, now()
        _inside.custom = self._custom or self._outer

    def stop(self, *unused: Any) -> None:
        self._record.value += now() - self._began
        _inside.custom = self._outer


def _time_backward(timer: _Timer, inputs: Sequence[Any], outputs: Sequence[Any]) -> None:
    """Time the nodes of PyTorch's graph that lie between an operator's inputs and outputs."""
    seen = {None, *(getattr(x, "grad_fn", None) for x in inputs)}
    steps: list[Any] = [getattr(x, "grad_fn", None) for x in outputs]
    opened = False

    def start(grads: Any) -> None:
        nonlocal opened
        if not opened:
            opened = True
            timer.open()
        timer.start()

    for step in steps:
        if step not in seen and step.next_functions:
            seen.add(step)
            step.register_prehook(start)
            step.register_hook(timer.stop)
            steps += [source for source, _ in step.next_functions]


def timed(
    keep: Callable[[Record], None], call: Call, function: Any, /, *inputs: Any, **supplied: Any
) -> Any:
    """Run `call`, and give `keep` a record of it now, and another if it is differentiated."""
    if call.op.signature.subgraphs:  # Their operators are timed one by one.
        return function(*inputs, **supplied)
    timer = _Timer(call, "", keep)
    timer.open()
    timer.start()
    try:
        results = function(*inputs, **supplied)
    finally:
        timer.stop()
    outputs = results if isinstance(results, (list, tuple)) else [results]
    _time_backward(_Timer(call, "_backward_", keep), inputs, outputs)
    return results

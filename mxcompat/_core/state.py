"""The modes of the current thread, and of the process. PyTorch's own modes are left alone."""

import dataclasses
import threading
from collections.abc import Callable
from typing import Any


class ThreadState(threading.local):
    """Class attributes are the values that a new thread starts with."""

    recording = False
    training = False
    np_shape = False
    np_array = False
    #: Whether `np_array` is suspended, for our own code that is written for classic arrays.
    np_suspended = False
    #: Under `mx.sym.np`, a symbol, which then adds the nodes of operators that have no inputs.
    np_symbols: object = None


state = ThreadState()


@dataclasses.dataclass(slots=True)
class ProcessState:
    """What a program has switched on for every call, in every thread."""

    #: The `Policy` that `amp.init` has chosen.
    precision: Any = None
    #: While the profiler runs, each kernel runs as `profiler(call, kernel, *inputs)`.
    profiler: Callable[..., Any] | None = None


process = ProcessState()

"""The device and the environment that a test runs in."""

from __future__ import annotations

import contextlib
import functools
import os
import platform
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..context import Context, current_context, num_gpus
from ..util import getenv, setenv

__all__ = [
    "default_context",
    "default_dtype",
    "discard_stderr",
    "environment",
    "has_tvm_ops",
    "is_aarch64_run",
    "is_cd_run",
    "is_op_runnable",
    "list_gpus",
    "retry",
    "set_default_context",
]


def default_context() -> Context:
    """The context that tests run on."""
    return current_context()


def set_default_context(ctx: Context) -> None:
    """Make `ctx` this thread's context, outside any `with` scope."""
    Context._default_ctx.value = ctx


def default_dtype() -> type[np.float32]:
    """The dtype of test data."""
    return np.float32


def list_gpus() -> range:
    """The ids of the GPUs."""
    return range(num_gpus())


def is_cd_run() -> bool:
    """Whether the environment variable CD_JOB marks this as a release job."""
    return getenv("CD_JOB") == "1"


def is_aarch64_run() -> bool:
    """Whether this is a 64-bit ARM machine."""
    return platform.machine() == "aarch64"


def has_tvm_ops() -> bool:
    """Whether TVM operators exist, which they never do here."""
    return False


def is_op_runnable() -> bool:
    """Whether operators run on this device. Only TVM builds of MXNet had exceptions."""
    return True


def retry(n: int) -> Callable[[Callable[..., Any]], Callable[..., None]]:
    """A decorator that gives a random test `n` chances to pass its assertions."""
    assert n > 0, f"a test needs at least one attempt, not {n}"

    def decorate(test: Callable[..., Any]) -> Callable[..., None]:
        @functools.wraps(test)
        def attempt(*args: Any, **kwargs: Any) -> None:
            for _ in range(n - 1):
                with contextlib.suppress(AssertionError):
                    test(*args, **kwargs)
                    return
            test(*args, **kwargs)

        return attempt

    return decorate


@contextlib.contextmanager
def environment(*args: Any) -> Iterator[None]:
    """Set environment variables for a block, from a dict or a name and a value; None unsets."""
    assert len(args) in (1, 2), "pass a dict of variables, or one name and its value"
    wanted = dict([args]) if len(args) == 2 else dict(args[0])
    before = {name: getenv(name) for name in wanted}
    try:
        for name, value in wanted.items():
            setenv(name, value)
        yield
    finally:
        for name, value in before.items():
            setenv(name, value)


@contextlib.contextmanager
def discard_stderr() -> Iterator[None]:
    """Silence standard error for a block, native code's included."""
    with contextlib.ExitStack() as undo:
        sink = undo.enter_context(open(os.devnull, "w"))
        with contextlib.suppress(AttributeError, OSError):  # A captured stream has no descriptor.
            descriptor = sys.stderr.fileno()
            saved = os.dup(descriptor)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, descriptor)
            os.dup2(sink.fileno(), descriptor)
        yield

"""The NumPy shape and array modes, as switches, scopes and decorators."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable
from typing import Any, TypeVar

import torch

from ._core.places import place_of
from ._core.state import ThreadState, state
from ._core.ufunc_options import check_ufunc_options
from ._core.ufunc_options import np_ufunc_legal_option as np_ufunc_legal_option
from .context import Context, gpu_memory_info, num_gpus

get_gpu_count = num_gpus

#: A function or a class, whose type a decorator keeps.
_Decorated = TypeVar("_Decorated", bound=Callable[..., object])


def get_gpu_memory(gpu_dev_id: int) -> tuple[int, int]:
    """The free and the total bytes of a GPU."""
    return gpu_memory_info(gpu_dev_id)


def get_cuda_compute_capability(ctx: Context) -> int:
    """A GPU's compute capability as a number, such as 75 for 7.5."""
    if ctx.device_type != "gpu" or (device := place_of(ctx).device).type != "cuda":
        raise ValueError(f"{ctx} is not a CUDA device, so it has no compute capability")
    major, minor = torch.cuda.get_device_capability(device)
    return 10 * major + minor


def makedirs(d: str) -> None:
    """Make a folder and its parents, unless it exists."""
    os.makedirs(d, exist_ok=True)


def getenv(name: str) -> str | None:
    """An environment variable, or None."""
    return os.environ.get(name)


def setenv(name: str, value: str | None) -> None:
    """Set an environment variable; None removes it."""
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


def set_module(module: str | None) -> Callable[[_Decorated], _Decorated]:
    """A decorator that sets `__module__`."""

    def decorate(target: _Decorated) -> _Decorated:
        target.__module__ = module or target.__module__
        return target

    return decorate


def is_np_shape() -> bool:
    """Whether shapes may have no axes or a size of 0, with -1 and None for unknown."""
    return state.np_shape


def is_np_array() -> bool:
    """Whether Gluon makes `mx.np` arrays."""
    return state.np_array


def set_np_shape(active: bool) -> bool:
    """Turn NumPy shapes on or off for this thread, and return what they were.

    A value of 2 turns them on for new threads too, until they are turned off.
    """
    if state.np_array and not active:
        raise ValueError("NumPy arrays need NumPy shapes: turn both off with reset_np()")
    was, state.np_shape = state.np_shape, bool(active)
    if active in (0, 2):
        ThreadState.np_shape = bool(active)
    return was


def set_np(shape: bool = True, array: bool = True) -> None:
    """Set both modes for this thread."""
    if array and not shape:
        raise ValueError("NumPy arrays need NumPy shapes: pass shape=True")
    state.np_array = bool(array)
    set_np_shape(shape)


def reset_np() -> None:
    """Turn both modes off."""
    set_np(shape=False, array=False)


class _Mode:
    def __init__(self, name: str, active: bool | None) -> None:
        self._name, self._active = name, active

    def __enter__(self) -> None:
        self._was = getattr(state, self._name)
        if self._active is not None:
            setattr(state, self._name, bool(self._active))

    def __exit__(self, *exception: object) -> None:
        setattr(state, self._name, self._was)


class _NumpyArrayScope(_Mode):
    def __init__(self, is_np_array: bool) -> None:
        super().__init__("np_array", is_np_array)
        self._is_np_array = is_np_array


def np_shape(active: bool = True) -> _Mode:
    """A `with` scope for NumPy shapes."""
    return _Mode("np_shape", active)


def np_array(active: bool = True) -> _Mode:
    """A `with` scope for NumPy arrays."""
    return _NumpyArrayScope(active)


def _within(mode: Callable[[], _Mode], target: Any) -> Any:
    if inspect.isclass(target):
        for name, member in inspect.getmembers(target):
            static = isinstance(inspect.getattr_static(target, name, None), staticmethod)
            if isinstance(member, property):
                wrapped = member.getter(_within(mode, member.fget))
                setattr(target, name, wrapped)
            elif inspect.isfunction(member):
                wrapped = _within(mode, member)
                setattr(target, name, staticmethod(wrapped) if static else wrapped)
        return target
    if not callable(target):
        raise TypeError(f"only a class or a function can be decorated, not {target!r}")

    @functools.wraps(target)
    def call(*args: Any, **kwargs: Any) -> Any:
        with mode():
            return target(*args, **kwargs)

    return call


def use_np_shape(func: _Decorated) -> _Decorated:
    """Run a function, or every method of a class, with NumPy shapes."""
    return _within(np_shape, func)


def use_np_array(func: _Decorated) -> _Decorated:
    """Run a function, or every method of a class, with NumPy arrays."""
    return _within(np_array, func)


def use_np(func: _Decorated) -> _Decorated:
    """Run a function, or every method of a class, in both modes."""
    return use_np_shape(use_np_array(func))


def wrap_np_unary_func(func: Callable[..., Any]) -> Callable[..., Any]:
    """Let `func(x, out)` take the keywords of a NumPy ufunc, at their default values."""

    @functools.wraps(func)
    def ufunc(x: Any, out: Any = None, **kwargs: Any) -> Any:
        check_ufunc_options(func.__name__, kwargs)
        return func(x, out=out)

    return ufunc


def wrap_np_binary_func(func: Callable[..., Any]) -> Callable[..., Any]:
    """As `wrap_np_unary_func`, for `func(x1, x2, out)`."""

    @functools.wraps(func)
    def ufunc(x1: Any, x2: Any, out: Any = None, **kwargs: Any) -> Any:
        check_ufunc_options(func.__name__, kwargs)
        return func(x1, x2, out=out)

    return ufunc

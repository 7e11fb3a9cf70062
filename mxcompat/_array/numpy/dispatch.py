"""What NumPy's own functions do when they are given an `mx.np` array.

Those listed here run the `mx.np` function of the same name. All others run on copies in host
memory, where no gradient can follow.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any

import numpy as onp

from ..._core.context import Context
from ..._core.state import state
from ..base import NDArrayBase
from . import functions, linalg
from .invoke import from_values

_FUNCTIONS = """
all amax amin any append argmax argmin argsort around array_split atleast_1d atleast_2d atleast_3d
bincount broadcast_arrays broadcast_to clip column_stack concatenate copy cumsum delete diag
diag_indices_from diagflat diagonal diff dot dsplit dstack ediff1d einsum empty_like expand_dims fix
flip fliplr flipud full_like hsplit hstack inner insert isfinite isinf isnan isneginf isposinf
linalg.cholesky linalg.eig linalg.eigh linalg.eigvals linalg.eigvalsh linalg.inv linalg.norm
linalg.pinv linalg.solve linalg.tensorinv linalg.tensorsolve max may_share_memory mean meshgrid min
nan_to_num nonzero ones_like outer pad percentile polyval prod product quantile ravel repeat reshape
resize roll round round_ shape shares_memory sometrue sort split squeeze stack std sum swapaxes take
tensordot tile trace transpose tril unique unravel_index var vdot vsplit vstack where zeros_like
"""
_UFUNCS = """
abs absolute add arccos arccosh arcsin arcsinh arctan arctan2 arctanh bitwise_and bitwise_not
bitwise_or bitwise_xor cbrt ceil copysign cos cosh degrees equal exp expm1 fabs floor greater
greater_equal hypot invert lcm less less_equal log log10 log2 logical_not matmul maximum minimum mod
multiply negative not_equal power reciprocal remainder rint sign sin sinh sqrt square subtract tan
tanh true_divide trunc
"""

#: The names that this version of NumPy still has.
FUNCTIONS = [name for name in _FUNCTIONS.split() if hasattr(onp, name.partition(".")[0])]
UFUNCS = _UFUNCS.split()


@functools.cache
def _counterparts() -> dict[Any, Callable[..., Any]]:
    ours = SimpleNamespace(**vars(functions), linalg=linalg)
    getters = map(operator.attrgetter, FUNCTIONS + UFUNCS)
    return {getter(onp): getter(ours) for getter in getters}


@functools.cache
def _containers() -> dict[Any, Callable[[Any], Any]]:
    """What holds the results of the functions for which that depends on the version of NumPy."""
    one = onp.eye(1)
    several: Any = (
        onp.atleast_1d,
        onp.atleast_2d,
        onp.atleast_3d,
        onp.broadcast_arrays,
        onp.meshgrid,
    )
    samples = {function: function(one, one) for function in several}
    samples |= {function: function(one) for function in (onp.linalg.eig, onp.linalg.eigh)}
    return {function: _maker(sample) for function, sample in samples.items()}


def _maker(sequence: Any) -> Callable[[Any], Any]:
    """What makes another list, tuple or named tuple like `sequence`."""
    return getattr(sequence, "_make", type(sequence))


def _mapped(function: Callable[[Any], Any], value: Any) -> Any:
    """`value`, with `function` applied to whatever is in its lists, tuples and dicts."""
    if isinstance(value, dict):
        return {key: _mapped(function, item) for key, item in value.items()}
    if not isinstance(value, (list, tuple)):
        return function(value)
    return _maker(value)([_mapped(function, item) for item in value])


def _on_host(function: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
    name = function.__name__
    if state.recording:
        raise ValueError(
            f"{name} runs in NumPy, which cannot record gradients; call it outside "
            "autograd.record()"
        )
    copies: dict[int, tuple[Any, onp.ndarray]] = {}

    def to_host(value: Any) -> Any:
        if not isinstance(value, NDArrayBase):
            return value
        return copies.setdefault(id(value), (value, onp.asarray(value)))[1]

    host_args, host_kwargs = _mapped(to_host, (args, kwargs))
    contexts: set[Context] = {array.ctx for array, _ in copies.values()}
    if len(contexts) > 1:
        raise ValueError(f"{name} needs its arrays on one context, not on {contexts}")
    result = function(*host_args, **host_kwargs)
    # `out=`, and functions such as `fill_diagonal`, write to their arguments.
    for array, copy in copies.values():
        if copy.tobytes() != array.asnumpy().tobytes():
            array[...] = copy
    if kwargs.get("out") is not None:
        out = kwargs["out"]
        return out[0] if isinstance(out, tuple) and len(out) == 1 else out
    ctx = next(iter(contexts), None)
    return _mapped(lambda x: from_values(x, x.dtype, ctx) if type(x) is onp.ndarray else x, result)


def array_function(
    array: Any, function: Any, types: Iterable[type], args: Any, kwargs: dict[str, Any]
) -> Any:
    """`ndarray.__array_function__`."""
    counterpart = _counterparts().get(function)
    if counterpart is not None and all(issubclass(kind, NDArrayBase) for kind in types):
        result = counterpart(*args, **kwargs)
        repack = isinstance(result, (list, tuple)) and _containers().get(function)
        return repack(result) if repack else result
    if all(issubclass(kind, (NDArrayBase, onp.ndarray)) for kind in types):
        return _on_host(function, args, kwargs)
    return NotImplemented


def array_ufunc(array: Any, ufunc: onp.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
    """`ndarray.__array_ufunc__`."""
    counterpart = _counterparts().get(ufunc) if method == "__call__" else None
    out, *_ = kwargs.get("out", (None,))
    if counterpart is None or isinstance(out, onp.ndarray):
        return _on_host(getattr(ufunc, method) if method != "__call__" else ufunc, inputs, kwargs)

    def operand(x: Any) -> Any:
        if not isinstance(x, onp.ndarray):
            return x
        return from_values(x, x.dtype, array.ctx) if x.ndim else x[()]

    return counterpart(*map(operand, inputs), **kwargs | {"out": out})

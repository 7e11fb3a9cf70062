"""Contributed operators and control flow, on arrays."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._array import contributed
from .._array.functions import array_function
from .._array.invoke import run
from .._array.ndarray import NDArray
from .._core.context import Context, current_context
from .._ops.framework.namespaces import expose
from . import random
from ._control_flow import cond, foreach, while_loop
from .ndarray import full

if TYPE_CHECKING:
    from ._stubs.contrib import *  # noqa: F403

__all__ = ["cond", "foreach", "isfinite", "isinf", "isnan", "rand_zipfian", "while_loop"]

Arrays = Sequence[NDArray]


def rand_zipfian(
    true_classes: NDArray, num_sampled: int, range_max: int, ctx: Context | None = None
) -> tuple[NDArray, NDArray, NDArray]:
    """Classes below `range_max`, drawn log-uniformly with replacement.

    Also gives how often each of `true_classes`, and each class drawn, is expected to be drawn.
    """
    ctx = ctx or current_context()
    uniform = functools.partial(random.uniform, ctx=ctx)
    return contributed.zipfian(uniform, true_classes.as_in_context(ctx), num_sampled, range_max)


def isinf(data: NDArray) -> NDArray:
    """1 where an element is infinite, and 0 elsewhere."""
    return (data - data != 0) * (data == data)


def isnan(data: NDArray) -> NDArray:
    """1 where an element is NaN, and 0 elsewhere."""
    return data != data


def isfinite(data: NDArray) -> NDArray:
    """1 where an element is neither infinite nor NaN, and 0 elsewhere."""
    return data - data == 0


def _scale(rescale_grad: NDArray | float, weight: NDArray) -> NDArray:
    if isinstance(rescale_grad, NDArray):
        return rescale_grad.as_in_context(weight.context)
    return full((1,), rescale_grad, weight.context)


adamw_update, mp_adamw_update = contributed.adamw_functions(array_function, _scale)


def _by_weight(*groups: Arrays) -> list[NDArray]:
    return list(itertools.chain.from_iterable(zip(*groups, strict=True)))


def multi_adamw_update(
    weights: Arrays,
    grads: Arrays,
    mean: Arrays,
    var: Arrays,
    rescale_grad: NDArray | float,
    lrs: Sequence[float],
    wds: Sequence[float],
    etas: Sequence[float],
    out: Arrays | None = None,
    name: str | None = None,
    size: int = 0,
    **kwargs: Any,
) -> Arrays:
    """`adamw_update` of several weights."""
    inputs = *_by_weight(weights, grads, mean, var), _scale(rescale_grad, weights[0])
    kwargs.update(lrs=lrs, wds=wds, etas=etas, num_weights=size or len(weights))
    return run("_multi_adamw_update", *inputs, out=out, **kwargs)


def multi_mp_adamw_update(
    weights: Arrays,
    grads: Arrays,
    mean: Arrays,
    var: Arrays,
    weights32: Arrays,
    rescale_grad: NDArray | float,
    lrs: Sequence[float],
    wds: Sequence[float],
    etas: Sequence[float],
    out: Arrays | None = None,
    name: str | None = None,
    size: int = 0,
    **kwargs: Any,
) -> Arrays:
    """`mp_adamw_update` of several weights."""
    inputs = *_by_weight(weights, grads, mean, var, weights32), _scale(rescale_grad, weights[0])
    kwargs.update(lrs=lrs, wds=wds, etas=etas, num_weights=size or len(weights))
    return run("_multi_mp_adamw_update", *inputs, out=out, **kwargs)


def multi_lamb_update(
    weights: Arrays,
    grads: Arrays,
    mean: Arrays,
    var: Arrays,
    step_count: Sequence[int],
    lrs: Sequence[float],
    wds: Sequence[float],
    out: Arrays | None = None,
    num_tensors: int = 0,
    **kwargs: Any,
) -> Arrays:
    """One LAMB step of several weights."""
    kwargs.update(learning_rates=lrs, wds=wds, step_count=step_count, out=out)
    inputs = _by_weight(weights, grads, mean, var)
    update = array_function("_multi_lamb_update", "_multi_lamb_update")
    return update(*inputs, num_tensors=num_tensors or len(weights), **kwargs)


def multi_mp_lamb_update(
    weights: Arrays,
    grads: Arrays,
    mean: Arrays,
    var: Arrays,
    weights32: Arrays,
    step_count: Sequence[int],
    lrs: Sequence[float],
    wds: Sequence[float],
    out: Arrays | None = None,
    num_tensors: int = 0,
    **kwargs: Any,
) -> Arrays:
    """`multi_lamb_update` of float32 master copies, `weights32`."""
    kwargs.update(learning_rates=lrs, wds=wds, step_count=step_count, out=out)
    inputs = _by_weight(weights, grads, mean, var, weights32)
    update = array_function("_multi_mp_lamb_update", "_multi_mp_lamb_update")
    return update(*inputs, num_tensors=num_tensors or len(weights), **kwargs)


expose(globals(), "contrib", array_function)

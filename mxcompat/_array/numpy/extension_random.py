"""Seeding, and the samplers that `numpy.random` lacks."""

from __future__ import annotations

from typing import Any

from ..._core.annotations import DTypeLike, Number, ShapeLike
from ..._core.context import Context, current_context
from ..._core.seeding import seed_contexts
from .array import ndarray
from .invoke import call, is_array

__all__ = ["bernoulli", "normal_n", "seed", "uniform_n"]


def seed(seed: int, ctx: Context | str = "all") -> None:
    """Seed the random stream of one context, or those of all."""
    seed_contexts(seed, ctx)


def _sample(
    name: str,
    given: dict[str, Any],
    size: ShapeLike | None,
    dtype: DTypeLike,
    ctx: Context | None,
    **more: Any,
) -> ndarray:
    """Run a sampler. Each of `given` is an input if it is an array, and else a parameter."""
    arrays = [value for value in given.values() if is_array(value)]
    numbers = {key: None if is_array(value) else value for key, value in given.items()}
    options = {"size": None if size == () else size, "ctx": ctx or current_context()}
    dtype = "float32" if dtype is None else dtype
    return call(name, *arrays, dtype=dtype, **numbers, **options, **more)


def bernoulli(
    prob: ndarray | Number | None = None,
    logit: ndarray | Number | None = None,
    size: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
    out: ndarray | None = None,
) -> ndarray:
    """Ones with probability `prob`, or `sigmoid(logit)`, and otherwise zeros."""
    if (prob is None) == (logit is None):
        raise ValueError("bernoulli takes exactly one of prob and logit")
    given = {"prob": prob, "logit": logit}
    return _sample("_npi_bernoulli", given, size, dtype, ctx, is_logit=prob is None, out=out)


def uniform_n(
    low: ndarray | Number = 0.0,
    high: ndarray | Number = 1.0,
    batch_shape: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
) -> ndarray:
    """Uniform samples, whose shape is `batch_shape` and then that of the bounds."""
    return _sample("_npi_uniform_n", {"low": low, "high": high}, batch_shape, dtype, ctx)


def normal_n(
    loc: ndarray | Number = 0.0,
    scale: ndarray | Number = 1.0,
    batch_shape: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
) -> ndarray:
    """Normal samples, whose shape is `batch_shape` and then that of `loc` and `scale`."""
    return _sample("_npi_normal_n", {"loc": loc, "scale": scale}, batch_shape, dtype, ctx)

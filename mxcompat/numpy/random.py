"""Random arrays. A parameter of a distribution is a number, or an array that broadcasts."""

from __future__ import annotations

from typing import Any

from .._array.numpy import functions as np
from .._array.numpy.functions._common import (
    INTEGER,
    Array,
    cast,
    context_name,
    dtype_name,
    has_values,
    integers,
    only_defaults,
)
from .._array.numpy.invoke import call, create, is_array
from .._core.annotations import DTypeLike, ShapeLike
from .._core.context import Context

__all__ = [
    "beta", "chisquare", "choice", "exponential", "gamma", "gumbel", "logistic", "lognormal",
    "multinomial", "multivariate_normal", "normal", "pareto", "power", "rand", "randint", "randn",
    "rayleigh", "shuffle", "uniform", "weibull",
]  # fmt: skip


def _run(operator: str, inputs: list[Array], **params: Any) -> Array:
    return call(operator, *inputs, **params) if inputs else create(operator, **params)


def _sample(
    operator: str, given: dict[str, Any], size: Any, ctx: Context | None, out: Array, **params: Any
) -> Array:
    """Run a sampler. Those of the parameters `given` that are arrays become its inputs."""
    numbers = {name: None if is_array(x) else float(x) for name, x in given.items()}
    inputs = [x for x in given.values() if is_array(x)]
    if ctx is not None:
        inputs = [x.as_in_ctx(ctx) if has_values(x) else x for x in inputs]
    size = integers(size) or (out.shape if has_values(out) else None)
    return _run(operator, inputs, size=size, ctx=context_name(ctx), out=out, **numbers, **params)


def _float_name(dtype: DTypeLike, out: Array) -> str:
    return dtype_name(out.dtype if dtype is None and has_values(out) else dtype, "float32")


def randint(
    low: int,
    high: int | None = None,
    size: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Uniform integers from `low` up to `high`, or from 0 up to a lone `low`."""
    low, high = (0, low) if high is None else (low, high)
    params = {"dtype": dtype_name(dtype, "int64"), "ctx": context_name(ctx), "out": out}
    return create("_npi_random_randint", low=low, high=high, shape=integers(size) or (), **params)


def uniform(
    low: Array = 0.0,
    high: Array = 1.0,
    size: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Uniform draws between `low` and `high`."""
    given = {"low": low, "high": high}
    return _sample("_npi_uniform", given, size, ctx, out, dtype=_float_name(dtype, out))


def rand(*size: int, **kwargs: Any) -> Array:
    """Uniform draws between 0 and 1, with the sizes as arguments."""
    return uniform(0, 1, size, **kwargs)


def normal(
    loc: Array = 0.0,
    scale: Array = 1.0,
    size: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Normal draws with mean `loc` and standard deviation `scale`."""
    given = {"loc": loc, "scale": scale}
    return _sample("_npi_normal", given, size, ctx, out, dtype=_float_name(dtype, out))


def randn(*size: int, **kwargs: Any) -> Array:
    """Standard normal draws, with the sizes as arguments."""
    return normal(0, 1, size, **kwargs)


def lognormal(
    mean: Array = 0.0,
    sigma: Array = 1.0,
    size: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Draws whose logarithms are normal."""
    return np.exp(normal(mean, sigma, size, dtype, ctx, out), out=out)


def multivariate_normal(
    mean: Array, cov: Array, size: ShapeLike | None = None, check_valid: Any = None, tol: Any = None
) -> Array:
    """`size` normal vectors for each mean and positive definite covariance matrix."""
    only_defaults("multivariate_normal", check_valid=(check_valid, None), tol=(tol, None))
    factor = call("_npi_cholesky", cast(cov, "float64"))
    origin = np.zeros_like(np.add(mean, np.sum(factor, -1)))
    params = {"loc": None, "scale": 1.0, "size": integers(size), "dtype": "float64"}
    offsets = np.einsum("...jk,...k->...j", factor, call("_npi_normal_n", origin, **params))
    return cast(np.add(mean, offsets), mean.dtype if has_values(mean) else "float32")


def logistic(
    loc: Array = 0.0,
    scale: Array = 1.0,
    size: ShapeLike | None = None,
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Draws from a logistic distribution."""
    return _sample("_npi_logistic", {"loc": loc, "scale": scale}, size, ctx, out)


def gumbel(
    loc: Array = 0.0,
    scale: Array = 1.0,
    size: ShapeLike | None = None,
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Draws from a Gumbel distribution."""
    return _sample("_npi_gumbel", {"loc": loc, "scale": scale}, size, ctx, out)


def exponential(
    scale: Array = 1.0, size: ShapeLike | None = None, ctx: Context | None = None, out: Array = None
) -> Array:
    """Exponential draws with mean `scale`."""
    return _sample("_npi_exponential", {"scale": scale}, size, ctx, out)


def rayleigh(
    scale: Array = 1.0, size: ShapeLike | None = None, ctx: Context | None = None, out: Array = None
) -> Array:
    """Rayleigh draws with mode `scale`."""
    return _sample("_npi_rayleigh", {"scale": scale}, size, ctx, out)


def weibull(
    a: Array, size: ShapeLike | None = None, ctx: Context | None = None, out: Array = None
) -> Array:
    """Draws from a Weibull distribution of shape `a`."""
    return _sample("_npi_weibull", {"a": a}, size, ctx, out)


def pareto(
    a: Array, size: ShapeLike | None = None, ctx: Context | None = None, out: Array = None
) -> Array:
    """Draws from a Pareto distribution of the second kind, of shape `a`."""
    return _sample("_npi_pareto", {"a": a}, size, ctx, out)


def power(a: Array, size: ShapeLike | None = None) -> Array:
    """Draws between 0 and 1 with density `a * x ** (a - 1)`."""
    inputs, number = ([a], None) if is_array(a) else ([], a)
    return _run("_npi_powerd", inputs, a=number, size=integers(size) or None)


def gamma(
    shape: ShapeLike,
    scale: Array = 1.0,
    size: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Draws from a gamma distribution."""
    given = {"shape": shape, "scale": scale}
    return _sample("_npi_gamma", given, size, ctx, out, dtype=_float_name(dtype, out))


def beta(
    a: Array,
    b: Array,
    size: ShapeLike | None = None,
    dtype: DTypeLike = None,
    ctx: Context | None = None,
) -> Array:
    """Draws from a beta distribution."""
    # Each takes on the shape of the other too, so that no draw is shared between elements.
    ones = np.power(np.add(a, b), 0)
    first, second = (gamma(x, ones, size, "float64", ctx) for x in (a, b))
    return cast(np.divide(first, np.add(first, second)), dtype_name(dtype, "float32"))


def chisquare(
    df: Array, size: ShapeLike | None = None, dtype: DTypeLike = None, ctx: Context | None = None
) -> Array:
    """Draws from a chi-squared distribution with `df` degrees of freedom."""
    return gamma(np.divide(df, 2), 2, size, dtype, ctx)


def multinomial(n: int, pvals: Any, size: ShapeLike | None = None) -> Array:
    """How often each outcome occurs in `n` trials. The last takes the probability that is left."""
    inputs, chances = ([pvals], None) if is_array(pvals) else ([], tuple(pvals))
    return _run("_npi_multinomial", inputs, n=n, pvals=chances, size=integers(size))


def choice(
    a: Array,
    size: ShapeLike | None = None,
    replace: bool = True,
    p: Array = None,
    ctx: Context | None = None,
    out: Array = None,
) -> Array:
    """Rows of an array, or integers below a number, drawn evenly or with probabilities `p`."""
    weights = [] if p is None else [p]
    params = {"size": integers(size) or None, "replace": replace, "weighted": p is not None}
    if isinstance(a, INTEGER):
        return _run("_npi_choice", weights, a=a, ctx=context_name(ctx), out=out, **params)
    return np.take(a, call("_npi_choice", a, *weights, a=None, **params), 0, "clip", out)


def shuffle(x: Array) -> None:
    """Put the rows of `x` in a random order, in place."""
    call("_npi_shuffle", x, out=x)

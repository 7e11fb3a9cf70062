"""The functions that `nd.random` and `sym.random` share."""

from __future__ import annotations

import numbers
import operator
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .._core.annotations import DTypeLike, Integer, Number, ShapeLike
from .._core.context import Context
from .._ops.framework.call import NOT_GIVEN
from .functions import InputTypeError

#: The class of arrays or of symbols.
Value = TypeVar("Value")


class Samplers(Generic[Value]):
    """Each method picks the operator that suits its parameters: numbers, or arrays of them.

    With numbers, the result has shape `shape`. With arrays, it holds a block of that shape for
    each of their elements, and lives where they do.
    """

    def __init__(
        self,
        build: Callable[[str, str], Callable[..., Any]],
        kind: type[Value],
        default_shape: ShapeLike,
    ) -> None:
        """`build` makes operator functions over `kind`, the class of arrays or of symbols."""
        self._build, self._kind, self._default_shape = build, kind, default_shape

    def _run(self, name: str, /, *args: Any, **kwargs: Any) -> Value:
        return self._build(name, name)(*args, **kwargs)

    def _draw(
        self,
        name: str,
        params: tuple[Number | Value, ...],
        shape: ShapeLike,
        dtype: DTypeLike,
        ctx: Context | None,
        out: Value | None,
        kwargs: dict[str, Any],
    ) -> Value:
        kind = self._kind if isinstance(params[0], self._kind) else numbers.Real
        if not isinstance(params[0], kind) or (name == "randint" and kind is self._kind):
            raise ValueError(f"random.{name} cannot take a {type(params[0]).__name__} parameter")
        if not all(isinstance(param, kind) for param in params):
            found = " and ".join(type(param).__name__ for param in params)
            raise InputTypeError(f"random.{name} needs parameters of one kind, not {found}")
        if kind is self._kind:
            return self._run(f"_sample_{name}", *params, shape, dtype, out=out, **kwargs)
        if shape is NOT_GIVEN and out is None:
            shape = self._default_shape
        place = NOT_GIVEN if ctx is None else ctx
        return self._run(f"_random_{name}", *params, shape, place, dtype, out=out, **kwargs)

    def uniform(
        self,
        low: Number | Value = 0,
        high: Number | Value = 1,
        shape: ShapeLike = NOT_GIVEN,
        dtype: DTypeLike = NOT_GIVEN,
        ctx: Context | None = None,
        out: Value | None = None,
        **kwargs: Any,
    ) -> Value:
        """Random numbers, spread evenly over [low, high).

        Args:
            low: The lower bound: a number, or an array with one for each distribution.
            high: The upper bound, of the same kind.
            shape: The shape of the result. With arrays as parameters, their shape comes before it.
            dtype: A floating-point dtype. By default, float32.
            ctx: Where the result is made, if the parameters are numbers.
            out: An array to fill, whose shape is then the default.
            **kwargs: `name`, for a symbol.

        Example:
            >>> x = mx.nd.random.uniform(5, 6, shape=(2, 3))
            >>> x.shape, bool(x.min() >= 5)
            ((2, 3), True)
        """
        return self._draw("uniform", (low, high), shape, dtype, ctx, out, kwargs)

    def normal(
        self,
        loc: Number | Value = 0,
        scale: Number | Value = 1,
        shape: ShapeLike = NOT_GIVEN,
        dtype: DTypeLike = NOT_GIVEN,
        ctx: Context | None = None,
        out: Value | None = None,
        **kwargs: Any,
    ) -> Value:
        """Random numbers from a normal distribution.

        Args:
            loc: The mean: a number, or an array with one for each distribution.
            scale: The standard deviation, of the same kind.
            shape: The shape of the result. With arrays as parameters, their shape comes before it.
            dtype: A floating-point dtype. By default, float32.
            ctx: Where the result is made, if the parameters are numbers.
            out: An array to fill, whose shape is then the default.
            **kwargs: `name`, for a symbol.

        Example:
            >>> mx.nd.random.normal(mx.nd.array([0, 100]), mx.nd.ones(2), shape=5).shape
            (2, 5)
        """
        return self._draw("normal", (loc, scale), shape, dtype, ctx, out, kwargs)

    def poisson(
        self,
        lam: Number | Value = 1,
        shape: ShapeLike = NOT_GIVEN,
        dtype: DTypeLike = NOT_GIVEN,
        ctx: Context | None = None,
        out: Value | None = None,
        **kwargs: Any,
    ) -> Value:
        """Poisson counts with mean `lam`."""
        return self._draw("poisson", (lam,), shape, dtype, ctx, out, kwargs)

    def exponential(
        self,
        scale: Number | Value = 1,
        shape: ShapeLike = NOT_GIVEN,
        dtype: DTypeLike = NOT_GIVEN,
        ctx: Context | None = None,
        out: Value | None = None,
        **kwargs: Any,
    ) -> Value:
        """Exponential numbers with mean `scale`."""
        rate = operator.truediv(1.0, scale)
        return self._draw("exponential", (rate,), shape, dtype, ctx, out, kwargs)

    def gamma(
        self,
        alpha: Number | Value = 1,
        beta: Number | Value = 1,
        shape: ShapeLike = NOT_GIVEN,
        dtype: DTypeLike = NOT_GIVEN,
        ctx: Context | None = None,
        out: Value | None = None,
        **kwargs: Any,
    ) -> Value:
        """Gamma numbers with shape parameter `alpha` and scale `beta`."""
        return self._draw("gamma", (alpha, beta), shape, dtype, ctx, out, kwargs)

    def negative_binomial(
        self,
        k: Number | Value = 1,
        p: Number | Value = 1,
        shape: ShapeLike = NOT_GIVEN,
        dtype: DTypeLike = NOT_GIVEN,
        ctx: Context | None = None,
        out: Value | None = None,
        **kwargs: Any,
    ) -> Value:
        """Counts of failures before the `k`th success, which has probability `p`."""
        return self._draw("negative_binomial", (k, p), shape, dtype, ctx, out, kwargs)

    def generalized_negative_binomial(
        self,
        mu: Number | Value = 1,
        alpha: Number | Value = 1,
        shape: ShapeLike = NOT_GIVEN,
        dtype: DTypeLike = NOT_GIVEN,
        ctx: Context | None = None,
        out: Value | None = None,
        **kwargs: Any,
    ) -> Value:
        """Counts with mean `mu` and variance `mu + alpha * mu ** 2`."""
        return self._draw(
            "generalized_negative_binomial", (mu, alpha), shape, dtype, ctx, out, kwargs
        )

    def randint(
        self,
        low: Integer,
        high: Integer,
        shape: ShapeLike = NOT_GIVEN,
        dtype: DTypeLike = NOT_GIVEN,
        ctx: Context | None = None,
        out: Value | None = None,
        **kwargs: Any,
    ) -> Value:
        """Uniform integers in [low, high), as int32 unless `dtype` is int64."""
        return self._draw("randint", (low, high), shape, dtype, ctx, out, kwargs)

    def randn(self, *shape: Integer, **kwargs: Any) -> Value:
        """`normal`, with the sizes as separate arguments."""
        return self.normal(shape=shape or NOT_GIVEN, **kwargs)

    def shuffle(self, data: Value, **kwargs: Any) -> Value:
        """`data` in a random order along its first axis."""
        return self._run("_shuffle", data, **kwargs)

"""The functions that `nd.random` and `sym.random` share."""

from __future__ import annotations

import numbers
from collections.abc import Callable
from typing import Any

from .._core.context import Context
from .._ops.framework.call import NOT_GIVEN
from .functions import InputTypeError


class Samplers:
    """Each method picks the operator that suits its parameters: numbers, or arrays of them.

    With numbers, the result has shape `shape`. With arrays, it holds a block of that shape for
    each of their elements, and lives where they do.
    """

    def __init__(
        self, build: Callable[[str, str], Callable[..., Any]], kind: type, default_shape: Any
    ) -> None:
        """`build` makes operator functions over `kind`, the class of arrays or of symbols."""
        self._build, self._kind, self._default_shape = build, kind, default_shape

    def _run(self, operator: str, /, *args: Any, **kwargs: Any) -> Any:
        return self._build(operator, operator)(*args, **kwargs)

    def _draw(
        self,
        name: str,
        params: tuple[Any, ...],
        shape: Any,
        dtype: Any,
        ctx: Context | None,
        out: Any,
        kwargs: dict[str, Any],
    ) -> Any:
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
        low: Any = 0,
        high: Any = 1,
        shape: Any = NOT_GIVEN,
        dtype: Any = NOT_GIVEN,
        ctx: Context | None = None,
        out: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Uniform numbers in [low, high)."""
        return self._draw("uniform", (low, high), shape, dtype, ctx, out, kwargs)

    def normal(
        self,
        loc: Any = 0,
        scale: Any = 1,
        shape: Any = NOT_GIVEN,
        dtype: Any = NOT_GIVEN,
        ctx: Context | None = None,
        out: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Normal numbers with mean `loc` and standard deviation `scale`."""
        return self._draw("normal", (loc, scale), shape, dtype, ctx, out, kwargs)

    def poisson(
        self,
        lam: Any = 1,
        shape: Any = NOT_GIVEN,
        dtype: Any = NOT_GIVEN,
        ctx: Context | None = None,
        out: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Poisson counts with mean `lam`."""
        return self._draw("poisson", (lam,), shape, dtype, ctx, out, kwargs)

    def exponential(
        self,
        scale: Any = 1,
        shape: Any = NOT_GIVEN,
        dtype: Any = NOT_GIVEN,
        ctx: Context | None = None,
        out: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Exponential numbers with mean `scale`."""
        return self._draw("exponential", (1.0 / scale,), shape, dtype, ctx, out, kwargs)

    def gamma(
        self,
        alpha: Any = 1,
        beta: Any = 1,
        shape: Any = NOT_GIVEN,
        dtype: Any = NOT_GIVEN,
        ctx: Context | None = None,
        out: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Gamma numbers with shape parameter `alpha` and scale `beta`."""
        return self._draw("gamma", (alpha, beta), shape, dtype, ctx, out, kwargs)

    def negative_binomial(
        self,
        k: Any = 1,
        p: Any = 1,
        shape: Any = NOT_GIVEN,
        dtype: Any = NOT_GIVEN,
        ctx: Context | None = None,
        out: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Counts of failures before the `k`th success, which has probability `p`."""
        return self._draw("negative_binomial", (k, p), shape, dtype, ctx, out, kwargs)

    def generalized_negative_binomial(
        self,
        mu: Any = 1,
        alpha: Any = 1,
        shape: Any = NOT_GIVEN,
        dtype: Any = NOT_GIVEN,
        ctx: Context | None = None,
        out: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Counts with mean `mu` and variance `mu + alpha * mu ** 2`."""
        return self._draw(
            "generalized_negative_binomial", (mu, alpha), shape, dtype, ctx, out, kwargs
        )

    def randint(
        self,
        low: int,
        high: int,
        shape: Any = NOT_GIVEN,
        dtype: Any = NOT_GIVEN,
        ctx: Context | None = None,
        out: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Uniform integers in [low, high), as int32 unless `dtype` is int64."""
        return self._draw("randint", (low, high), shape, dtype, ctx, out, kwargs)

    def randn(self, *shape: int, **kwargs: Any) -> Any:
        """`normal`, with the sizes as separate arguments."""
        return self.normal(shape=shape or NOT_GIVEN, **kwargs)

    def shuffle(self, data: Any, **kwargs: Any) -> Any:
        """`data` in a random order along its first axis."""
        return self._run("_shuffle", data, **kwargs)


#: `multinomial` has one signature for arrays and another for symbols, so each module writes it.
SAMPLER_NAMES = (*(name for name in vars(Samplers) if name[0] != "_"), "multinomial")

"""The hand-written functions that `nd.contrib` and `sym.contrib` have in common."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, TypeVar

#: The class of arrays or of symbols.
Value = TypeVar("Value")


def zipfian(uniform: Callable[..., Any], true_classes: Any, count: int, classes: int) -> Any:
    """`rand_zipfian`, for arrays or for symbols according to `uniform`."""
    span = math.log(classes + 1)
    sampled = (uniform(0, span, shape=(count,), dtype="float64").exp() - 1).astype(
        "int64"
    ) % classes

    def expected(which: Any) -> Any:
        which = which.astype("float64")
        return ((which + 2.0) / (which + 1.0)).log() / span * count

    return sampled, expected(true_classes), expected(sampled)


def adamw_functions(
    function: Callable[[str, str], Callable[..., Any]], scale: Callable[[Any, Any], Any]
) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """`adamw_update` and `mp_adamw_update`. `scale(rescale_grad, weight)` makes that an input."""

    def adamw_update(
        weight: Value,
        grad: Value,
        mean: Value,
        var: Value,
        rescale_grad: Value | float,
        lr: float,
        eta: float,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        wd: float = 0,
        clip_gradient: float = -1,
        out: Value | None = None,
        name: str | None = None,
        **kwargs: Any,
    ) -> Value:
        """One step of Adam with decoupled weight decay. `rescale_grad` may be a number."""
        inputs = weight, grad, mean, var, scale(rescale_grad, weight)
        settings = lr, beta1, beta2, epsilon, wd, eta, clip_gradient
        return step("_adamw_update", inputs, settings, out=out, name=name, **kwargs)

    def mp_adamw_update(
        weight: Value,
        grad: Value,
        mean: Value,
        var: Value,
        weight32: Value,
        rescale_grad: Value | float,
        lr: float,
        eta: float,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        wd: float = 0,
        clip_gradient: float = -1,
        out: Value | None = None,
        name: str | None = None,
        **kwargs: Any,
    ) -> Value:
        """`adamw_update` of a float32 master copy, `weight32`."""
        inputs = weight, grad, mean, var, weight32, scale(rescale_grad, weight)
        settings = lr, beta1, beta2, epsilon, wd, eta, clip_gradient
        return step("_mp_adamw_update", inputs, settings, out=out, name=name, **kwargs)

    def step(op: str, inputs: Any, settings: Any, **kwargs: Any) -> Any:
        return function(op, op)(*inputs, *settings, **kwargs)

    return adamw_update, mp_adamw_update

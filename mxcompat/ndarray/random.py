"""Random sampling, on arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._array.functions import array_function
from .._array.ndarray import NDArray
from .._array.samplers import Samplers
from .._core.annotations import DTypeLike, ShapeLike
from .._ops.framework.call import NOT_GIVEN
from .._ops.framework.namespaces import expose

if TYPE_CHECKING:
    from ._stubs.random import *  # noqa: F403

__all__ = [
    "exponential", "gamma", "generalized_negative_binomial", "multinomial", "negative_binomial",
    "normal", "poisson", "randint", "randn", "shuffle", "uniform",
]  # fmt: skip

_samplers = Samplers(array_function, NDArray, default_shape=1)
exponential = _samplers.exponential
gamma = _samplers.gamma
generalized_negative_binomial = _samplers.generalized_negative_binomial
negative_binomial = _samplers.negative_binomial
normal = _samplers.normal
poisson = _samplers.poisson
randint = _samplers.randint
randn = _samplers.randn
shuffle = _samplers.shuffle
uniform = _samplers.uniform


def multinomial(
    data: NDArray,
    shape: ShapeLike = NOT_GIVEN,
    get_prob: bool = False,
    out: NDArray | list[NDArray] | None = None,
    dtype: DTypeLike = "int32",
    **kwargs: Any,
) -> NDArray | Any:
    """Categories drawn by the probabilities on the last axis; with `get_prob`, their logs too."""
    draw = array_function("_sample_multinomial", "_sample_multinomial")
    return draw(data, shape, get_prob, dtype, out=out, **kwargs)


expose(globals(), "random", array_function)

"""Random sampling, on symbols."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._array.samplers import Samplers
from .._core.annotations import DTypeLike, ShapeLike
from .._ops.framework.call import NOT_GIVEN
from .._ops.framework.namespaces import expose
from .core import Symbol
from .functions import call, symbol_function

if TYPE_CHECKING:
    from ._stubs.random import *  # noqa: F403

__all__ = [
    "exponential", "gamma", "generalized_negative_binomial", "multinomial", "negative_binomial",
    "normal", "poisson", "randint", "randn", "shuffle", "uniform",
]  # fmt: skip

_samplers = Samplers(symbol_function, Symbol, default_shape=NOT_GIVEN)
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
    data: Symbol,
    shape: ShapeLike = NOT_GIVEN,
    get_prob: bool = True,
    dtype: DTypeLike = "int32",
    **kwargs: Any,
) -> Symbol:
    """As `nd.random.multinomial`, except that `get_prob` is on by default."""
    return call("_sample_multinomial", data, shape, get_prob, dtype, **kwargs)


expose(globals(), "random", symbol_function)

"""Random sampling, on symbols."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._array.samplers import SAMPLER_NAMES, Samplers
from .._ops.framework.call import NOT_GIVEN
from .._ops.framework.namespaces import expose
from .functions import SymbolBase, call, symbol_function

if TYPE_CHECKING:
    from ._stubs.random import *  # noqa: F403

__all__ = list(SAMPLER_NAMES)

_samplers = Samplers(symbol_function, SymbolBase, default_shape=NOT_GIVEN)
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
    data: Any, shape: Any = NOT_GIVEN, get_prob: bool = True, dtype: Any = "int32", **kwargs: Any
) -> Any:
    """As `nd.random.multinomial`, except that `get_prob` is on by default."""
    return call("_sample_multinomial", data, shape, get_prob, dtype, **kwargs)


expose(globals(), "random", symbol_function)

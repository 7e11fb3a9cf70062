"""Random sampling, on arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._array.base import NDArrayBase
from .._array.functions import array_function
from .._array.samplers import SAMPLER_NAMES, Samplers
from .._ops.framework.call import NOT_GIVEN
from .._ops.framework.namespaces import expose

if TYPE_CHECKING:
    from ._stubs.random import *  # noqa: F403

__all__ = list(SAMPLER_NAMES)

_samplers = Samplers(array_function, NDArrayBase, default_shape=1)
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
    data: Any,
    shape: Any = NOT_GIVEN,
    get_prob: bool = False,
    out: Any = None,
    dtype: Any = "int32",
    **kwargs: Any,
) -> Any:
    """Categories drawn by the probabilities on the last axis; with `get_prob`, their logs too."""
    draw = array_function("_sample_multinomial", "_sample_multinomial")
    return draw(data, shape, get_prob, dtype, out=out, **kwargs)


expose(globals(), "random", array_function)

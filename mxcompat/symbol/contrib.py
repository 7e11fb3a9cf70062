"""Contributed operators and control flow, on symbols."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._array import contributed
from .._ops.framework.namespaces import expose
from . import random
from ._control_flow import cond, foreach, while_loop
from .core import Symbol
from .functions import symbol_function
from .symbol import full

if TYPE_CHECKING:
    from ._stubs.contrib import *  # noqa: F403

__all__ = ["cond", "foreach", "rand_zipfian", "while_loop"]


def rand_zipfian(
    true_classes: Symbol, num_sampled: int, range_max: int
) -> tuple[Symbol, Symbol, Symbol]:
    """The symbols for `nd.contrib.rand_zipfian`."""
    return contributed.zipfian(random.uniform, true_classes, num_sampled, range_max)


def _scale(rescale_grad: Symbol | float, weight: Symbol) -> Symbol:
    return rescale_grad if isinstance(rescale_grad, Symbol) else full((1,), rescale_grad)


adamw_update, mp_adamw_update = contributed.adamw_functions(symbol_function, _scale)

expose(globals(), "contrib", symbol_function)

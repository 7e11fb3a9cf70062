"""Running an operator for `mx.np`: on arrays it computes, and on symbols it adds a node."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as onp

from ..._core import dtypes
from ..._core.context import Context
from ..._core.places import place_of
from ..._core.state import state
from ..._ops.framework import namespaces
from ..._ops.framework.call import prepare
from ..._ops.framework.registry import Operator, find
from ..base import NDArrayBase, wrap
from ..functions import compute as compute


class Symbolic:
    """What symbols derive from, so that `mx.np` can pass them its operators."""

    __slots__ = ()

    @staticmethod
    def _add_numpy_node(
        op: Operator, hint: str, inputs: Sequence[Any], params: dict[str, Any], name: str | None
    ) -> Any:
        raise NotImplementedError


def is_array(x: Any) -> bool:
    """Whether `x` is an array or a symbol. `call` refuses the classic ones."""
    return isinstance(x, (NDArrayBase, Symbolic))


def is_symbol(x: Any) -> bool:
    """Whether `x` is a symbol, which has no shape or values to look at."""
    return isinstance(x, Symbolic)


def call(name: str, /, *inputs: Any, out: Any = None, **params: Any) -> Any:
    """Run the operator `name` on `ndarray`s, or add its node if the inputs are `_Symbol`s.

    Several outputs come as a list. The count of variadic inputs is filled in.
    """
    op, node_name = find(name), params.pop("name", None)
    maker = inputs[0] if inputs else state.np_symbols
    if isinstance(maker, Symbolic):
        hint = namespaces.home(name)[1].lower()
        return maker._add_numpy_node(op, hint, inputs, params, node_name)
    if op.count_key:
        params.setdefault(op.count_key, len(inputs))
    return compute(prepare(op, params), inputs, out)


def create(name: str, /, out: Any = None, **params: Any) -> Any:
    """`call` for an operator with no inputs: an array, or under `mx.sym.np` a symbol."""
    return call(name, out=out, **params)


def from_values(values: Any, dtype: Any, ctx: Context | None) -> Any:
    """A new `ndarray` with a copy of Python or NumPy `values`."""
    place = place_of(ctx)
    tensor = dtypes.from_numpy(values, dtypes.to_torch(dtype))
    return wrap(place.adopt(tensor), place).as_np_ndarray()


def asarray(x: Any, like: Any = None, dtype: Any = None) -> Any:
    """`x` if it is an array or a symbol; else an `ndarray` of it, on the context of `like`.

    Without `dtype`, NumPy's values keep theirs and Python's become float32.
    """
    if is_array(x):
        return x
    if is_symbol(like) or state.np_symbols is not None:
        raise TypeError(f"a graph cannot hold a {type(x).__name__}; pass it in as an array")
    if dtype is None:
        dtype = x.dtype if isinstance(x, (onp.ndarray, onp.generic)) else onp.float32
    return from_values(x, dtype, None if like is None else like.ctx)

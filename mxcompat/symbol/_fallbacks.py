"""The functions of `mx.np` that MXNet wrote as custom operators, for the graphs that it saved.

Each is defined here as a small graph, so it runs on any device, and converts.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import Any

from .._core.errors import MXNetError
from .._graph.nested import GraphDefinition
from .._ops.framework.params import OpenShape, kind_of
from ..name import NameManager
from . import numpy, op, symbol

# Its functions are made on first use, where type checkers do not see them.
np: Any = numpy
_sizes = kind_of(OpenShape).parse


def _input(name: str) -> Any:
    return symbol.var(name).as_np_ndarray()


def _empty_like(dtype: str, order: str, subok: str, shape: str) -> Any:
    element = None if dtype == "None" else dtype.removesuffix("_")
    options = order, kind_of(bool).parse(subok), _sizes(shape)
    return np.empty_like(_input("prototype"), element, *options)


def _resize(new_shape: str) -> Any:
    return np.resize(_input("a"), _sizes(new_shape))


def _unravel_index(shape: str) -> Any:
    rest, rows = symbol.var("indices"), []
    for size in reversed(_sizes(shape)):
        rows.append(rest % size)
        rest = (rest - rows[-1]) / size
    return op.stack(*reversed(rows))


def _multivariate_normal(size: str = "None") -> Any:
    return np.random.multivariate_normal(_input("mean"), _input("cov"), _sizes(size))


#: By op_type, what makes the graph from the node's attributes.
FALLBACKS: dict[str, Callable[..., Any]] = {
    "empty_like_fallback": _empty_like,
    "resize_fallback": _resize,
    "unravel_index_fallback": _unravel_index,
    "mvn_fallback": _multivariate_normal,
}


def _define(op_type: str, options: Mapping[str, str]) -> GraphDefinition:
    try:
        with NameManager():
            return GraphDefinition(op_type, FALLBACKS[op_type](**options)._graph, ["output"])
    except (TypeError, ValueError, LookupError, NotImplementedError) as error:
        raise MXNetError(f"{op_type} cannot take the attributes {options}: {error}") from error


DEFINITIONS = {op_type: functools.partial(_define, op_type) for op_type in FALLBACKS}

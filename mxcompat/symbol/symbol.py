"""Symbol, and the functions on symbols that are not plain operators."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Number
from typing import Any

import numpy as np

from .._array.records import STORAGE_TYPES
from .._core import dtypes, files
from .._graph import json_reader
from .._graph.nodes import Node
from .._ops.framework.call import is_annotation
from .._ops.framework.params import format_value
from ..attribute import AttrScope
from .core import Symbol, combine
from .functions import call, symbol_of

__all__ = [
    "Group", "Symbol", "Variable", "arange", "eye", "full", "histogram", "hypot", "linspace",
    "load", "load_json", "maximum", "minimum", "ones", "pow", "power", "split_v2", "var", "zeros",
]  # fmt: skip


def var(
    name: str,
    attr: dict[str, str] | None = None,
    shape: Any = None,
    lr_mult: float | None = None,
    wd_mult: float | None = None,
    dtype: Any = None,
    init: Any = None,
    stype: str | None = None,
    **kwargs: Any,
) -> Symbol:
    """A named input of a graph. Further keywords are attributes, and must look like `__key__`."""
    if not isinstance(name, str):
        raise TypeError(f"a variable's name must be a string, not {name!r}")
    for key in kwargs:
        if not is_annotation(key):
            raise ValueError(f"an attribute of your own must be spelled __{key}__, not {key}")
    hints = {
        "__shape__": shape,
        "__lr_mult__": lr_mult,
        "__wd_mult__": wd_mult,
        "__dtype__": None if dtype is None else dtypes.FLAG[dtypes.to_torch(dtype)],
        "__init__": init if init is None or isinstance(init, str) else init.dumps(),
        "__storage_type__": None if stype is None else STORAGE_TYPES.index(stype),
    }
    hints = {key: value for key, value in hints.items() if value is not None} | kwargs
    symbol = symbol_of(Node(None, name).outputs)
    symbol._set_attr(**AttrScope._current.value.get(attr))
    symbol._set_attr(**{key: format_value(value) for key, value in hints.items()})
    return symbol


Variable = var


def Group(symbols: Sequence[Symbol], create_fn: type = Symbol) -> Symbol:
    """One symbol, of class `create_fn`, with the outputs of all of `symbols`."""
    members = list(symbols)
    if not members or not all(isinstance(symbol, Symbol) for symbol in members):
        raise TypeError("Group takes a list of at least one Symbol")
    group = symbol_of(entry for symbol in members for entry in symbol._outputs)
    group.__class__ = create_fn
    return group


def load(fname: files.FileName) -> Symbol:
    """The graph in a JSON file written by any version of MXNet."""
    return symbol_of(json_reader.load(fname).outputs)


def load_json(json_str: str) -> Symbol:
    """`load`, from the text of a file."""
    if not isinstance(json_str, str):
        raise TypeError(f"json_str must be a string, not {type(json_str).__name__}")
    return symbol_of(json_reader.from_json(json_str).outputs)


def _either(name: str, mirrored: str, numbers: Any, lhs: Any, rhs: Any) -> Any:
    if isinstance(lhs, Number) and isinstance(rhs, Number):
        return numbers(lhs, rhs)
    return combine(f"_{name}", f"_{name}Scalar", f"_{mirrored}Scalar", lhs, rhs)


def power(base: Any, exp: Any) -> Any:
    """`base ** exp`, for symbols of one shape or numbers."""
    return _either("Power", "RPower", lambda a, b: a**b, base, exp)


pow = power


def maximum(left: Any, right: Any) -> Any:
    """The larger of each pair, for symbols of one shape or numbers."""
    return _either("Maximum", "Maximum", max, left, right)


def minimum(left: Any, right: Any) -> Any:
    """The smaller of each pair, for symbols of one shape or numbers."""
    return _either("Minimum", "Minimum", min, left, right)


def hypot(left: Any, right: Any) -> Any:
    """The square root of the sum of the squares, for symbols of one shape or numbers."""
    return _either("Hypot", "Hypot", np.hypot, left, right)


def _made(op: str, dtype: Any, **params: Any) -> Symbol:
    return call(op, dtype="float32" if dtype is None else dtype, **params)


def zeros(shape: Any, dtype: Any = None, **kwargs: Any) -> Symbol:
    """Zeros. A size of 0 in `shape` is inferred from how they are used."""
    return _made("_zeros", dtype, shape=shape, **kwargs)


def ones(shape: Any, dtype: Any = None, **kwargs: Any) -> Symbol:
    """Ones. A size of 0 in `shape` is inferred from how they are used."""
    return _made("_ones", dtype, shape=shape, **kwargs)


def full(shape: Any, val: float, dtype: Any = None, **kwargs: Any) -> Symbol:
    """An array in which every element is `val`."""
    return _made("_full", dtype, shape=shape, value=float(val), **kwargs)


def eye(N: int, M: int = 0, k: int = 0, dtype: Any = None, **kwargs: Any) -> Symbol:
    """An N by M matrix (square if M is 0) with ones on diagonal `k`."""
    return _made("_eye", dtype, N=N, M=M, k=k, **kwargs)


def arange(
    start: float,
    stop: float | None = None,
    step: float = 1.0,
    repeat: int = 1,
    infer_range: bool = False,
    name: str | None = None,
    dtype: Any = None,
) -> Symbol:
    """As `nd.arange`. With `infer_range` and no `stop`, the length is inferred from its use."""
    span = {"start": start, "stop": stop, "step": step}
    return _made("_arange", dtype, repeat=repeat, infer_range=infer_range, name=name, **span)


def linspace(
    start: float,
    stop: float,
    num: int,
    endpoint: bool = True,
    name: str | None = None,
    dtype: Any = None,
) -> Symbol:
    """`num` evenly spaced values from `start` to `stop`."""
    return _made("_linspace", dtype, start=start, stop=stop, num=num, endpoint=endpoint, name=name)


def histogram(a: Symbol, bins: Any = 10, range: Any = None, **kwargs: Any) -> Symbol:
    """The count in each bin, and the bins' edges. `bins` is a number of bins or their edges."""
    if isinstance(bins, Symbol):
        return call("_histogram", a, bins, **kwargs)
    if not isinstance(bins, (int, np.integer)) or range is None:
        raise ValueError("bins must be a Symbol of edges, or an int with a range")
    return call("_histogram", a, bin_cnt=bins, range=range, **kwargs)


def split_v2(
    ary: Symbol, indices_or_sections: Any, axis: int = 0, squeeze_axis: bool = False
) -> Symbol:
    """Split into that many equal parts, or before each of a tuple of positions."""
    return ary.split_v2(indices_or_sections, axis, squeeze_axis)

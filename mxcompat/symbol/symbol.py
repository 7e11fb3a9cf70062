"""Symbol, and the functions on symbols that are not plain operators."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterable
from typing import Any, Protocol

import numpy as np

from .._array.records import STORAGE_TYPES
from .._core import dtypes, files
from .._core.annotations import DTypeLike, Integer, Number, ShapeLike
from .._core.public_paths import rebuilder
from .._graph import json_reader
from .._graph.nodes import Node
from .._ops.framework.call import is_annotation
from .._ops.framework.params import format_value
from ..attribute import AttrScope
from .core import Operand, Symbol, combine
from .functions import call, symbol_of

__all__ = [
    "Group", "Symbol", "Variable", "arange", "eye", "full", "histogram", "hypot", "linspace",
    "load", "load_json", "maximum", "minimum", "ones", "pow", "power", "split_v2", "var", "zeros",
]  # fmt: skip

_rebuild = rebuilder(__name__)


class _Dumpable(Protocol):
    """An initializer, which a variable stores as text."""

    def dumps(self) -> str: ...


def var(
    name: str,
    attr: dict[str, str] | None = None,
    shape: ShapeLike | None = None,
    lr_mult: float | None = None,
    wd_mult: float | None = None,
    dtype: DTypeLike = None,
    init: _Dumpable | str | None = None,
    stype: str | None = None,
    **kwargs: Any,
) -> Symbol:
    """A named input of a graph: data, a label or a weight.

    Args:
        name: The name by which it is bound and saved.
        attr: Attributes of the node, as strings.
        shape: Its shape, with 0 for an unknown size. Inference starts from this.
        lr_mult: Scales its learning rate.
        wd_mult: Scales its weight decay.
        dtype: Its dtype.
        init: Its own initializer, which takes the place of the module's.
        stype: Its storage type: "default", "row_sparse" or "csr".
        **kwargs: Attributes of your own, spelled `__key__`.

    Example:
        >>> image = mx.sym.Variable("image", shape=(8, 3, 4, 4))
        >>> image.flatten().infer_shape()[1]
        [(8, 48)]
    """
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


def Group(symbols: Iterable[Symbol], create_fn: type = Symbol) -> Symbol:
    """One symbol with the outputs of several, as for a network with several losses.

    Args:
        symbols: The symbols, in the order that their outputs are to have.
        create_fn: The class of the result.

    Example:
        >>> x = mx.sym.var("x")
        >>> mx.sym.Group([x.sum(name="total"), x.max(name="peak")]).list_outputs()
        ['total_output', 'peak_output']
    """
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


def _binary(
    name: str, mirrored: str, on_numbers: Callable[..., Number], lhs: Operand, rhs: Operand
) -> Any:
    """A symbol, or a number if both operands are numbers."""
    if isinstance(lhs, numbers.Number) and isinstance(rhs, numbers.Number):
        return on_numbers(lhs, rhs)
    return combine(f"_{name}", f"_{name}Scalar", f"_{mirrored}Scalar", lhs, rhs)


def power(base: Operand, exp: Operand) -> Symbol:
    """`base ** exp`, for symbols of one shape or numbers."""
    return _binary("Power", "RPower", lambda a, b: a**b, base, exp)


pow = power


def maximum(left: Operand, right: Operand) -> Symbol:
    """The larger of each pair, for symbols of one shape or numbers."""
    return _binary("Maximum", "Maximum", max, left, right)


def minimum(left: Operand, right: Operand) -> Symbol:
    """The smaller of each pair, for symbols of one shape or numbers."""
    return _binary("Minimum", "Minimum", min, left, right)


def hypot(left: Operand, right: Operand) -> Symbol:
    """The square root of the sum of the squares, for symbols of one shape or numbers."""
    return _binary("Hypot", "Hypot", np.hypot, left, right)


def _create(op: str, dtype: DTypeLike, **params: Any) -> Symbol:
    return call(op, dtype="float32" if dtype is None else dtype, **params)


def zeros(shape: ShapeLike, dtype: DTypeLike = None, **kwargs: Any) -> Symbol:
    """Zeros. A size of 0 in `shape` is inferred from how they are used."""
    return _create("_zeros", dtype, shape=shape, **kwargs)


def ones(shape: ShapeLike, dtype: DTypeLike = None, **kwargs: Any) -> Symbol:
    """Ones. A size of 0 in `shape` is inferred from how they are used."""
    return _create("_ones", dtype, shape=shape, **kwargs)


def full(shape: ShapeLike, val: Number, dtype: DTypeLike = None, **kwargs: Any) -> Symbol:
    """An array in which every element is `val`."""
    return _create("_full", dtype, shape=shape, value=float(val), **kwargs)


def eye(
    N: Integer, M: Integer = 0, k: Integer = 0, dtype: DTypeLike = None, **kwargs: Any
) -> Symbol:
    """An N by M matrix (square if M is 0) with ones on diagonal `k`."""
    return _create("_eye", dtype, N=N, M=M, k=k, **kwargs)


def arange(
    start: Number,
    stop: Number | None = None,
    step: Number = 1.0,
    repeat: Integer = 1,
    infer_range: bool = False,
    name: str | None = None,
    dtype: DTypeLike = None,
) -> Symbol:
    """As `nd.arange`. With `infer_range` and no `stop`, the length is inferred from its use."""
    span = {"start": start, "stop": stop, "step": step}
    return _create("_arange", dtype, repeat=repeat, infer_range=infer_range, name=name, **span)


def linspace(
    start: Number,
    stop: Number,
    num: Integer,
    endpoint: bool = True,
    name: str | None = None,
    dtype: DTypeLike = None,
) -> Symbol:
    """`num` evenly spaced values from `start` to `stop`."""
    return _create(
        "_linspace", dtype, start=start, stop=stop, num=num, endpoint=endpoint, name=name
    )


def histogram(
    a: Symbol, bins: Integer | Symbol = 10, range: tuple[float, float] | None = None, **kwargs: Any
) -> Symbol:
    """The count in each bin, and the bins' edges. `bins` is a number of bins or their edges."""
    if isinstance(bins, Symbol):
        return call("_histogram", a, bins, **kwargs)
    if not isinstance(bins, (int, np.integer)) or range is None:
        raise ValueError("bins must be a Symbol of edges, or an int with a range")
    return call("_histogram", a, bin_cnt=bins, range=range, **kwargs)


def split_v2(
    ary: Symbol,
    indices_or_sections: Integer | tuple[Integer, ...],
    axis: int = 0,
    squeeze_axis: bool = False,
) -> Symbol:
    """Split into that many equal parts, or before each of a tuple of positions."""
    return ary.split_v2(indices_or_sections, axis, squeeze_axis)

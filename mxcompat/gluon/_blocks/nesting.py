"""Nested lists of arrays or symbols, as a flat list and a format.

A format is a list of formats, or a number: 0 for one value, -1 for None, and n for a symbol with
n outputs. Libraries save these, so they are MXNet's.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ...ndarray import NDArray
from ...symbol import Group, Symbol

ABSENT = -1


def leaves(value: Any) -> list[Any]:
    """Whatever is in `value`, through any depth of lists and tuples."""
    if isinstance(value, (list, tuple)):
        return [leaf for item in value for leaf in leaves(item)]
    return [value]


def flatten(args: Any, inout_str: str) -> tuple[list[Any], Any]:
    """The leaves of `args` and its format. `inout_str` says what they are, for errors."""
    flat: list[Any] = []

    def visit(value: Any) -> Any:
        if isinstance(value, (list, tuple)):
            return [visit(item) for item in value]
        flat.append(value)
        if isinstance(value, NDArray):
            return 0
        if isinstance(value, Symbol):
            return len(value._outputs) if len(value._outputs) > 1 else 0
        if value is None:
            return ABSENT
        raise ValueError(
            f"each {inout_str} of a hybridized block must be an NDArray, a Symbol, None or a "
            f"list of these, not {type(value).__name__}"
        )

    return flat, visit(args)


def grouped(symbols: Sequence[Symbol]) -> Symbol:
    """One symbol with all these outputs. Its class decides that of the arrays it gives."""
    group = Group(symbols)
    if len({x._numpy for x in symbols}) > 1:
        raise TypeError(
            "the outputs mix classic and mx.np symbols; give them one class with as_np_ndarray() "
            "or as_nd_ndarray()"
        )
    return group.as_np_ndarray() if symbols[0]._numpy else group


def _take(values: Iterator[Any], fmt: Any) -> Any:
    if not isinstance(fmt, int):
        return [_take(values, part) for part in fmt]
    if fmt > 0:
        return list(islice(values, fmt))
    value = next(values)
    if fmt < 0 and value is not None:
        raise ValueError(f"the format has None in the place of a {type(value).__name__}")
    return value


def regroup(args: Iterable[Any], fmt: Any) -> Any:
    """The inverse of `flatten`, with lists where there were tuples."""
    return _take(iter(args), fmt)


def same_arguments(first: Any, second: Any) -> bool:
    """Whether two formats of argument lists differ at most in trailing Nones."""
    shorter, longer = sorted((first, second), key=len)
    return bool(longer == shorter + [ABSENT] * (len(longer) - len(shorter)))

"""Pieces of shape and dtype rules."""

from __future__ import annotations

from ..framework.cells import Dim, Dims, ShapeCell, Size, known
from ..framework.rules import Params


def sized(cell: ShapeCell, *sizes: Size | None) -> Dims:
    """Require `cell` to have these sizes, where None is any, and give its dims."""
    cell.unify(Dim() if size is None else size for size in sizes)
    return cell.dims


def positive(p: Params, *names: str) -> None:
    """Require these parameters, or each of their items, to be above zero."""
    for name in names:
        value = getattr(p, name)
        if min(value if isinstance(value, tuple) else [value], default=1) <= 0:
            raise ValueError(f"{name} must be positive, not {value}")


def counted(p: Params, count: int, *names: str) -> None:
    """Require these parameters to hold `count` numbers each."""
    for name in names:
        if len(getattr(p, name)) != count:
            raise ValueError(f"{name} must hold {count} numbers, not {getattr(p, name)}")


def share(size: Size, parts: int, what: str) -> Size:
    """`size // parts`, which must leave nothing over."""
    if known(size) and size % parts:
        raise ValueError(f"{what} ({size}) must be a multiple of {parts}")
    return size // parts

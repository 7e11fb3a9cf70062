"""Union-find cells that hold what inference knows so far about one array.

A rule says what must be equal, with `unify`, and knowledge then flows both ways. Dimensions
are ints where known and `Dim` where not. Arithmetic on a `Dim` gives another unknown, so
a formula needs no cases.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import torch
from typing_extensions import Self

from ..._core import dtypes

#: An int, or a `Dim` while unknown.
Size = Any
Dims = tuple[Size, ...]


class NotInferred(Exception):
    """A rule needs something that is not known yet. It will be run again."""


class _Cell:
    __slots__ = ("_parent", "_value")

    def __init__(self, value: Any = None) -> None:
        self._parent: Self | None = None
        self._value = value

    def _root(self) -> Self:
        root = self._parent
        if root is None:
            return self
        while root._parent is not None:
            root = root._parent
        while self._parent is not None:
            self._parent, self = root, self._parent
        return root


class Dim(_Cell):
    """An unknown size. It is equal only to sizes that have been unified with it."""

    __slots__ = ()

    def _derived(self, other: Size) -> Dim:
        return Dim()

    __add__ = __radd__ = __sub__ = __rsub__ = __floordiv__ = __rfloordiv__ = _derived
    __mod__ = __rmod__ = _derived

    def __mul__(self, other: Size) -> Dim:
        return self if other == 1 else Dim()

    __rmul__ = __mul__

    def __neg__(self) -> Dim:
        return Dim()

    def _needed(self, *other: Size) -> Any:
        raise NotInferred

    __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __index__ = __float__ = _needed
    __truediv__ = __rtruediv__ = _needed

    def __repr__(self) -> str:
        return "?"


def known(*sizes: Size) -> bool:
    """Whether every one of `sizes` is a number."""
    return Dim not in map(type, sizes)


def unknown(rank: int) -> Dims:
    """`rank` sizes that nothing is known about."""
    return tuple(Dim() for _ in range(rank))


def _current(size: Size) -> Size:
    if not isinstance(size, Dim):
        return size
    root = size._root()
    return root if root._value is None else root._value


def unify(first: Size, second: Size) -> bool:
    """Make two sizes one. False if they are different numbers."""
    first, second = _current(first), _current(second)
    if not isinstance(first, Dim):
        first, second = second, first
    if not isinstance(first, Dim):
        return bool(first == second)
    if not isinstance(second, Dim):
        first._value = int(second)
    elif first is not second:
        second._parent = first
    return True


class ShapeCell(_Cell):
    """The shape of one input or output."""

    __slots__ = ("_complete",)

    def __init__(self, value: Dims | None = None) -> None:
        self._parent, self._value = None, value
        #: At a root: whether `_value` is known to hold numbers alone.
        self._complete = False

    @property
    def ranked(self) -> bool:
        """Whether the number of axes is known."""
        return self._root()._value is not None

    @property
    def dims(self) -> Dims:
        """The sizes. While the rank is unknown, reading them puts the rule off."""
        root = self._root() if self._parent else self
        sizes = root._value
        if sizes is None:
            raise NotInferred
        if not root._complete:
            sizes = root._value = tuple(map(_current, sizes))
            root._complete = Dim not in map(type, sizes)
        return sizes

    @property
    def complete(self) -> bool:
        """Whether every size is known."""
        root = self._root() if self._parent else self
        return root._complete or (root._value is not None and known(*root.dims))

    def unify(self, other: ShapeCell | Iterable[Size]) -> None:
        """Require this shape to be `other`."""
        root = self._root()
        if isinstance(other, ShapeCell):
            other = other._root()
            if other is not root:
                if other._value is not None:
                    root.unify(other._value)
                other._parent = root
            return
        sizes = tuple(other)
        if sizes == root._value:
            return
        complete = Dim not in map(type, sizes)
        if min(sizes if complete else filter(known, sizes), default=0) < 0:
            raise ValueError(f"the shape would be {sizes}")
        if root._value is None:
            root._value, root._complete = sizes, complete
        elif len(sizes) != len(root._value) or not all(map(unify, root._value, sizes)):
            raise Mismatch(self, "shape", self.dims, tuple(map(_current, sizes)))

    def __repr__(self) -> str:
        return str(self.dims) if self.ranked else "unknown"


class TypeCell(_Cell):
    """The dtype of one input or output."""

    __slots__ = ()

    @property
    def complete(self) -> bool:
        """Whether the dtype is known."""
        return self._root()._value is not None

    @property
    def dtype(self) -> torch.dtype:
        """The dtype. While it is unknown, reading it puts the rule off."""
        if not self.complete:
            raise NotInferred
        return self._root()._value

    def unify(self, other: TypeCell | torch.dtype) -> None:
        """Require this dtype to be `other`."""
        root = self._root()
        if isinstance(other, TypeCell):
            other = other._root()
            if other is not root:
                if other._value is not None:
                    root.unify(other._value)
                other._parent = root
        elif root._value is None:
            root._value = other
        elif root._value != other:
            raise Mismatch(self, "dtype", repr(self), dtypes.name_of(other))

    def __repr__(self) -> str:
        return dtypes.name_of(self.dtype) if self.complete else "unknown"


class Mismatch(ValueError):
    """A cell already holds something else. The caller knows which argument the cell is."""

    def __init__(self, cell: _Cell, what: str, found: object, wanted: object) -> None:
        # Bindings recognize a conflict of shapes by MXNet's phrase.
        phrase = " (Shape inconsistent)" if what == "shape" else ""
        super().__init__(f"has {what} {found}, but needs {wanted}{phrase}")
        self.cell = cell

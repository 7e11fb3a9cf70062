"""Shape."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from typing import Any


class Shape(list[int]):
    """The size of each axis. It is a list, equals a tuple of the same sizes, and prints as in C++.

    Args:
        *sizes: The sizes, one by one or as one iterable.

    >>> shape = Shape(2, 3)
    >>> shape, shape.ndim(), shape.Size(), shape == (2, 3)
    ((2,3), 2, 6, True)
    """

    def __init__(self, *sizes: Any) -> None:
        alone = len(sizes) == 1 and isinstance(sizes[0], Iterable)
        self.CopyFrom(sizes[0] if alone else sizes)

    def CopyFrom(self, sizes: Iterable[int]) -> None:
        """Replace all the sizes, and so perhaps the number of axes.

        Args:
            sizes: The new sizes, which C++ takes as a pair of iterators.
        """
        self[:] = map(operator.index, sizes)

    def ndim(self) -> int:
        """The number of axes."""
        return len(self)

    def Size(self) -> int:
        """The number of elements: the product of the sizes, and so 1 if there are none."""
        return math.prod(self)

    def data(self) -> tuple[int, ...]:
        """The sizes as a tuple, where C++ gives a pointer to them."""
        return tuple(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (list, tuple)) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return str(self.data()).replace(" ", "")

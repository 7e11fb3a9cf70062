"""Shape."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from typing import Any


class Shape(list[int]):
    """The size of each axis: `Shape(2, 3)` or `Shape([2, 3])`. It equals a tuple of those sizes."""

    def __init__(self, *sizes: Any) -> None:
        alone = len(sizes) == 1 and isinstance(sizes[0], Iterable)
        self.CopyFrom(sizes[0] if alone else sizes)

    def CopyFrom(self, sizes: Iterable[int]) -> None:
        """Take on other sizes."""
        self[:] = map(operator.index, sizes)

    def ndim(self) -> int:
        """The number of axes."""
        return len(self)

    def Size(self) -> int:
        """The number of elements."""
        return math.prod(self)

    def data(self) -> tuple[int, ...]:
        """The sizes."""
        return tuple(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (list, tuple)) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return str(self.data()).replace(" ", "")

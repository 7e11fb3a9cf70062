"""A sampler that strides through a dataset."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from ..._support import UsageError
from ...data.sampler import Sampler

__all__ = ["IntervalSampler"]


class IntervalSampler(Sampler):
    """Every `interval`-th position from 0, and with `rollover` then from 1, from 2 and so on."""

    def __init__(self, length: int, interval: int, rollover: bool = True) -> None:
        if not 0 < interval <= length:
            raise UsageError(f"interval must be from 1 to the length, {length}, not {interval}")
        self._length, self._interval, self._rollover = length, interval, rollover

    @functools.cached_property
    def _runs(self) -> list[range]:
        starts = range(self._interval if self._rollover else 1)
        return [range(start, self._length, self._interval) for start in starts]

    def __iter__(self) -> Iterator[int]:
        return (position for run in self._runs for position in run)

    def __len__(self) -> int:
        return sum(map(len, self._runs))

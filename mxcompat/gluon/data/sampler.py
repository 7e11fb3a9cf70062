"""Samplers: the order in which a dataset is read."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .._support import UsageError, one_of

__all__ = ["BatchSampler", "FilterSampler", "RandomSampler", "Sampler", "SequentialSampler"]


class Sampler:
    """The base of samplers, which give positions in a dataset and know how many they give."""

    def __iter__(self) -> Iterator[Any]:
        raise NotImplementedError(f"{type(self).__name__} must define __iter__")

    def __len__(self) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define __len__")


class SequentialSampler(Sampler):
    """`length` positions in order, from `start`."""

    _start = 0  # For pickles from before MXNet 1.6.

    def __init__(self, length: int, start: int = 0) -> None:
        self._length, self._start = length, start

    def __iter__(self) -> Iterator[int]:
        return itertools.islice(itertools.count(self._start), self._length)

    def __len__(self) -> int:
        return self._length


class RandomSampler(Sampler):
    """The positions below `length`, shuffled by NumPy's global generator on each pass."""

    def __init__(self, length: int) -> None:
        self._length = length

    def __iter__(self) -> Iterator[int]:
        return iter(np.random.permutation(self._length))

    def __len__(self) -> int:
        return self._length


class FilterSampler(Sampler):
    """The positions of the samples of `dataset` that `fn` accepts."""

    def __init__(self, fn: Callable[[Any], Any], dataset: Any) -> None:
        self._indices = list(itertools.compress(itertools.count(), map(fn, dataset)))

    def __iter__(self) -> Iterator[int]:
        return iter(self._indices)

    def __len__(self) -> int:
        return len(self._indices)


class BatchSampler(Sampler):
    """Lists of `batch_size` positions from `sampler`.

    A short last one is given ("keep"), dropped ("discard") or begins the next pass ("rollover").
    """

    def __init__(self, sampler: Any, batch_size: int, last_batch: str = "keep") -> None:
        if batch_size < 1:
            raise UsageError(f"batch_size must be at least 1, not {batch_size}")
        self._sampler, self._batch_size = sampler, batch_size
        self._last_batch = one_of("last_batch", last_batch, ("keep", "discard", "rollover"))
        self._prev: list[Any] = []

    def __iter__(self) -> Iterator[list[Any]]:
        positions, self._prev = itertools.chain(self._prev, self._sampler), []
        while batch := list(itertools.islice(positions, self._batch_size)):
            if len(batch) == self._batch_size or self._last_batch == "keep":
                yield batch
            elif self._last_batch == "rollover":
                self._prev = batch

    def __len__(self) -> int:
        whole, rest = divmod(len(self._prev) + len(self._sampler), self._batch_size)
        return whole + (rest > 0 and self._last_batch == "keep")

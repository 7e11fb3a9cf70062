"""Keeping the parsed rows of a table, so that later epochs need not read its text again."""

from __future__ import annotations

import itertools
import os
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from .._core import files
from .._core.fast_paths import PARSED_ROWS

#: A file, the number of a line in it, and its text.
Line = tuple[str, int, str]
#: A sample's number, its line of data, and its line in the file of labels if there is one.
Row = tuple[int, Line, Line | None]

T = TypeVar("T")

#: The most that one iterator keeps, and what Python's objects add to each row.
_MOST_BYTES, _BYTES_PER_ROW = 2**28, 512


#: File times advance in ticks, so a file that is younger than this may change again unseen.
_SETTLED_SECONDS = 0.1


def _state_of(paths: Sequence[str]) -> list[object] | None:
    """A value that changes whenever one of the files does; None if there is no such value."""
    for path in paths:
        files.flush(path)
    if not all(map(os.path.isfile, paths)):
        return None
    found = list(map(os.stat, paths))
    if any(time.time() - x.st_mtime < _SETTLED_SECONDS for x in found):
        return None
    return [paths, *((x.st_ino, x.st_size, x.st_mtime_ns, x.st_ctime_ns) for x in found)]


class ParsedRows(Generic[T]):
    """The samples of a table. Those of a first whole pass are kept while its files stay the same.

    `parse` turns rows into samples, and says how many bytes those take.
    """

    def __init__(self, parse: Callable[[Sequence[Row]], tuple[list[T], int]]) -> None:
        self._parse = parse
        self._state: list[object] | None = None
        self._kept: list[tuple[int, T]] = []

    def samples(
        self, paths: Sequence[str], rows: Iterator[Row], batch_size: int
    ) -> Iterator[tuple[int, T]]:
        """Each sample with its number: kept ones, or else `rows`, parsed a batch at a time."""
        state = _state_of(paths) if PARSED_ROWS.is_active else None
        if state is not None and state == self._state:
            PARSED_ROWS.hits += 1
            yield from self._kept
            return
        kept: list[tuple[int, T]] = []
        size = 0
        while batch := list(itertools.islice(rows, batch_size)):
            samples, taken = self._parse(batch)
            numbered = [(row[0], sample) for row, sample in zip(batch, samples, strict=True)]
            if (size := size + taken + _BYTES_PER_ROW * len(batch)) > _MOST_BYTES:
                state, kept = None, []
            if state is not None:
                kept += numbered
            yield from numbered
        self._state, self._kept = state, kept

"""Sentences as numbers, in batches of like length."""

from __future__ import annotations

import bisect
import collections
import itertools
import random
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .. import ndarray as nd
from .._core.errors import UsageError
from ..io import DataBatch, DataDesc, DataIter


def encode_sentences(
    sentences: Iterable[Iterable[Any]],
    vocab: dict[Any, int] | None = None,
    invalid_label: int = -1,
    invalid_key: Any = "\n",
    start_label: int = 0,
    unknown_token: Any = None,
) -> tuple[list[list[int]], dict[Any, int]]:
    """The sentences as lists of numbers, and the vocabulary, which is built if none is given.

    Words outside a given vocabulary count as `unknown_token`, which is added to it if need be.
    """
    table = {invalid_key: invalid_label} if vocab is None else vocab
    taken = {invalid_label, *table.values()}
    unused = (label for label in itertools.count(start_label) if label not in taken)

    def encode(word: Any) -> int:
        if word not in table and vocab is not None:
            if not unknown_token:
                raise UsageError(
                    f"{word!r} is not in the vocabulary, and there is no unknown_token"
                )
            word = unknown_token
        return table[word] if word in table else table.setdefault(word, next(unused))

    return [list(map(encode, sentence)) for sentence in sentences], table


class BucketSentenceIter(DataIter):
    """Shuffled batches of sentences, padded to the next length in `buckets`.

    The label is each word's successor. `layout` is "NT" or "TN". By default every length that
    fills a batch is a bucket.
    """

    def __init__(
        self,
        sentences: Sequence[Sequence[int]],
        batch_size: int,
        buckets: Sequence[int] | None = None,
        invalid_label: int = -1,
        data_name: str = "data",
        label_name: str = "softmax_label",
        dtype: str | type | np.dtype = "float32",
        layout: str = "NT",
    ) -> None:
        super().__init__(batch_size)
        self.layout, self.major_axis = layout, layout.find("N")
        if self.major_axis not in (0, 1):
            raise UsageError(f"the layout must be NT or TN, not {layout!r}")
        self.data_name, self.label_name = data_name, label_name
        self.dtype, self.invalid_label = dtype, invalid_label
        counts = collections.Counter(map(len, sentences))
        lengths = sorted(buckets or (n for n, count in counts.items() if n and count >= batch_size))
        groups = collections.defaultdict(list)
        for sentence in sentences:
            groups[bisect.bisect_left(lengths, len(sentence))].append(sentence)
        if too_long := groups.pop(len(lengths), None):
            warnings.warn(
                f"{len(too_long)} sentences fit no bucket, and are left out", stacklevel=2
            )
        if not groups:
            raise UsageError(f"no sentence fits any of the buckets {lengths}")
        self.buckets = [lengths[i] for i in sorted(groups)]
        self.data = [self._padded(groups[i], lengths[i]) for i in sorted(groups)]
        self.default_bucket_key = self.buckets[-1]
        self.provide_data, self.provide_label = self._described(self.default_bucket_key)
        #: The bucket and the first row of each batch.
        self.idx = [
            (bucket, number * batch_size)
            for bucket, rows in enumerate(self.data)
            for number in range(len(rows) // batch_size)
        ]
        self.reset()

    def _padded(self, sentences: Any, length: int) -> np.ndarray:
        rows = np.full((len(sentences), length), self.invalid_label, self.dtype)
        for row, sentence in zip(rows, sentences, strict=True):
            row[: len(sentence)] = sentence
        return rows

    def _described(self, length: int) -> list[list[DataDesc]]:
        shape = (length, self.batch_size) if self.major_axis else (self.batch_size, length)
        names = self.data_name, self.label_name
        return [[DataDesc(name, shape, layout=self.layout)] for name in names]

    def reset(self) -> None:
        self.curr_idx = 0
        random.shuffle(self.idx)
        for rows in self.data:
            np.random.shuffle(rows)

    def next(self) -> DataBatch:
        if self.curr_idx >= len(self.idx):
            raise StopIteration
        bucket, start = self.idx[self.curr_idx]
        self.curr_idx += 1
        words, length = self.data[bucket][start : start + self.batch_size], self.buckets[bucket]
        successors = np.pad(words[:, 1:], ((0, 0), (0, 1)), constant_values=self.invalid_label)
        data, label = (
            [nd.array(x.T if self.major_axis else x, dtype=self.dtype)] for x in (words, successors)
        )
        return DataBatch(data, label, 0, None, length, *self._described(length))

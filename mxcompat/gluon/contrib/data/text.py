"""Datasets for language models: runs of word numbers, labelled with the words that follow."""

from __future__ import annotations

import collections
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from .... import contrib
from .... import ndarray as nd
from ...._core.files import FileName
from ..._support import one_of
from ...data._published import Published, unpack, usual_folder
from ...data.dataset import _DownloadedDataset

__all__ = ["WikiText2", "WikiText103"]

_END_OF_LINE = "<eos>"
_SEGMENTS = {"train": "train", "validation": "valid", "test": "test"}


class _WikiText(_DownloadedDataset):
    """`vocabulary` numbers the words, and `frequencies` counts those of this `segment`."""

    _namespace: ClassVar[str]
    _archive_file: ClassVar[Published]
    _hashes: ClassVar[dict[str, str]]

    def __init__(
        self,
        root: FileName | None = None,
        segment: str = "train",
        vocab: Any = None,
        seq_len: int = 35,
    ) -> None:
        self._segment = one_of("segment", segment, _SEGMENTS)
        self.vocabulary, self._seq_len = vocab, seq_len
        self.frequencies: collections.Counter[str] = collections.Counter()
        super().__init__(usual_folder(self._namespace) if root is None else root, None)

    def _get_data(self) -> None:
        wanted = f"wiki.{_SEGMENTS[self._segment]}.tokens", self._hashes[self._segment]
        (path,) = unpack(self._root, self._namespace, self._archive_file, [wanted])
        words: list[str] = []
        for line in filter(None, map(str.split, Path(path).read_text("utf-8").splitlines())):
            self.frequencies.update(line)
            words += [*line, _END_OF_LINE]
        if not self.vocabulary:
            kind = contrib.text.vocab.Vocabulary
            self.vocabulary = kind(self.frequencies, reserved_tokens=[_END_OF_LINE])
        numbers = np.array(self.vocabulary.to_indices(words))
        used = (len(numbers) - 1) // self._seq_len * self._seq_len
        self._data, self._label = (
            nd.array(numbers[shift:][:used].reshape(-1, self._seq_len), dtype=np.int32)
            for shift in (0, 1)
        )


class WikiText2(_WikiText):
    """Two million words from Wikipedia, in the segments "train", "validation" and "test"."""

    _namespace = "wikitext-2"
    _archive_file = "wikitext-2-v1.zip", "3c914d17d80b1459be871a5039ac23e752a53cbe"
    _hashes: ClassVar = {
        "train": "863f29c46ef9d167fff4940ec821195882fe29d1",
        "validation": "0418625c8b4da6e4b5c7a0b9e78d4ae8f7ee5422",
        "test": "c7b8ce0aa086fb34dab808c5c49224211eb2b172",
    }


class WikiText103(_WikiText):
    """As WikiText2, with 103 million words."""

    _namespace = "wikitext-103"
    _archive_file = "wikitext-103-v1.zip", "0aec09a7537b58d4bb65362fee27650eeaba625a"
    _hashes: ClassVar = {
        "train": "b7497e2dfe77e72cfef5e3dbc61b7b53712ac211",
        "validation": "c326ac59dc587676d58c422eb8a03e119582f92b",
        "test": "8a5befc548865cec54ed4273cf87dbbad60d1e47",
    }

"""`MNISTIter`: batches from the IDX files of MNIST."""

from __future__ import annotations

import dataclasses
import gzip
import itertools
import logging
import math
import struct
import zlib
from collections.abc import Iterator

import numpy as np

from .._core import files
from .._core.errors import MXNetError
from ._base import BatchFuture, Delivery, MXDataIter, Parts, as_array


def _read_idx(path: str, rank: int) -> np.ndarray:
    """The bytes in an IDX file, which may be compressed with gzip."""
    with files.reading(path) as stream:
        content, start = stream.read(), 4 + 4 * rank
        if content.startswith(b"\x1f\x8b"):
            try:
                content = gzip.decompress(content)
            except (EOFError, zlib.error) as error:
                raise MXNetError(f"its compression is damaged: {error}") from error
        if content[:4] != bytes([0, 0, 8, rank]) or len(content) < start:
            kind = "labels" if rank == 1 else "images"
            raise MXNetError(f"not an IDX file of {kind}: {files.identify(content[:512])}")
        shape = struct.unpack_from(f">{rank}I", content, 4)
        if len(content) < start + math.prod(shape):
            raise MXNetError(f"it ends at byte {len(content)}, too soon for the shape {shape}")
    return np.frombuffer(content, np.uint8, math.prod(shape), start).reshape(shape)


def _shuffled(count: int, seed: int) -> list[int]:
    """The numbers below `count` in MXNet's order: `std::shuffle` with `std::mt19937(seed)`."""
    twister, order = np.random.RandomState(seed % 2**32), list(range(count))
    blocks = (twister.randint(2**32, size=4096, dtype=np.uint32) for _ in itertools.count())
    words = itertools.chain.from_iterable(block.tolist() for block in blocks)
    for i in range(1, count):
        step = (2**32 - 1) // (i + 1)
        while (partner := next(words) // step) > i:
            pass
        order[i], order[partner] = order[partner], order[i]
    return order


@dataclasses.dataclass(kw_only=True)
class _Options:
    image: str = "./train-images-idx3-ubyte"
    label: str = "./train-labels-idx1-ubyte"
    batch_size: int = 128
    shuffle: bool = True
    flat: bool = False
    seed: int = 0
    silent: bool = False


class MNISTIter(MXDataIter):
    """Images divided by 256, shuffled once, and as vectors with `flat`. Whole batches only."""

    option_groups = _Options, Parts, Delivery

    def _open(self) -> str:
        options = self.options
        images, labels = _read_idx(options.image, 3), _read_idx(options.label, 1)
        if len(images) != len(labels):
            counts = f"{len(images)} images, and {options.label} has {len(labels)} labels"
            raise MXNetError(f"{options.image} has {counts}")
        share, part = len(images) / options.num_parts, options.part_index
        first, last = int(share * part), int(share * (part + 1))
        count = last - first
        order = _shuffled(count, options.seed) if options.shuffle else range(count)
        self._order = [first + position for position in order]
        self._images, self._labels = images, labels
        if not options.silent:
            logging.info("MNISTIter: %d images from %s", count, options.image)
        return options.image

    def _samples(self, number: int) -> Iterator[int]:
        return itertools.islice(self._order, len(self._order) // self.batch_size * self.batch_size)

    def _start(self, samples: list[int]) -> BatchFuture:
        images, dtype = self._images[samples, None] / np.float32(256), self.options.dtype
        data = as_array(images.reshape(len(samples), -1) if self.options.flat else images, dtype)
        return lambda: (data, as_array(self._labels[samples].astype(np.float32), dtype), samples)

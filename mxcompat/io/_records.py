"""Reading images from .rec files in threads. OpenCV and NumPy do the work without the GIL."""

from __future__ import annotations

import contextlib
import dataclasses
import logging
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random
from typing import Any, BinaryIO, ClassVar

import numpy as np
import torch

from .. import ndarray as nd
from .. import recordio
from .._core import files
from .._core.context import Context
from .._core.errors import MXNetError, explain
from .._ops.framework.params import Shape, ULong
from .._ops.image.opencv import decode_pixels, opencv
from .._ops.image.truncated import decoding
from ._base import BatchFuture, MXDataIter, as_array, data_files, require_that
from ._lists import read_image_list

#: The number of a pass over the data, and a record's position among those of this part.
Sample = tuple[int, int]

#: By the number of channels: OpenCV's flag for decoding, and where each of its planes belongs.
_LAYOUTS = {1: (0, [0]), 3: (1, [2, 1, 0]), 4: (-1, [2, 1, 0, 3])}
#: The images in one job: few enough to stay in the cache until they are normalized.
_JOB_SIZE = 8


@dataclasses.dataclass(kw_only=True)
class RecordSource:
    """The files and their order. Shuffling is always over all of the part, never by chunks."""

    path_imglist: str = ""
    path_imgrec: str = ""
    path_imgidx: str = ""
    data_shape: Shape
    preprocess_threads: int = 4
    verbose: bool = True
    shuffle_chunk_size: ULong = 0
    shuffle_chunk_seed: int = 0
    shuffle: bool = False
    seed: int = 0
    seed_aug: int | None = None


@dataclasses.dataclass(kw_only=True)
class Normalization:
    """(pixel - mean) * scale / std. A `mean_img` file that is missing is computed and saved."""

    mean_img: str = ""
    mean_r: float = 0
    mean_g: float = 0
    mean_b: float = 0
    mean_a: float = 0
    std_r: float = 1
    std_g: float = 1
    std_b: float = 1
    std_a: float = 1
    scale: float = 1


def _record_at(stream: BinaryIO, offset: int) -> bytes:
    stream.seek(offset)
    if (record := recordio.read_record(stream)) is None:
        raise MXNetError(f"its index has a record at byte {offset}, which is past its end")
    return record


def _locate(paths: Sequence[str], p: Any) -> np.ndarray:
    """The (file number, byte offset) of each record in this part of the data."""
    if p.path_imgidx:
        require_that(len(paths) == 1, "path_imgidx goes with a single .rec file")
        offsets = sorted(offset for _, offset in recordio.read_index(p.path_imgidx, str))
        share = -(-len(offsets) // p.num_parts)
        offsets = offsets[share * p.part_index :][:share]
        with files.reading(paths[0]) as stream:
            for last in offsets[-1:]:  # A file that is cut short need not wait for the epoch's end.
                _record_at(stream, last)
        return np.array([(0, at) for at in offsets], np.int64)
    places, starts, total = [], [], 0
    for number, path in enumerate(paths):
        with files.reading(path) as stream:
            found = np.fromiter(recordio.record_offsets(stream), np.int64)
            places.append(np.column_stack([np.full_like(found, number), found]))
            starts.append(total + found)
            total += stream.tell()
    # Without an index, the parts have equal numbers of bytes, in whole words.
    share = 4 * -(-total // (4 * p.num_parts)) or 1
    return np.concatenate(places)[np.concatenate(starts) // share == p.part_index]


class RecordIter(MXDataIter):
    """The base of the iterators over image records. Subclasses define `_prepare`."""

    #: The only value of `aug_seq`, apart from none at all.
    _augmenter: ClassVar[str]
    _label_size: int
    _pool: ThreadPoolExecutor | None = None

    def _open(self) -> str:
        p = self.options
        shaped = len(p.data_shape) == 3 and p.data_shape[0] in _LAYOUTS and min(p.data_shape) > 0
        require_that(shaped, f"data_shape must be (1, 3 or 4, height, width), not {p.data_shape}")
        known = p.aug_seq in ("", self._augmenter)
        require_that(known, f"aug_seq must be {self._augmenter!r} or empty, not {p.aug_seq!r}")
        require_that(p.preprocess_threads > 0, "preprocess_threads must be at least 1")
        self._paths = data_files(p.path_imgrec)
        require_that(self._paths, f"path_imgrec names no file: {p.path_imgrec!r}")
        self._places, self._ahead = _locate(self._paths, p), p.prefetch_buffer
        entries = read_image_list(p.path_imglist, max(p.label_width, 0)) if p.path_imglist else ()
        self._listed = {key: np.array(labels, np.float32) for key, labels, _ in entries}
        if p.verbose:
            logging.info(
                "%s: %d records in %s", type(self).__name__, len(self._places), p.path_imgrec
            )

        self._dtype = p.dtype or torch.float32
        device = getattr(p, "device_id", -1)
        self._context = Context("cpu") if device < 0 else Context("cpu_pinned", device)
        self._mean, self._std = self._by_channel("mean"), self._by_channel("std")
        self._configure()
        if p.mean_img and self._dtype is not torch.uint8 and len(self._places):
            self._use_mean_image(p.mean_img)
        return p.path_imgrec

    def _configure(self) -> None:
        """Check the options of the subclass, and set `_label_size`."""
        raise NotImplementedError

    def _prepare(self, pixels: np.ndarray, label: Any, rng: Random) -> tuple[np.ndarray, Any]:
        """A decoded image after augmentation, and its label as the batch has it."""
        raise NotImplementedError

    def _normalize(self, planes: np.ndarray, out: np.ndarray, rngs: Sequence[Random]) -> None:
        """Fill `out` from the uint8 RGB planes of some images."""
        raise NotImplementedError

    def _by_channel(self, name: str) -> np.ndarray:
        values = [getattr(self.options, f"{name}_{channel}") for channel in "rgba"]
        return np.array(values[: self.options.data_shape[0]], np.float32)[:, None, None]

    def _use_mean_image(self, path: str) -> None:
        if not os.path.exists(path):
            count, total = len(self._places), np.zeros(self.options.data_shape)
            for start in range(0, count, self.batch_size):
                samples = [(0, i) for i in range(start, min(start + self.batch_size, count))]
                total += self._start(samples)()[0].asnumpy().sum(axis=0, dtype=np.float64)
            nd.save(path, {"mean_img": nd.array(total / count, Context("cpu"))})
        loaded = nd.load(path)
        arrays = list(loaded.values() if isinstance(loaded, dict) else loaded)
        channels, height, width = shape = self.options.data_shape
        # Of a larger one, MXNet uses the top left corner.
        mean = arrays[0].asnumpy() if len(arrays) == 1 else np.empty(0)
        if mean.ndim != 3 or (mean := mean[:channels, :height, :width]).shape != shape:
            found = [array.shape for array in arrays]
            raise MXNetError(f"cannot load {path}: a mean image is one {shape} array, not {found}")
        self._mean = mean.astype(np.float32)

    def _samples(self, number: int) -> Iterator[Sample]:
        p, order = self.options, np.arange(len(self._places))
        if p.shuffle:
            seeds = [p.seed % 2**32, p.shuffle_chunk_seed % 2**32, number]
            np.random.RandomState(seeds).shuffle(order)
        return ((number, position) for position in order.tolist())

    @contextlib.contextmanager
    def _record(self, position: int) -> Iterator[tuple[int, Any, bytes]]:
        """A record's id, label and encoded image. Errors in the block are put down to it."""
        number, offset = self._places[position].tolist()
        with files.reading(self._paths[number]) as stream:
            record = _record_at(stream, offset)
            try:
                header, encoded = recordio.unpack(record)
                if self.options.path_imglist and header.id not in self._listed:
                    raise MXNetError(f"its id, {header.id}, is not in {self.options.path_imglist}")
                with decoding(f"record {header.id}, at byte {offset} of {self._paths[number]},"):
                    yield header.id, self._listed.get(header.id, header.label), encoded
            except (MXNetError, ValueError, opencv().error) as error:
                raise explain(error, f"the record at byte {offset}") from error

    def _generator(self, sample: Sample) -> Random:
        """One for each image, so that results do not depend on how the threads are scheduled."""
        (number, position), p = sample, self.options
        # As in MXNet, `seed_aug` makes every epoch alike.
        seed, number = (p.seed, number + 1) if p.seed_aug is None else (p.seed_aug, 0)
        return Random((number << 32 | seed % 2**32) << 64 | position)

    def _fill(self, samples: Sequence[Sample], data: np.ndarray, labels: np.ndarray) -> list[int]:
        """One job: fill some rows of a batch, and return the ids of their records."""
        channels, height, width = self.options.data_shape
        flag, order = _LAYOUTS[channels]
        planes, ids = np.empty(data.shape, np.uint8), []
        rngs = [self._generator(sample) for sample in samples]
        for row, (_, position) in enumerate(samples):
            with self._record(position) as (key, label, encoded):
                pixels = decode_pixels(encoded, flag, upright=True)
                found = np.atleast_3d(pixels).shape[2]
                require_that(found == channels, f"expected {channels} channels, not {found}")
                pixels, labels[row] = self._prepare(pixels, label, rngs[row])
                rows, columns = pixels.shape[:2]
                if (rows, columns) != (height, width):
                    self._check_smaller(rows, columns)
                    planes[row] = 0
                opencv().split(pixels, [planes[row, k, :rows, :columns] for k in order])
            ids.append(key)
        self._normalize(planes, data, rngs)
        return ids

    def _check_smaller(self, rows: int, columns: int) -> None:
        """Raise unless an image of another size than `data_shape` may go in its corner."""
        raise MXNetError(f"the image is {rows} by {columns}, which is not data_shape")

    def _begin(self, skip: int) -> None:
        if self._pool is not None and getattr(self, "_process", os.getpid()) == os.getpid():
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None
        super()._begin(skip)

    def _start(self, samples: list[Sample]) -> BatchFuture:
        p, dtype, context = self.options, self._dtype, self._context
        if self._pool is None:
            threads = min(p.preprocess_threads, os.cpu_count() or 1)
            self._pool = ThreadPoolExecutor(threads, type(self).__name__)
        stored = {torch.uint8: np.uint8, torch.int8: np.int8}.get(dtype, np.float32)
        data = np.empty((len(samples), *p.data_shape), stored)
        labels = np.empty((len(samples), self._label_size), np.float32)
        shares = [slice(start, start + _JOB_SIZE) for start in range(0, len(samples), _JOB_SIZE)]
        jobs: list[Future[list[int]]] = [
            self._pool.submit(self._fill, samples[rows], data[rows], labels[rows])
            for rows in shares
        ]

        def finish() -> tuple[Any, Any, list[int]]:
            ids = [key for job in jobs for key in job.result()]
            return as_array(data, dtype, context), as_array(labels, None, context), ids

        return finish

"""`ImageIter`: batches of images that pass through a list of augmenters."""

from __future__ import annotations

import contextlib
import logging
import os
import random
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import ndarray as nd
from .. import recordio
from .._array.dialects import bridged
from .._core import files
from .._core.errors import MXNetError, explain
from .._core.files import FileName
from .._ops.image.truncated import decoding
from ..io import DataBatch, DataIter
from ..io._lists import read_image_list
from ..ndarray import NDArray
from ._augmenters import CreateAugmenter
from ._functions import imdecode

_LABEL_TYPES = "int32", "int64", "float32", "float64"
_ENDINGS = "pad", "discard", "roll_over"


class ImageIter(DataIter):
    """Batches from a .rec file, a .lst file, or an `imglist` of [label, file name] items.

    Shuffling or splitting a .rec file needs its .idx. A list given with one supplies the labels.
    Without `aug_list`, further keywords go to `CreateAugmenter`.
    """

    #: What a batch's labels hold before they are filled.
    _NO_LABEL = 0

    def __init__(
        self,
        batch_size: int,
        data_shape: Sequence[int],
        label_width: int = 1,
        path_imgrec: FileName | None = None,
        path_imglist: FileName | None = None,
        path_root: FileName | None = None,
        path_imgidx: FileName | None = None,
        shuffle: bool = False,
        part_index: int = 0,
        num_parts: int = 1,
        aug_list: list[Any] | None = None,
        imglist: list[Any] | None = None,
        data_name: str = "data",
        label_name: str = "softmax_label",
        dtype: str = "float32",
        last_batch_handle: str = "pad",
        **kwargs: Any,
    ) -> None:
        super().__init__(batch_size)
        if dtype not in _LABEL_TYPES:
            raise ValueError(f"dtype must be among {_LABEL_TYPES}, not {dtype!r}")
        if last_batch_handle not in _ENDINGS:
            raise ValueError(f"last_batch_handle must be among {_ENDINGS}")
        self.check_data_shape(data_shape)
        self.data_shape, self.label_width, self.path_root = data_shape, label_width, path_root
        self.shuffle, self.last_batch_handle = shuffle, last_batch_handle
        label_shape = (batch_size, label_width) if label_width > 1 else (batch_size,)
        self.provide_data: list[Any] = [(data_name, (batch_size, *data_shape))]
        self.provide_label: list[Any] = [(label_name, label_shape)]
        self.auglist: list[Any] = (
            CreateAugmenter(data_shape, **kwargs) if aug_list is None else aug_list
        )

        if path_imglist:
            entries: list[Any] = list(read_image_list(path_imglist))
        else:
            entries = [(str(i), x[:-1], x[-1]) for i, x in enumerate(imglist or (), 1)]
        self.imglist: Any = {
            key: (nd.array(_flat(label), dtype=dtype), name) for key, label, name in entries
        } or None
        self.imgrec: Any = None
        self.seq: Any = [key for key, _, _ in entries]
        if path_imgrec and path_imgidx:
            self.imgrec = recordio.MXIndexedRecordIO(path_imgidx, path_imgrec, "r")
            self.seq = self.imgidx = list(self.imgrec.keys)
        elif path_imgrec:
            if shuffle or num_parts > 1:
                raise ValueError("shuffle and num_parts need path_imgidx beside path_imgrec")
            self.imgrec = recordio.MXRecordIO(path_imgrec, "r")
            self.seq = self.imgidx = None  # type: ignore[assignment]
        elif not (path_imglist or isinstance(imglist, list)):
            raise ValueError("the images must come from path_imgrec, path_imglist or imglist")
        if num_parts > 1:
            if not 0 <= part_index < num_parts:
                raise ValueError(f"there is no part {part_index} among {num_parts}")
            share = len(self.seq) // num_parts
            self.seq = self.seq[part_index * share :][:share]
        self.num_image = None if self.seq is None else len(self.seq)
        self._leftover: tuple[NDArray, NDArray, int] | None = None
        self._last_read = "an image"
        self.reset()

    def reset(self) -> None:
        """Start an epoch. With "roll_over" it begins with what the last one left."""
        if self.shuffle:
            random.shuffle(self.seq)
        if self._leftover is None:
            self._rewind()
            self._allow_read = True

    def hard_reset(self) -> None:
        """Start an epoch, forgetting any images that would have rolled over."""
        self._leftover = None
        ImageIter.reset(self)

    def _rewind(self) -> None:
        self.cur = 0
        if self.seq is None:
            self.imgrec.reset()

    def _read(self) -> tuple[Any, bytes] | None:
        if self.seq is None:
            key, record = self.cur, self.imgrec.read()
        elif self.cur >= len(self.seq):
            return None
        elif self.imgrec is None:
            label, self._last_read = self.imglist[self.seq[self.cur]]
            return label, self.read_image(self._last_read)
        else:
            key = self.seq[self.cur]
            record = self.imgrec.read_idx(key)
        if record is None:
            return None
        self._last_read = f"{self.imgrec.uri}: record {key}"
        try:
            header, encoded = recordio.unpack(record)
        except MXNetError as error:
            raise explain(error, f"cannot load {self._last_read}") from error
        listed = self.imglist is not None and self.seq is not None
        return self.imglist[key][0] if listed else header.label, encoded

    def next_sample(self) -> tuple[Any, bytes]:
        """The next label and encoded image. Raises StopIteration at the end of the data."""
        sample = self._read() if self._allow_read else None
        if sample is not None:
            self.cur += 1
            return sample
        if self._allow_read and self.last_batch_handle != "discard":
            self._rewind()
        raise StopIteration

    def _augment_or_skip(self, label: Any, image: NDArray) -> tuple[NDArray, Any] | None:
        """The augmented image and its label, or None if the sample is to be skipped."""
        try:
            self.check_valid_image(image)
        except RuntimeError as error:
            logging.debug("skipping %s: %s", self._last_read, error)
            return None
        return self.augmentation_transform(image), label

    def _batchify(self, batch_data: NDArray, batch_label: NDArray, start: int = 0) -> int:
        """Fill a batch from the row `start` until the data ends, and say how far it is full."""
        row = start
        with contextlib.suppress(StopIteration):
            while row < self.batch_size:
                label, encoded = self.next_sample()
                if sample := self._augment_or_skip(label, self.imdecode(encoded)):
                    batch_data[row], batch_label[row] = self.postprocess_data(sample[0]), sample[1]
                    row += 1
        if not row:
            raise StopIteration
        return row

    def next(self) -> DataBatch:
        data, label, pad = self._next_arrays()
        return DataBatch([data], [label], pad=pad)

    @bridged
    def _next_arrays(self) -> tuple[NDArray, NDArray, int]:
        rolled, self._leftover = self._leftover, None
        if rolled:
            data, label, count = rolled
        else:
            data = nd.zeros((self.batch_size, *self.data_shape))
            label = nd.full(self.provide_label[0][1], self._NO_LABEL)
            count = self._batchify(data, label)
        if count < self.batch_size:
            if self.last_batch_handle == "roll_over" and not rolled:
                self._leftover = data, label, count
            if self._leftover or self.last_batch_handle == "discard":
                raise StopIteration
            self._batchify(data, label, count)
            self._allow_read = bool(rolled)
        return data, label, self.batch_size - count

    def check_data_shape(self, data_shape: Sequence[int]) -> None:
        """Raise unless the iterator can give images of this shape."""
        if len(data_shape) != 3 or data_shape[0] != 3:
            raise ValueError(f"data_shape must be (3, height, width), not {data_shape}")

    def check_valid_image(self, data: Any) -> None:
        """Raise RuntimeError for a decoded image that is to be skipped."""
        if not data[0].shape:
            raise RuntimeError("the image has no pixels")

    def read_image(self, fname: FileName) -> bytes:
        """The bytes of a file under `path_root`."""
        with files.reading(os.path.join(self.path_root or "", fname)) as stream:
            return stream.read()

    def imdecode(self, s: bytes) -> NDArray:
        """The RGB image in the bytes of the sample that was just read."""
        try:
            with decoding(self._last_read):
                return imdecode(s)
        except MXNetError as error:
            raise explain(error, f"cannot load {self._last_read}") from error

    def augmentation_transform(self, data: NDArray) -> Any:
        """`data` after all the augmenters."""
        for step in self.auglist:
            data = step(data)
        return data

    def postprocess_data(self, datum: NDArray) -> NDArray:
        """An augmented image as it goes into the batch: channels first."""
        return datum.transpose((2, 0, 1))


def _flat(label: Sequence[Any]) -> Any:
    """The label of a list's item, which is its numbers or one array of them."""
    return label[0] if len(label) == 1 and not np.isscalar(label[0]) else label

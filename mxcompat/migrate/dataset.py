"""RecordIO files as a PyTorch dataset."""

from __future__ import annotations

import array
import os
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import Dataset

from .. import recordio
from .._core import files
from .._core.errors import MXNetError

#: A record's magic number and length, and the count of labels in its header.
_START = struct.Struct("<III")
_HEADER_SIZE = 24


def _is_index_record(stream: BinaryIO, offset: int) -> bool:
    """Whether a record holds labels and nothing else, as those that list a person's images do."""
    stream.seek(offset)
    _, length, labels = _START.unpack(stream.read(_START.size).ljust(_START.size, b"\0"))
    return labels > 0 and length == _HEADER_SIZE + 4 * labels


def _objects(label: Tensor) -> Tensor:
    """A row for each object of a detection label, which begins with two widths."""
    header, width = label[:2].nan_to_num().tolist() if label.numel() > 1 else (0, 0)
    if not 2 <= header <= label.numel() or width < 5 or (label.numel() - int(header)) % int(width):
        raise MXNetError("its label does not begin with the widths of its header and of an object")
    return label[int(header) :].reshape(-1, int(width))


class RecordDataset(Dataset[Any]):
    """The images and labels of a .rec file, as a `torch.utils.data.Dataset`.

    An item is an RGB image (uint8, height x width x 3) and its label (float32). Records that hold
    labels and no image, such as the index records of face-recognition data, are left out. No file
    stays open between reads, so any number of workers can share a dataset, forked or spawned.

    Args:
        path: The .rec file, or an .idx file that lies beside it under the same name.
        transform: A function that is applied to each image, or to the bytes.
        images: If false, an item is the bytes of a record, and no record is left out.
        index: An .idx file, which chooses the records and their order. Without one, they come in
            the order of the file.
        grey: Whether to give images of one channel (height x width x 1).
        detection: Whether to give each label as a row for each object: its class, the four
            corners, and whatever else was stored.

    Example:
        >>> writer = mx.recordio.MXRecordIO("train.rec", "w")
        >>> header = mx.recordio.IRHeader(0, 7, 0, 0)
        >>> writer.write(mx.recordio.pack_img(header, np.zeros((4, 6, 3), "uint8")))
        >>> writer.close()
        >>> image, label = RecordDataset("train.rec", grey=True)[0]
        >>> tuple(image.shape), float(label)
        ((4, 6, 1), 7.0)
    """

    # Defaults for the datasets that 0.2.0 pickled.
    grey = detection = False

    def __init__(
        self,
        path: files.FileName,
        transform: Callable[[Any], Any] | None = None,
        images: bool = True,
        *,
        index: files.FileName | None = None,
        grey: bool = False,
        detection: bool = False,
    ) -> None:
        if not images and (grey or detection):
            raise ValueError("grey and detection are about images, so they need images=True")
        if index is None and Path(path).suffix == ".idx":
            path, index = Path(path).with_suffix(".rec"), path
        self.path, self.transform, self.images = os.path.abspath(path), transform, images
        self.grey, self.detection = grey, detection
        listed = None if index is None else [x for _, x in recordio.read_index(index, str)]
        with files.reading(self.path) as stream:
            offsets = array.array(
                "q", recordio.record_offsets(stream) if listed is None else listed
            )
            kept = (x for x in offsets if not (images and _is_index_record(stream, x)))
            self._offsets = array.array("q", kept)

    def __len__(self) -> int:
        return len(self._offsets)

    def _decode(self, record: bytes) -> tuple[Tensor, Tensor]:
        header, encoded = recordio.unpack(record)
        pixels = recordio.unpack_img(record, iscolor=int(not self.grey))[1] if encoded else None
        if pixels is None:
            raise MXNetError(f"the image with the id {header.id} cannot be decoded")
        image = torch.from_numpy(np.atleast_3d(pixels)[..., ::-1].copy())
        label = torch.tensor(header.label, dtype=torch.float32)
        return image, _objects(label) if self.detection else label

    def __getitem__(self, index: int) -> Any:
        offset = self._offsets[index]
        with files.reading(self.path) as stream:
            stream.seek(offset)
            try:
                if (record := recordio.read_record(stream)) is None:
                    raise MXNetError("the file ends before it")
                data, label = self._decode(record) if self.images else (record, None)
            except MXNetError as error:
                raise type(error)(f"record {index}, at byte {offset}: {error}") from error
        data = self.transform(data) if self.transform else data
        return (data, label) if self.images else data

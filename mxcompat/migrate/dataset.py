"""RecordIO files as a PyTorch dataset."""

from __future__ import annotations

import array
import os
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.utils.data import Dataset

from .. import recordio
from .._core import files
from .._core.errors import MXNetError


class RecordDataset(Dataset[Any]):
    """The records of a .rec file, in the order of the file. It needs no .idx file.

    An item is an RGB image (uint8, height x width x 3) and its label; without `images` it is the
    record's bytes. `transform` is applied to the image, or to the bytes. No file stays open
    between reads, so any number of workers can share a dataset, forked or spawned.
    """

    def __init__(
        self,
        path: files.FileName,
        transform: Callable[[Any], Any] | None = None,
        images: bool = True,
    ) -> None:
        self.path, self.transform, self.images = os.path.abspath(path), transform, images
        with files.reading(self.path) as stream:
            self._offsets = array.array("q", recordio.record_offsets(stream))

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, index: int) -> Any:
        offset = self._offsets[index]
        with files.reading(self.path) as stream:
            stream.seek(offset)
            record = recordio.read_record(stream)
            if record is None:
                raise MXNetError(f"record {index} is gone: the file has changed")
        if not self.images:
            return self.transform(record) if self.transform else record
        header, pixels = recordio.unpack_img(record, iscolor=1)
        image = torch.from_numpy(np.ascontiguousarray(pixels[..., ::-1]))
        label = torch.tensor(header.label, dtype=torch.float32)
        return self.transform(image) if self.transform else image, label

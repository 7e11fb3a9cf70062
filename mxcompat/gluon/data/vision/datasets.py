"""Datasets of (height, width, channels) uint8 images and their labels.

Each takes a `transform`, which gets an image and its label and returns the sample.
"""

from __future__ import annotations

import gzip
import os
import warnings
from typing import Any

import numpy as np

from .... import image, recordio
from .... import ndarray as nd
from ...._array.dialects import in_mode
from ...._core.errors import MXNetError, explain
from ...._core.files import FileName
from ...._core.state import state
from ...._ops.image.truncated import decoding
from .._published import fetch, unpack, usual_folder
from ..dataset import Dataset, RecordFileDataset, Transform, _DownloadedDataset, _transformed

__all__ = [
    "CIFAR10", "CIFAR100", "MNIST", "FashionMNIST", "ImageFolderDataset", "ImageRecordDataset",
]  # fmt: skip


def _as_dataset_arrays(pixels: np.ndarray, labels: np.ndarray) -> tuple[Any, Any]:
    """Images and labels as a dataset keeps them. Classic arrays could not give a scalar label."""
    classes = in_mode(nd.array(labels, dtype=np.int32))
    return in_mode(
        nd.array(pixels, dtype=np.uint8)
    ), classes if state.np_array else classes.asnumpy()


class MNIST(_DownloadedDataset):
    """Handwritten digits, 28 by 28 and grey: 60,000 to train on and 10,000 to test."""

    _namespace = "mnist"
    _train_data = "train-images-idx3-ubyte.gz", "6c95f4b05d2bf285e1bfb0e7960c31bd3b3f8a7d"
    _test_data = "t10k-images-idx3-ubyte.gz", "c3a25af1f52dad7f726cce8cacb138654b760d48"
    _train_label = "train-labels-idx1-ubyte.gz", "2a80914081dc54586dbdf242f9805a6b8d2a15fc"
    _test_label = "t10k-labels-idx1-ubyte.gz", "763e7fa3757d93b0cdec073cef058b2004252c17"

    def __init__(
        self, root: FileName | None = None, train: bool = True, transform: Transform | None = None
    ) -> None:
        self._train = train
        super().__init__(usual_folder(self._namespace) if root is None else root, transform)

    def _bytes(self, file: tuple[str, str], header: int) -> np.ndarray:
        with gzip.open(fetch(self._root, self._namespace, file)) as stream:
            return np.frombuffer(stream.read(), np.uint8, offset=header)

    def _get_data(self) -> None:
        pixels = self._bytes(self._train_data if self._train else self._test_data, 16)
        labels = self._bytes(self._train_label if self._train else self._test_label, 8)
        self._data, self._label = _as_dataset_arrays(pixels.reshape(labels.size, 28, 28, 1), labels)


class FashionMNIST(MNIST):
    """Ten kinds of clothing, in the sizes and the format of MNIST."""

    _namespace = "fashion-mnist"
    _train_data = "train-images-idx3-ubyte.gz", "0cf37b0d40ed5169c6b3aba31069a9770ac9043d"
    _test_data = "t10k-images-idx3-ubyte.gz", "626ed6a7c06dd17c0eec72fa3be1740f146a2863"
    _train_label = "train-labels-idx1-ubyte.gz", "236021d52f1e40852b06a4c3008d8de8aef1e40b"
    _test_label = "t10k-labels-idx1-ubyte.gz", "17f9ab60e7257a1620f4ad76bbbaf857c3920701"


class CIFAR10(_DownloadedDataset):
    """Photographs in ten classes, 32 by 32: 50,000 to train on and 10,000 to test."""

    _namespace = "cifar10"
    _archive_file = "cifar-10-binary.tar.gz", "fab780a1e191a7eda0f345501ccd62d20f7ed891"
    _test_data: Any = (("test_batch.bin", "67eb016db431130d61cd03c7ad570b013799c88c"),)
    _train_data: Any = (
        ("data_batch_1.bin", "aadd24acce27caa71bf4b10992e9e7b2d74c2540"),
        ("data_batch_2.bin", "c0ba65cce70568cd57b4e03e9ac8d2a5367c1795"),
        ("data_batch_3.bin", "1dd00a74ab1d17a6e7d73e185b69dbf31242f295"),
        ("data_batch_4.bin", "aab85764eb3584312d3c7f65fd2fd016e36a258e"),
        ("data_batch_5.bin", "26e2849e66a845b7f1e4614ae70f4889ae604628"),
    )
    #: How many labels precede each image, and which of them to use.
    _label_count, _label_column = 1, 0

    def __init__(
        self, root: FileName | None = None, train: bool = True, transform: Transform | None = None
    ) -> None:
        self._train = train
        super().__init__(usual_folder(self._namespace) if root is None else root, transform)

    def _read_batch(self, filename: str) -> tuple[np.ndarray, np.ndarray]:
        rows = np.fromfile(filename, np.uint8).reshape(-1, self._label_count + 3 * 32 * 32)
        planes = rows[:, self._label_count :].reshape(-1, 3, 32, 32)
        return np.moveaxis(planes, 1, 3), rows[:, self._label_column].astype(np.int32)

    def _get_data(self) -> None:
        wanted = self._train_data if self._train else self._test_data
        paths = unpack(self._root, self._namespace, self._archive_file, wanted)
        pixels, labels = map(np.concatenate, zip(*map(self._read_batch, paths), strict=True))
        self._data, self._label = _as_dataset_arrays(pixels, labels)


class CIFAR100(CIFAR10):
    """As CIFAR10, in 20 coarse classes, or in 100 with `fine_label`."""

    _namespace = "cifar100"
    _archive_file = "cifar-100-binary.tar.gz", "a0bb982c76b83111308126cc779a992fa506b90b"
    _test_data = (("test.bin", "8fb6623e830365ff53cf14adec797474f5478006"),)
    _train_data = (("train.bin", "e207cd2e05b73b1393c74c7f5e7bea451d63e08e"),)
    _label_count = 2

    def __init__(
        self,
        root: FileName | None = None,
        fine_label: bool = False,
        train: bool = True,
        transform: Transform | None = None,
    ) -> None:
        self._label_column = int(fine_label)
        super().__init__(root, train, transform)


class ImageRecordDataset(RecordFileDataset):
    """The images of a .rec file and its .idx, in colour (`flag` 1) or grey (0)."""

    def __init__(
        self, filename: FileName, flag: int = 1, transform: Transform | None = None
    ) -> None:
        super().__init__(filename)
        self._flag, self._transform = flag, transform

    def __getitem__(self, idx: Any) -> Any:
        record = super().__getitem__(idx)
        try:
            header, encoded = recordio.unpack(record)
            with decoding(f"record {idx} of {self.filename}"):
                pixels = image.imdecode(encoded, self._flag)
        except MXNetError as error:
            raise explain(error, f"cannot load {self.filename}: record {idx}") from error
        return _transformed(self._transform, pixels, header.label)


class ImageFolderDataset(Dataset):
    """Images in a folder for each class, in colour (`flag` 1) or grey (0).

    `synsets` has the names of the classes, and `items` the (path, class number) of each image.
    """

    def __init__(self, root: FileName, flag: int = 1, transform: Transform | None = None) -> None:
        self._root, self._flag, self._transform = os.path.expanduser(root), flag, transform
        self._exts = [".jpg", ".jpeg", ".png"]
        self._list_images(self._root)

    def _list_images(self, root: str) -> None:
        names = sorted(os.listdir(root))
        self.synsets = [name for name in names if os.path.isdir(os.path.join(root, name))]
        self.items: list[tuple[str, int]] = []
        others = [os.path.join(root, name) for name in sorted({*names} - {*self.synsets})]
        for label, synset in enumerate(self.synsets):
            for name in sorted(os.listdir(os.path.join(root, synset))):
                path = os.path.join(root, synset, name)
                if os.path.splitext(name)[1].lower() in self._exts:
                    self.items.append((path, label))
                else:
                    others.append(path)
        if others:
            rule = f"only {', '.join(self._exts)} files in the folder of a class are used"
            warnings.warn(f"skipped {len(others)} file(s), as {others[0]}: {rule}", stacklevel=3)

    def __getitem__(self, idx: Any) -> Any:
        path, label = self.items[idx]
        return _transformed(self._transform, image.imread(path, self._flag), label)

    def __len__(self) -> int:
        return len(self.items)

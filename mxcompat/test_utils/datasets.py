"""The datasets and models that tutorials fetch. Files that are already there are used as is."""

from __future__ import annotations

import bz2
import gzip
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import io
from .._core.files import reading, replacing, replacing_path, transaction

__all__ = [
    "DummyIter",
    "download",
    "download_model",
    "get_bz2_data",
    "get_cifar10",
    "get_im2rec_path",
    "get_mnist",
    "get_mnist_iterator",
    "get_mnist_pkl",
    "get_mnist_ubyte",
    "get_zip_data",
]

_SITE = "http://data.mxnet.io"
_MNIST = {
    part: (f"{stem}-images-idx3-ubyte", f"{stem}-labels-idx1-ubyte")
    for part, stem in (("train", "train"), ("test", "t10k"))
}
_MODELS = {
    "imagenet1k-inception-bn": "imagenet/inception-bn/Inception-BN-0126",
    "imagenet1k-resnext-101-64x4d": "imagenet/resnext/101-layers/resnext-101-64x4d-0000",
    "imagenet11k-resnet-152": "imagenet-11k/resnet-152/resnet-152-0000",
    **{
        f"imagenet1k-{family}-{depth}": f"imagenet/{family}/{depth}-layers/{family}-{depth}-0000"
        for family, depths in (("resnet", (18, 34, 50, 101, 152)), ("resnext", (50, 101)))
        for depth in depths
    },
    **{
        f"imagenet11k-place365ch-resnet-{depth}": f"imagenet-11k-place365-ch/resnet-{depth}-0000"
        for depth in (50, 152)
    },
}


def download(
    url: str,
    fname: str | None = None,
    dirname: str | None = None,
    overwrite: bool = False,
    retries: int = 5,
) -> str:
    """Fetch `url` to `dirname/fname`, unless that exists, and return the path."""
    path = os.path.join(dirname or "", fname or url.rpartition("/")[2])
    if overwrite or not os.path.exists(path):
        from ..gluon import utils  # Most tests need no Gluon.

        utils.download(url, path, overwrite=True, retries=retries)
    return path


def download_model(
    model_name: str, dst_dir: str = "./", meta_info: Any = None
) -> tuple[str | None, int]:
    """Fetch a checkpoint. Returns its prefix and epoch; the prefix is None for an unknown name."""
    if meta_info is not None:
        urls = dict(meta_info).get(model_name)
    elif model_name in _MODELS:
        stem = f"{_SITE}/models/{_MODELS[model_name]}"
        urls = {"symbol": re.sub(r"\d+$", "symbol.json", stem), "params": f"{stem}.params"}
    else:
        urls = None
    if urls is None:
        return None, 0
    prefix = os.path.join(dst_dir, model_name)
    for part, suffix in (("symbol", "symbol.json"), ("params", "0000.params")):
        download(dict(urls)[part], f"{prefix}-{suffix}")
    return prefix, 0


def get_mnist() -> dict[str, np.ndarray]:
    """MNIST as train_data, train_label, test_data and test_label, with pixels from 0 to 1."""

    def content(name: str, dtype: Any, header: int) -> np.ndarray:
        with reading(download(f"{_SITE}/data/mnist/{name}.gz")) as stream:
            return np.frombuffer(gzip.decompress(stream.read()), dtype, offset=header)

    found = {}
    for part, (images, labels) in _MNIST.items():
        pixels = content(images, np.uint8, 16).reshape(-1, 1, 28, 28)
        found[f"{part}_data"] = pixels.astype(np.float32) / 255
        found[f"{part}_label"] = content(labels, np.int8, 8)
    return found


def _unzip(url: str, folder: str, contents: Sequence[str]) -> None:
    if not all(Path(folder, name).exists() for name in contents):
        # Half a file must not be taken for a whole one by the next call.
        with (
            zipfile.ZipFile(download(url, dirname=folder)) as archive,
            tempfile.TemporaryDirectory(dir=folder) as scratch,
            transaction(),
        ):
            archive.extractall(scratch)
            for path in filter(Path.is_file, Path(scratch).rglob("*")):
                target = Path(folder, path.relative_to(scratch))
                target.parent.mkdir(parents=True, exist_ok=True)
                with replacing_path(target) as temporary:
                    shutil.move(path, temporary)


def get_mnist_pkl() -> None:
    """Fetch data/mnist.pkl.gz."""
    download("http://deeplearning.net/data/mnist/mnist.pkl.gz", dirname="data")


def get_mnist_ubyte() -> None:
    """Fetch MNIST's four files into data/."""
    _unzip(f"{_SITE}/mxnet/data/mnist.zip", "data", [*_MNIST["train"], *_MNIST["test"]])


def get_cifar10() -> None:
    """Fetch CIFAR-10's record files into data/cifar/."""
    contents = [f"cifar/{part}.{kind}" for part in ("train", "test") for kind in ("rec", "lst")]
    _unzip(f"{_SITE}/mxnet/data/cifar10.zip", "data", contents)


def get_mnist_iterator(
    batch_size: int, input_shape: Sequence[int], num_parts: int = 1, part_index: int = 0
) -> tuple[Any, ...]:
    """Iterators over MNIST's training and test sets; flat unless `input_shape` has three axes."""
    get_mnist_ubyte()
    options: dict[str, Any] = {
        "flat": len(input_shape) != 3,
        "num_parts": num_parts,
        "part_index": part_index,
    }
    return tuple(
        io.MNISTIter(
            image=f"data/{images}", label=f"data/{labels}", batch_size=batch_size, **options
        )
        for images, labels in _MNIST.values()
    )


def get_zip_data(data_dir: str, url: str, data_origin_name: str) -> None:
    """Fetch a zip archive and unpack it in `data_dir`, unless `data_origin_name` is there."""
    _unzip(url, data_dir, [data_origin_name])


def get_bz2_data(data_dir: str, data_name: str, url: str, data_origin_name: str) -> None:
    """Fetch a bzip2 file and unpack it as `data_name` in `data_dir`, unless that is there."""
    target = Path(data_dir, data_name)
    if not target.exists():
        archive = download(url, data_origin_name, data_dir)
        with bz2.open(archive) as packed, replacing(target) as unpacked:
            shutil.copyfileobj(packed, unpacked)
        os.remove(archive)


def get_im2rec_path(home_env: str = "MXNET_HOME") -> str:
    """The path of tools/im2rec.py, under the folder that `home_env` names or this package."""
    home = Path(os.environ.get(home_env) or Path(__file__).parents[1])
    for folder in (home, home.parent.parent):
        if (script := folder / "tools" / "im2rec.py").is_file():
            return str(script)
    raise OSError(f"there is no tools/im2rec.py under {home}; set {home_env} to its folder")


class DummyIter(io.DataIter):
    """Repeats the first batch of `real_iter` for ever, to time a model without its input."""

    def __init__(self, real_iter: Any) -> None:
        self.real_iter, self.the_batch = real_iter, next(real_iter)
        self.provide_data, self.provide_label = real_iter.provide_data, real_iter.provide_label
        super().__init__(real_iter.batch_size)

    def next(self) -> Any:
        """The one batch."""
        return self.the_batch

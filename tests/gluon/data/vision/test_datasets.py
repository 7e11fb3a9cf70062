"""The image datasets that are kept in files."""

import gzip
import tarfile
from pathlib import Path

import pytest
from mxnet import MXNetError
from mxnet.gluon.data import vision

from support.downloads import publish

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_a_failed_download_says_where_the_file_goes(offline):
    with pytest.raises(MXNetError, match=r"put it at .*datasets/mnist/train-images-idx3-ubyte\.gz"):
        vision.MNIST()


def test_mnist_from_the_usual_folder(offline):
    class Tiny(vision.FashionMNIST):
        _test_data = publish("datasets/fashion-mnist/x", gzip.compress(bytes(16) + b"\7" * 1568))
        _test_label = publish("datasets/fashion-mnist/y", gzip.compress(bytes(8) + b"\3\4"))

    pixels, label = Tiny(train=False, transform=lambda x, y: (x + 1, y))[1]
    assert (pixels.shape, pixels.max().asscalar(), label, label.dtype) == (
        (28, 28, 1),
        8,
        4,
        "int32",
    )


def test_cifar_from_its_archive(offline):
    member = publish("test.bin", b"\1\2" + b"r" * 1024 + b"g" * 1024 + b"b" * 1024)
    with tarfile.open("all.tar", "w") as tar:
        tar.add("test.bin")

    class Tiny(vision.CIFAR100):
        _archive_file, _test_data = publish("root/all.tar", Path("all.tar").read_bytes()), [member]

    samples = [Tiny("root", fine, train=False)[0] for fine in (False, True)]
    assert [(bytes(x[5, 6].asnumpy()), y) for x, y in samples] == [(b"rgb", 1), (b"rgb", 2)]

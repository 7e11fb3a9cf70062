"""MNISTIter on a damaged file."""

from pathlib import Path

import mxnet as mx
import pytest
from mxnet import MXNetError

from parity import data_samples as samples

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_truncated_mnist():
    samples.write_mnist(4)
    Path("images").write_bytes(Path("images").read_bytes()[:-1])
    with pytest.raises(MXNetError, match="images: it ends at byte 39"):
        mx.io.MNISTIter(image="images", label="labels")

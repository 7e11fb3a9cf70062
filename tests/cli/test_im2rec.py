"""`mxcompat im2rec`."""

from pathlib import Path

import mxnet as mx
import numpy as np
import pytest

from mxcompat.cli import main
from parity import data_samples as samples

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def test_im2rec(capsys):
    for i in range(6):
        Path(f"photos/{i % 2}").mkdir(parents=True, exist_ok=True)
        Path(f"photos/{i % 2}/{i}.png").write_bytes(samples.encoded(i % 2))
    assert main(["im2rec", "--list", "--recursive", "--train-ratio=0.7", "a", "photos"]) == 0
    assert (
        main(["im2rec", "--encoding=.png", "--center-crop", "--num-thread=2", "a", "photos"]) == 0
    )
    parts = [mx.gluon.data.vision.ImageRecordDataset(f"a_{x}.rec") for x in ("train", "val")]
    assert [len(part) for part in parts] == [4, 2]
    for pixels, label in parts[0]:
        np.testing.assert_array_equal(pixels.asnumpy(), samples.pixels(int(label))[:, 1:10])

    Path("b.lst").write_text("-1\t0\t0/0.png\n")
    assert main(["im2rec", "b", "photos"]) == 1
    assert "b.lst: the id -1 is negative" in capsys.readouterr().err

    before = Path("a_val.rec").read_bytes()
    assert main(["im2rec", "a_val", "."]) == 1
    assert "none of the images" in capsys.readouterr().err
    assert Path("a_val.rec").read_bytes() == before

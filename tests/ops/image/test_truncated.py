"""JPEGs that are cut short decode as far as they go, with a warning that says which one."""

import io
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest

Image = pytest.importorskip("PIL.Image")
cv2 = pytest.importorskip("cv2")


def jpeg(**options):
    stream = io.BytesIO()
    noise = np.random.RandomState(0).randint(0, 255, (48, 32, 3), "uint8")
    Image.fromarray(noise).save(stream, "JPEG", **options)
    return stream.getvalue()


CUT = jpeg()[:-100]
pytestmark = pytest.mark.skipif(
    cv2.imdecode(np.frombuffer(CUT, "uint8"), 1) is not None, reason="this OpenCV decodes them"
)


@pytest.mark.parametrize(("subsampling", "whole"), [(0, 40), (2, 30)])
def test_the_last_whole_row_is_repeated_as_in_mxnet(subsampling, whole):
    data = jpeg(subsampling=subsampling)
    full = mx.image.imdecode(data).asnumpy()
    with pytest.warns(UserWarning, match="cut short"):
        cut, unended = (mx.image.imdecode(data[:-n]).asnumpy() for n in (100, 2))
    assert (cut[:whole] == full[:whole]).all() and (cut[whole:] == full[whole - 1]).all()
    assert (unended == full).all()


def test_a_progressive_one_keeps_all_its_rows():
    data = jpeg(progressive=True)
    with pytest.warns(UserWarning, match="cut short"):
        cut = mx.image.imdecode(data[:-100]).asnumpy()
    assert (cut[:8] == mx.image.imdecode(data).asnumpy()[:8]).all() and (cut[-1] != cut[-2]).any()


def test_one_without_pixels_is_still_an_error():
    with pytest.raises(mx.MXNetError, match="damaged"):
        mx.image.imdecode(CUT[:200])


SOURCE = {"path_imgrec": "a.rec", "data_shape": (3, 48, 32), "batch_size": 2}


@pytest.mark.parametrize(
    ("read", "named"),
    [
        (lambda: next(mx.io.ImageRecordIter(**SOURCE, label_width=7)), r"record 1, .* a\.rec"),
        (lambda: next(mx.io.ImageDetRecordIter(**SOURCE)), r"record 1, .* a\.rec"),
        (lambda: next(mx.image.ImageIter(**SOURCE, label_width=7)), r"a\.rec"),
        (lambda: next(mx.image.ImageDetIter(**SOURCE)), r"a\.rec"),
        (lambda: mx.gluon.data.vision.ImageRecordDataset("a.rec")[1], r"record 1 of a\.rec"),
        (lambda: mx.recordio.unpack_img(mx.gluon.data.RecordFileDataset("a.rec")[1]), "record 1"),
        (lambda: mx.image.imread("cut.jpg"), r"cut\.jpg"),
    ],
)
def test_every_reader_goes_on_and_names_it(tmp_path, monkeypatch, read, named):
    monkeypatch.chdir(tmp_path)
    Path("cut.jpg").write_bytes(CUT)
    writer = mx.recordio.MXIndexedRecordIO("a.idx", "a.rec", "w")
    for key, data in enumerate((jpeg(), CUT)):
        header = mx.recordio.IRHeader(0, [2, 5, 0, 0.1, 0.1, 0.9, 0.9], key, 0)
        writer.write_idx(key, mx.recordio.pack(header, data))
    writer.close()
    with pytest.warns(UserWarning, match=f"{named}.* cut short"):
        read()

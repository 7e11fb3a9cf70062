"""RecordDataset on the kinds of .rec file that people have."""

import mxnet as mx
import numpy as np
import pytest

from mxcompat.migrate import RecordDataset

pytest.importorskip("cv2")


@pytest.fixture
def write(tmp_path):
    def write(rows):
        writer = mx.recordio.MXIndexedRecordIO(
            str(tmp_path / "a.idx"), str(tmp_path / "a.rec"), "w"
        )
        for key, (label, image) in enumerate(rows):
            header = mx.recordio.IRHeader(0, label, key, 0)
            if isinstance(image, bytes):
                writer.write_idx(key, mx.recordio.pack(header, image))
            else:
                writer.write_idx(key, mx.recordio.pack_img(header, image, img_fmt=".png"))
        writer.close()
        return tmp_path / "a.rec"

    return write


def grey(value):
    return np.full((2, 3), value, "uint8")


def test_index_records_of_faces_are_left_out(write):
    path = write([([3, 5], b""), (0, grey(1)), (1, grey(2)), ([1, 2], b""), ([2, 3], b"")])
    assert [(x[0, 0].tolist(), float(y)) for x, y in RecordDataset(path)] == [
        ([1] * 3, 0),
        ([2] * 3, 1),
    ]
    assert len(RecordDataset(path, images=False)) == 5


def test_an_index_chooses_the_records(write, tmp_path):
    path = write([(label, grey(label)) for label in range(4)])
    lines = (tmp_path / "a.idx").read_text().splitlines()
    (tmp_path / "a.idx").write_text(f"{lines[3]}\r\n{lines[1]}\r\n")
    for dataset in (
        RecordDataset(tmp_path / "a.idx"),
        RecordDataset(path, index=tmp_path / "a.idx"),
    ):
        assert [float(label) for _, label in dataset] == [3, 1]


def test_grey_images_and_detection_labels(write):
    path = write([([3, 5, 99, 1, 0, 0, 1, 1, 2, 0, 0, 0.5, 0.5], grey(7)), (4, grey(7))])
    dataset = RecordDataset(path, grey=True, detection=True)
    assert dataset[0][0].tolist() == [[[7]] * 3] * 2
    assert dataset[0][1].tolist() == [[1, 0, 0, 1, 1], [2, 0, 0, 0.5, 0.5]]
    with pytest.raises(mx.MXNetError, match=r"record 1, at byte \d+: its label"):
        dataset[1]


@pytest.mark.parametrize("payload", [b"not an image", b""])
def test_a_record_that_cannot_be_decoded_is_named(write, payload):
    with pytest.raises(mx.MXNetError, match=r"a\.rec: record 1, at byte \d+: .* id 1 cannot be"):
        RecordDataset(write([(0, grey(0)), (1, payload)]))[1]

"""The iterators over files, where MXNet has no answer to compare with."""

import multiprocessing
import runpy
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet import MXNetError

from mxcompat.cli import main
from parity import data_samples as samples

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def first(kind, **options):
    return getattr(mx.io, kind)(batch_size=2, **options).next().data[0].asnumpy().tolist()


def images(**options):
    usual = {"path_imgrec": Path("a.rec"), "data_shape": (3, 4, 5), "batch_size": 3}
    return mx.io.ImageRecordIter(**{**usual, **options})


READERS = {
    "csv": ("1,2\n3,4\n", lambda path: first("CSVIter", data_csv=path, data_shape=(2,))),
    "svm": ("1 0:2\n3 1:4\n", lambda path: first("LibSVMIter", data_libsvm=path, data_shape=(2,))),
    "idx": ("1\t0\n3\t8\n", lambda path: mx.recordio.MXIndexedRecordIO(path, "a.rec", "r").idx),
    "lst": (
        "0\t2\té.png\n1\t4\t1.png\n",
        lambda path: mx.image.ImageIter(2, (3, 2, 2), path_imglist=path).next().label[0].asnumpy(),
    ),
}


def assert_reads_as_the_clean_file(kind, content):
    samples.write_records(2)
    Path("0.png").rename("é.png")
    text, read = READERS[kind]
    Path("clean").write_bytes(text.encode())
    Path("größe").write_bytes(content)
    np.testing.assert_equal(read(Path("größe")), read("clean"))


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_text_as_people_save_it(kind, encoding, ending):
    text = (READERS[kind][0] + "\n \n").replace("\n", ending)
    assert_reads_as_the_clean_file(kind, text.encode(encoding))


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("csv", '"1","2",\n3,4,\n,,\n'),
        ("csv", "1\t2.000\n3\t4\n\t\n"),
        ("csv", "1;2.0\n3;4\n;\n"),
        ("idx", '"1"\t"0"\n"3"\t"8"\n'),
        ("lst", '"0"\t"2"\t"é.png"\n1\t4\t"1.png"\t\n'),
    ],
)
def test_text_from_a_spreadsheet(kind, text):
    assert_reads_as_the_clean_file(kind, text.encode())


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("csv", "1,2\n\n3\n", "line 3: .*needs 2 values, not 1"),
        ("csv", "x,y\n1,2\n", "line 1: .*'x'"),
        ("csv", "Sales,\n1,2\n", "line 1: .*'Sales'; if this is a title or a header, remove it"),
        ("csv", "1,5;2,5\n", "line 1: .*use points for decimals"),
        ("csv", "1;2\n1.240;2\n", "line 2: .*1.240 may mark decimals or thousands"),
        ("csv", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("svm", "PK\3\4", "zip archive"),
        ("idx", "\x0a\x23\0\0\0", "expected a table of text"),
        ("lst", '{"images": []}', "JSON"),
        ("csv", "1,2\n1,\n", "line 2: .*empty cells"),
        ("csv", "", "too few samples"),
        ("csv", "<html>", "HTML"),
        ("svm", "1 0:1\n1 2:1\n", "line 2: column 2 is outside"),
        ("svm", "1 -1:1\n", "line 1: column -1"),
        ("svm", "1 0:1 0:2\n", "line 1: .*twice"),
        ("idx", "0\t0\n1\t-8\n", "line 2: .*byte offset"),
        ("lst", "0\t1\ta.png\n1\tb.png\n", "line 2: .*label"),
    ],
)
def test_damaged_text_is_named(kind, text, cause):
    samples.write_records(1)
    Path("bad").write_text(text)
    with pytest.raises(MXNetError, match=f"bad: .*{cause}"):
        READERS[kind][1]("bad")


def test_a_null_character_in_a_listed_name():
    Path("a.lst").write_text("\n" * 600 + "0\t1\ta\0.png\n")
    with pytest.raises(MXNetError, match="null character"):
        READERS["lst"][1]("a.lst")


def test_records_cut_short_are_found_before_the_epoch():
    samples.write_records(20)
    Path("a.rec").write_bytes(Path("a.rec").read_bytes()[:-9])
    for index in "", "a.idx":
        with pytest.raises(MXNetError, match=r"a\.rec: the file is truncated"):
            images(path_imgidx=index, prefetch_buffer=1)


def test_truncated_mnist():
    samples.write_mnist(4)
    Path("images").write_bytes(Path("images").read_bytes()[:-1])
    with pytest.raises(MXNetError, match="images: it ends at byte 39"):
        mx.io.MNISTIter(image="images", label="labels")


def test_a_broken_image_is_named():
    samples.write_records(image=lambda i: b"oops" if i == 4 else samples.encoded(i))
    with pytest.raises(MXNetError, match=r"a\.rec: the record at byte \d+: not an image"):
        list(images())
    with pytest.raises(MXNetError, match=r"a\.rec: record 4: .*not an image"):
        list(mx.image.ImageIter(3, (3, 2, 2), path_imgrec="a.rec"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"data_shape": (5, 2, 2)}, "data_shape"),
        ({"rand_crop": "maybe"}, "rand_crop is 'maybe'"),
        ({"label_width": 2}, "label_width"),
        ({"part_index": 1}, "no part 1"),
        ({"random_resized_crop": True, "rand_crop": True}, "excludes"),
        ({"path_imgrec": "absent"}, "absent"),
    ],
)
def test_bad_options(options, cause):
    samples.write_records()
    with pytest.raises(MXNetError, match=cause):
        images(**options)


def test_unknown_options_are_pointed_out():
    samples.write_records()
    with pytest.warns(UserWarning, match="no option rand_miror"):
        images(rand_miror=True)


def test_seeds_repeat_whatever_the_threads():
    samples.write_records(40)

    def epochs(**options):
        iterator = images(batch_size=20, shuffle=True, rand_crop=True, brightness=0.5, **options)
        seen = [np.concatenate([batch.data[0].asnumpy() for batch in iterator])]
        iterator.reset()
        batches = list(iterator)
        assert sorted(np.concatenate([batch.index for batch in batches])) == list(range(40))
        return [*seen, np.concatenate([batch.data[0].asnumpy() for batch in batches])]

    once = epochs(preprocess_threads=1)
    np.testing.assert_array_equal(once, epochs(preprocess_threads=4, prefetch_buffer=1))
    assert not np.array_equal(*once)
    assert not np.array_equal(once, epochs(seed=1))


def test_filler_is_counted_without_round_batch_and_in_tiny_files():
    samples.write_records(4)
    assert [batch.pad for batch in images(round_batch=False)] == [0, 2]
    iterator = images(batch_size=9)
    for _ in range(2):
        assert [(b.pad, b.index.tolist()) for b in iterator] == [(5, [0, 1, 2, 3] * 2 + [0])]
        iterator.reset()


def test_an_iterator_goes_on_in_a_fork():
    samples.write_records(6)
    iterator = images(batch_size=1)
    iterator.next()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: Path("seen").write_text("".join(str(b.index[0]) for b in iterator))
    )
    child.start()
    child.join(60)
    assert Path("seen").read_text() == "12345"


def test_boxes_are_drawn():
    samples.write_records(2, samples.objects)
    iterator = mx.image.ImageDetIter(1, (3, 100, 100), "a.rec")
    drawn = list(iterator.draw_next(color=(255, 0, 1), id2labels={1: "cat"}))
    assert [canvas[7, 30].tolist() for canvas in drawn] == [[1, 0, 255]] * 2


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


def test_the_example():
    runpy.run_path(Path(__file__).parents[2] / "examples/train_from_rec.py", run_name="__main__")

"""The iterators over image records, where MXNet has no answer to compare with."""

import multiprocessing
import runpy
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet import MXNetError

from parity import data_samples as samples

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def images(**options):
    usual = {"path_imgrec": Path("a.rec"), "data_shape": (3, 4, 5), "batch_size": 3}
    return mx.io.ImageRecordIter(**{**usual, **options})


def test_records_cut_short_are_found_before_the_epoch():
    samples.write_records(20)
    Path("a.rec").write_bytes(Path("a.rec").read_bytes()[:-9])
    for index in "", "a.idx":
        with pytest.raises(MXNetError, match=r"a\.rec: the file is truncated"):
            images(path_imgidx=index, prefetch_buffer=1)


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


def test_the_example():
    runpy.run_path(Path(__file__).parents[2] / "examples/train_from_rec.py", run_name="__main__")

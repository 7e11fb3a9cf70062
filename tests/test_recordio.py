"""RecordIO: round trips, damage, and readers that cross threads and processes."""

import io
import multiprocessing
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet import MXNetError, recordio

from parity import data_samples as samples

pytestmark = pytest.mark.usefixtures("in_empty_folder")

MAGIC = bytes.fromhex("0a23d7ce")


def write(records):
    writer = recordio.MXIndexedRecordIO(Path("é.idx"), Path("é.rec"), "w")
    for key, record in enumerate(records):
        writer.write_idx(key, record)
    writer.close()
    return recordio.MXIndexedRecordIO("é.idx", "é.rec", "r")


def test_random_records_come_back():
    rng, pieces = random.Random(0), [MAGIC, MAGIC, b"a", b"bcd", MAGIC[:2]]
    records = [b"".join(rng.choices(pieces, k=rng.randrange(9))) for _ in range(300)]
    reader = write(records)
    assert list(iter(reader.read, None)) == records
    with open("é.rec", "rb") as stream:
        assert list(recordio.record_offsets(stream)) == list(reader.idx.values())
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reader.read_idx, reader.keys)) == records


@pytest.mark.parametrize("read", [recordio.read_record, lambda x: [*recordio.record_offsets(x)]])
def test_truncation_anywhere_is_found(read):
    write([b"abcd" + MAGIC + b"efghi"])
    whole = Path("é.rec").read_bytes()
    for size in range(1, len(whole)):
        with pytest.raises(MXNetError, match=r"truncated.*byte 0"):
            read(io.BytesIO(whole[:size]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        (MAGIC + b"\xff\xff\xff\x1f", "truncated"),
        (MAGIC + b"\0\0\0\x60", "out of order"),
        (MAGIC + bytes(4) + b"12345678", "no record starts at byte 8"),
    ],
)
def test_damage_is_named(content, cause):
    Path("a.rec").write_bytes(content)
    with pytest.raises(MXNetError, match=rf"a\.rec.*{cause}"):
        list(iter(recordio.MXRecordIO("a.rec", "r").read, None))


def test_an_index_past_the_end_and_a_false_header():
    reader = write([b"a"])
    reader.idx[0] = 400
    with pytest.raises(MXNetError, match="byte 400"):
        reader.read_idx(0)
    with pytest.raises(MXNetError, match="cannot hold the 4294967295 labels"):
        recordio.unpack(b"\xff" * 24)


def test_pickling_disturbs_neither_reader_nor_writer():
    reader = write([b"a", b"b"])
    reader.read()
    assert (pickle.loads(pickle.dumps(reader)).read_idx(0), reader.read()) == (b"a", b"b")
    with pytest.raises(TypeError, match="would empty it"):
        pickle.dumps(recordio.MXRecordIO("b.rec", "w"))


def test_a_fork_reads_on_by_itself():
    records = [bytes([i]) * 9000 for i in range(4)]
    reader, context = write(records), multiprocessing.get_context("fork")
    reader.read()
    child = context.Process(target=lambda: Path("seen").write_bytes(reader.read() + reader.read()))
    child.start()
    child.join()
    assert Path("seen").read_bytes() == records[1] + records[2]
    assert list(iter(reader.read, None)) == records[1:]


def stored():
    """The records in the file that `write` makes, as another process would find them."""
    stream = io.BytesIO(Path("é.rec").read_bytes())
    return list(iter(lambda: recordio.read_record(stream), None))


def rewriter():
    writer = recordio.MXIndexedRecordIO("é.idx", "é.rec", "w")
    writer.write_idx(7, b"new")
    return writer


def test_a_new_file_grows_in_place_and_an_earlier_one_waits_for_the_writer_to_go():
    first = recordio.MXRecordIO("é.rec", "w")
    first.write(b"old")
    assert stored() == [b"old"]
    second = rewriter()
    assert (stored(), os.path.exists("é.idx")) == ([b"old"], False)
    del second
    assert (stored(), sorted(os.listdir())) == ([b"new"], ["é.idx", "é.rec"])


def test_a_reader_sees_what_an_open_writer_has_written():
    write([b"old"])
    writer = rewriter()
    reader = recordio.MXIndexedRecordIO("é.idx", "é.rec", "r")
    writer.write_idx(8, b"more")
    assert (reader.keys, reader.read(), reader.read()) == ([7], b"new", b"more")


def test_the_later_of_two_writers_wins():
    write([b"old"])
    forgotten = rewriter()
    write([b"last"])
    forgotten.close()
    assert stored() == [b"last"]


def test_a_fork_finishes_its_own_writers_and_not_its_parent_s():
    def in_a_fork(work):
        child = multiprocessing.get_context("fork").Process(target=work)
        child.start()
        child.join()

    write([b"old"])
    in_a_fork(lambda: globals().update(never_closed=rewriter()))
    assert stored() == [b"new"]
    writer = recordio.MXRecordIO("é.rec", "w")
    in_a_fork(writer.close)
    assert stored() == [b"new"]


@pytest.mark.parametrize(
    ("ending", "wanted"), [("pass", b"new"), ("raise KeyboardInterrupt", b"old")]
)
def test_a_script_that_never_closes_its_writer(ending, wanted):
    write([b"old"])
    script = f"import mxnet; w = mxnet.recordio.MXRecordIO('é.rec', 'w'); w.write(b'new'); {ending}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert stored() == [wanted]
    assert ("é.rec is as it was" in done.stderr) == (wanted == b"old")


def test_keys_of_text():
    keys = ["{1-2}", '"quoted"', "é 名", "\udce9"]
    writer = recordio.MXIndexedRecordIO("a.idx", "a.rec", "w", str)
    for key in keys:
        writer.write_idx(key, b"")
    with pytest.raises(ValueError, match="breaks the line"):
        writer.write_idx("a\t8", b"")
    assert recordio.MXIndexedRecordIO("a.idx", "a.rec", "r", str).keys == keys


def test_an_emptied_index_is_pointed_out():
    write([b"a"])
    Path("é.idx").write_bytes(b"")
    with pytest.warns(UserWarning, match=r"é\.idx is empty"):
        mx.gluon.data.RecordFileDataset("é.rec")


def test_images_come_back():
    pixels = samples.pixels(0)
    header, again = recordio.unpack_img(recordio.pack_img((0, [1, 2], 3, 0), pixels, 9, ".png"))
    assert (header.label.tolist(), header.id) == ([1, 2], 3)
    np.testing.assert_array_equal(again, pixels)
    assert mx.image.imdecode(recordio.unpack(recordio.pack_img(header, pixels))[1]).shape[2] == 3

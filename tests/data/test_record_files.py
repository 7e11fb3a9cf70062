"""RecordIO: round trips, damage, and readers that cross threads and processes."""

import io
import multiprocessing
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet import MXNetError, recordio

from parity import data_samples as samples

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


def test_images_come_back():
    pixels = samples.pixels(0)
    header, again = recordio.unpack_img(recordio.pack_img((0, [1, 2], 3, 0), pixels, 9, ".png"))
    assert (header.label.tolist(), header.id) == ([1, 2], 3)
    np.testing.assert_array_equal(again, pixels)
    assert mx.image.imdecode(recordio.unpack(recordio.pack_img(header, pixels))[1]).shape[2] == 3

"""Seeded random files: whole ones come back the same, and damaged ones raise MXNetError."""

import contextlib
import io
import json
import os
import pickle
import random
import warnings

import mxnet as mx
import numpy as np
import pytest

from mxcompat.io._lists import read_image_list

#: Set MXCOMPAT_FUZZ_SEEDS to search for longer than CI does.
SEEDS = range(int(os.environ.get("MXCOMPAT_FUZZ_SEEDS", "12")))
DTYPES = ["float32", "float64", "float16", "uint8", "int8", "int32", "int64", "bool"]


def some_name(rng):
    return "".join(rng.choices('ab_:. /"\\\n\té名😀', k=rng.randint(1, 6)))


def some_array(rng):
    shape = [rng.randint(1, 4) for _ in range(rng.randint(1, 4))]
    values = np.random.RandomState(rng.randrange(1000)).randint(-2, 3, shape)
    stype = rng.choice(
        ["default", "default", "row_sparse", "csr" if len(shape) == 2 else "default"]
    )
    if stype == "default":
        return mx.nd.array(values, dtype=rng.choice(DTYPES))
    return mx.nd.array(values).tostype(stype)


def some_graph(rng):
    pool = [mx.sym.var(some_name(rng), lr_mult=rng.random()) for _ in range(2)]
    builders = [
        lambda x, name: mx.sym.BatchNorm(x, eps=rng.random(), name=name),
        lambda x, name: mx.sym.Convolution(x, kernel=(1, 3), num_filter=2, name=name),
        lambda x, name: mx.sym.concat(x, rng.choice(pool), dim=-1, name=name),
        lambda x, name: mx.sym.split(x, 2, name=name)[1],
        lambda x, name: mx.sym.contrib.foreach(lambda a, b: (a + b, b), x, rng.choice(pool))[0],
    ]
    for _ in range(rng.randint(1, 6)):
        pool.append(rng.choice(builders)(rng.choice(pool), some_name(rng)))
    return mx.sym.Group(rng.choices(pool[2:], k=2))


def described(arrays):
    return [(x.stype, x.dtype, x.shape, x.asnumpy().tobytes()) for x in arrays]


@pytest.mark.parametrize("seed", SEEDS)
def test_arrays(tmp_path, seed):
    rng = random.Random(seed)
    arrays = {some_name(rng): some_array(rng) for _ in range(4)}
    mx.nd.save(tmp_path / "é.params", arrays)
    for loaded in mx.nd.load(tmp_path / "é.params"), pickle.loads(pickle.dumps(arrays)):
        assert list(loaded) == list(arrays)
        assert described(loaded.values()) == described(arrays.values())


@pytest.mark.parametrize("seed", SEEDS)
def test_graphs(seed):
    text = some_graph(random.Random(seed)).tojson()
    assert mx.sym.load_json(text).tojson() == text


@pytest.mark.parametrize("seed", SEEDS)
def test_records(tmp_path, seed):
    rng, path = random.Random(seed), str(tmp_path / "a.rec")
    parts = [b"\x0a\x23\xd7\xce", b"\0\0\0\0", b"x"]
    records = [b"".join(rng.choices(parts, k=rng.randint(0, 6))) for _ in range(8)]
    with contextlib.closing(mx.recordio.MXRecordIO(path, "w")) as writer:
        for record in records:
            writer.write(record)
    assert list(iter(mx.recordio.MXRecordIO(path, "r").read, None)) == records


@pytest.mark.parametrize("seed", SEEDS)
def test_npz(tmp_path, seed):
    rng = random.Random(seed)
    arrays = {some_name(rng): some_array(rng).tostype("default") for _ in range(4)}
    stored = {name: x.asnumpy().copy(rng.choice("CF")) for name, x in arrays.items()}
    rng.choice([np.savez, np.savez_compressed])(tmp_path / "a.npz", **stored)
    loaded = mx.nd.load(tmp_path / "a.npz")
    assert (list(loaded), described(loaded.values())) == (list(arrays), described(arrays.values()))


def some_tables(rng):
    """Each format of text: random lines, a function that reads them, and what it should give."""
    rows = [[rng.choice([0, rng.uniform(-9, 9), 1e-30]) for _ in range(3)] for _ in range(5)]
    rows = np.float32(rows).tolist()
    index = [(rng.randrange(2**63), rng.randrange(2**40)) for _ in rows]
    listed = [
        (key, row, "".join(rng.choices("a ,;é名", k=4)) + ".png")
        for (key, _), row in zip(index, rows, strict=True)
    ]

    def batches(kind, option):
        def read(path):
            iterator = kind(**{option: path}, data_shape=(3,), batch_size=1)
            return [batch.data[0].asnumpy()[0].tolist() for batch in iterator]

        return read

    csv = [",".join(map(repr, row)) for row in rows]
    svm = [" ".join(["1", *(f"{i}:{x!r}" for i, x in enumerate(row) if x)]) for row in rows]
    lst = ["\t".join(map(str, [key, *row, name])) for key, row, name in listed]
    return [
        (csv, batches(mx.io.CSVIter, "data_csv"), rows),
        (svm, batches(mx.io.LibSVMIter, "data_libsvm"), rows),
        ([f"{key}\t{offset}" for key, offset in index], mx.recordio.read_index, index),
        (lst, lambda path: list(read_image_list(path)), listed),
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_tables(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "table"
    for lines, read, wanted in some_tables(rng):
        text = rng.choice(["\n", "\r\n", "\n\n"]).join(lines) + rng.choice(["", "\n"])
        path.write_bytes(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
        assert read(path) == wanted


def some_updater(rng):
    name = rng.choice(["adam", "adadelta", "ftrl", "nadam", "nag", "rmsprop", "signum"])
    schedule = mx.lr_scheduler.FactorScheduler(1, np.float64(rng.uniform(0.5, 1)), base_lr=0.1)
    optimizer = mx.optimizer.create(name, learning_rate=0.1, lr_scheduler=schedule)
    updater = mx.optimizer.get_updater(optimizer)
    updater(0, mx.nd.array([rng.random(), -1]), mx.nd.ones(2))
    return updater


@pytest.mark.parametrize("seed", SEEDS)
def test_optimizer_states(seed):
    updaters = some_updater(random.Random(seed)), mx.optimizer.get_updater(mx.optimizer.SGD())
    updaters[1].set_states(updaters[0].get_states(dump_optimizer=True))
    weights = [mx.nd.ones(2) for _ in updaters]
    for updater, weight in zip(updaters, weights, strict=True):
        updater(0, mx.nd.array([1, 2]), weight)
    assert described(weights[:1]) == described(weights[1:])


def refused(load, inputs):
    """How many of `inputs` raise MXNetError. Any other exception fails the test."""
    count = 0
    for data in inputs:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                load(data)
        except mx.MXNetError:
            count += 1
    return count


def damaged_bytes(data, rng):
    for _ in range(60):
        changed = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            changed[rng.randrange(len(changed))] = rng.choice([0, 1, 2, 127, 128, 255])
        yield bytes(changed)


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_arrays(tmp_path, seed):
    rng, archive = random.Random(seed), io.BytesIO()
    mx.nd.save(tmp_path / "a", {"a": some_array(rng), "b": some_array(rng)})
    np.savez(archive, a=np.ones(2))
    single = io.BytesIO()
    np.save(single, np.ones(2))
    for data in (tmp_path / "a").read_bytes(), archive.getvalue(), single.getvalue():
        assert refused(mx.nd.load_frombuffer, damaged_bytes(data, rng))


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_tables_and_records(tmp_path, seed):
    def with_file(read):
        return lambda data: (path.unlink(missing_ok=True), path.write_bytes(data), read(path))

    rng, path = random.Random(seed), tmp_path / "a"
    for lines, read, _ in some_tables(rng):
        assert refused(with_file(read), damaged_bytes("\n".join(lines).encode(), rng))
    with contextlib.closing(mx.recordio.MXRecordIO(path, "w")) as writer:
        writer.write(mx.recordio.pack((0, [1, 2], 0, 0), b"\x0a\x23\xd7\xce"))
    unpack = with_file(lambda x: mx.recordio.unpack(mx.recordio.MXRecordIO(x, "r").read()))
    assert refused(unpack, damaged_bytes(path.read_bytes(), rng))


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_optimizer_states(seed):
    updater = some_updater(rng := random.Random(seed))
    assert refused(updater.set_states, damaged_bytes(updater.get_states(True), rng))


def damaged_documents(text, rng):
    oddities = [None, -1, 1, 10**12, 1.5, "", "(", "-1", "99999999999", "null", [], [[]], {}, True]
    for _ in range(60):
        holder = document = json.loads(text)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            key = "nodes" if holder is document and rng.random() < 0.7 else key
            if not isinstance(holder[key], (dict, list)) or not holder[key] or rng.random() < 0.1:
                break
            holder = holder[key]
        holder[key] = rng.choice(oddities)
        yield json.dumps(document)


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_graphs(seed):
    rng = random.Random(seed)
    documents = damaged_documents(some_graph(rng).tojson(), rng)
    assert refused(lambda text: mx.sym.load_json(text).tojson(), documents)

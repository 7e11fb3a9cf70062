"""Files of arrays: every generation, damage, failed saves, and exchange with the real MXNet."""

import io
import os
import struct
import zipfile

import mxnet as mx
import numpy as np
import pytest
import torch

VALUES = np.arange(6, dtype="float32").reshape(2, 3)
SHAPE = struct.pack("<i2q", 2, 2, 3)
ON_GPU_7 = struct.pack("<iii", 2, 7, 0) + VALUES.tobytes()
RECORDS = {
    "v0": struct.pack("<3I", 2, 2, 3) + ON_GPU_7,
    "V1": struct.pack("<I", 0xF993FAC8) + SHAPE + ON_GPU_7,
    "V2": struct.pack("<Ii", 0xF993FAC9, 0) + SHAPE + ON_GPU_7,
    "V3": struct.pack("<Ii", 0xF993FACA, 0) + SHAPE + ON_GPU_7,
}


def listing(record, count=1):
    return struct.pack("<3Q", 0x112, 0, count) + record + struct.pack("<2Q", 1, 1) + b"w"


@pytest.mark.parametrize("generation", RECORDS)
def test_each_generation(generation):
    array = mx.nd.load_frombuffer(listing(RECORDS[generation]))["w"]
    np.testing.assert_array_equal(array.asnumpy(), VALUES)
    assert array.context == mx.cpu()


def test_no_array_round_trips(tmp_path):
    mx.nd.save(tmp_path / "a", mx.nd.load_frombuffer(listing(struct.pack("<I", 0))))
    assert mx.nd.load(tmp_path / "a")["w"].dtype is None


def test_published_legacy_file(shared):
    arrays = mx.nd.load(shared / "files/upstream-legacy-v0/legacy_ndarray.v0")
    assert [x.asnumpy().tolist() for x in arrays] == [list(range(128))] * 6


def test_truncation_anywhere(tmp_path):
    whole, path = listing(RECORDS["V2"]), tmp_path / "cut.params"
    for length in range(1, len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(mx.MXNetError, match=r"cut\.params.*truncated"):
            mx.nd.load(path)


def torch_checkpoint():
    stream = io.BytesIO()
    torch.save({}, stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"\n<!DOCTYPE html><html>", "HTML"),
        (b"\x1f\x8b\x08", "gzip"),
        (b'{"nodes": []}', "graph"),
        (torch_checkpoint(), "PyTorch checkpoint"),
        (listing(RECORDS["V2"], count=2**60), "truncated"),
        (listing(RECORDS["V2"].replace(SHAPE, struct.pack("<i2q", 2, 2**20, 2**20))), "truncated"),
        (listing(RECORDS["V2"].replace(SHAPE, struct.pack("<i2q", 2, -2, 3))), "impossible"),
        (listing(RECORDS["V2"].replace(SHAPE, struct.pack("<i", 10**6))), "axes"),
        (listing(RECORDS["V2"].replace(ON_GPU_7, struct.pack("<iii", 1, 0, 99))), "dtype flag 99"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_files_name_the_cause(tmp_path, contents, cause):
    (tmp_path / "wrong.params").write_bytes(contents)
    with pytest.raises(mx.MXNetError, match=rf"wrong\.params.*{cause}"):
        mx.nd.load(tmp_path / "wrong.params")


def test_absent_file(tmp_path):
    with pytest.raises(mx.MXNetError, match="absent: No such file"):
        mx.nd.load(tmp_path / "absent")


def test_numpy_formats_of_mxnet_2(tmp_path):
    np.savez(tmp_path / "named", **{"arg:w": np.asfortranarray(VALUES), "a/b": np.int64(3)})
    np.savez(tmp_path / "listed", VALUES, VALUES + 1)
    np.save(tmp_path / "single", VALUES)
    named = mx.nd.load(tmp_path / "named.npz")
    assert named["a/b"].asnumpy() == 3
    for array in (
        named["arg:w"],
        mx.nd.load(tmp_path / "listed.npz")[1] - 1,
        *mx.nd.load(tmp_path / "single.npy"),
    ):
        np.testing.assert_array_equal(array.asnumpy(), VALUES)


def test_sparse_members_of_npz(tmp_path):
    parts = {"data": np.float32([5]), "indices": [1], "indptr": [0, 0, 1], "shape": [2, 2]}
    np.savez(tmp_path / "m", **{f"w/{name}": np.asarray(x) for name, x in parts.items()})
    with zipfile.ZipFile(tmp_path / "m.npz", "a") as archive:
        archive.writestr("w/format.npy", b"\x93NUMPY\x01\x00\x03\x00{(\ncsr")
    array = mx.nd.load(tmp_path / "m.npz")["w"]
    assert (array.stype, array.asnumpy().tolist()) == ("csr", [[0, 0], [0, 5]])


def test_pickled_npz_is_not_run(tmp_path):
    np.savez(tmp_path / "objects", w=np.array([{}], dtype=object))
    with pytest.raises(mx.MXNetError, match="dtype"):
        mx.nd.load(tmp_path / "objects.npz")


@pytest.mark.parametrize("save", [lambda x: mx.nd.save(x, mx.nd.ones(1)), mx.sym.var("x").save])
def test_failed_save_leaves_the_old_file(tmp_path, monkeypatch, save):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "kept").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(mx.MXNetError, match="kept: No space left"):
        save(tmp_path / "kept")
    assert [(x.name, x.read_text()) for x in tmp_path.iterdir()] == [("kept", "old")]


def test_save_keeps_permissions_and_links(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o640)
    link.symlink_to(target)
    mx.nd.save(link, mx.nd.ones(1))
    assert link.is_symlink()
    assert (target.stat().st_mode & 0o777, len(mx.nd.load(target))) == (0o640, 1)


EXCHANGE = """
import mxnet as mx
symbol, args, aux = mx.model.load_checkpoint("{source}", 1)
executor = symbol.simple_bind(mx.cpu(), data=(2, 3))
executor.copy_params_from(args, aux)
mx.nd.save("{target}.out", executor.forward(data=mx.nd.arange(6).reshape(2, 3)))
mx.model.save_checkpoint("{target}", 1, symbol, args, aux)
"""


def test_checkpoints_pass_through_the_real_mxnet(tmp_path, monkeypatch, real_mxnet):
    monkeypatch.chdir(tmp_path)
    net = mx.sym.BatchNorm(
        mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=2, name="é"), name="bn"
    )
    executor = net.simple_bind(mx.cpu(), data=(2, 3))
    for array in executor.arg_arrays + executor.aux_arrays:
        mx.nd.random.uniform(0.5, 1, out=array)
    args = {name: x for name, x in executor.arg_dict.items() if name != "data"}
    mx.model.save_checkpoint("ours", 1, net, args, executor.aux_dict)
    real_mxnet(EXCHANGE.format(source="ours", target="theirs"))
    exec(EXCHANGE.format(source="theirs", target="again"), {})
    for ending in ("-0001.params", "-symbol.json"):
        assert (
            len({(tmp_path / (x + ending)).read_bytes() for x in ("ours", "theirs", "again")}) == 1
        )
    np.testing.assert_allclose(
        *(mx.nd.load(f"{x}.out")[0].asnumpy() for x in ("theirs", "again")), 1e-5
    )

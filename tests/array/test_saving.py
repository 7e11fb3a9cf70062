"""Files of arrays: every generation, damage, failed saves, and exchange with the real MXNet."""

import io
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
        (b"a.params".ljust(257, b"\0") + b"ustar", "tar archive"),
        (b"7z\xbc\xaf\x27\x1c", "7z archive"),
        (b'{"nodes": []}', "graph"),
        ('{"nodes": []}'.encode("utf-16"), "graph"),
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


def npy(values):
    stream = io.BytesIO()
    np.save(stream, values)
    return stream.getvalue()


def npz(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(f"{name}.npy", content)
    return stream.getvalue()


def sparse_npz(stype=b"csr", **changes):
    parts = {"data": np.float32([5]), "indices": [1], "indptr": [0, 0, 1], "shape": [2, 2]}
    members = {f"w/{name}": npy(x) for name, x in (parts | changes).items()}
    return npz(members | {"w/format": b"\x93NUMPY\x01\x00\x03\x00{(\n" + stype})


def test_sparse_members_of_npz():
    array = mx.nd.load_frombuffer(sparse_npz())["w"]
    assert (array.stype, array.asnumpy().tolist()) == ("csr", [[0, 0], [0, 5]])


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (sparse_npz(indices=[2]), "outside 0 to 1"),
        (sparse_npz(indices=[0.5]), "not vectors of int"),
        (sparse_npz(indptr=[0, 2, 1]), "row pointers"),
        (sparse_npz(data=[], indices=[], indptr=[], shape=[2**40, 2]), "row pointers"),
        (sparse_npz(shape=[2, -1]), "impossible"),
        (sparse_npz(shape=[[2], [2]]), "impossible"),
        (sparse_npz(b"row_sparse", data=[[1, 2]], indices=[]), "do not fit"),
        (npz({"w": npy(VALUES).replace(b"(2, 3)", b"(1, 3)")}), "more bytes than its shape"),
        (
            npz({"w": npy(VALUES).replace(b"(2, 3), }" + b" " * 9, b"(1000000000000,),}")}),
            "truncated",
        ),
        (npz({"w": npy(VALUES)}, zipfile.ZIP_LZMA), "method 14"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_members_of_npz(contents, cause):
    with pytest.raises(mx.MXNetError, match=f"array 'w' is damaged: .*{cause}"):
        mx.nd.load_frombuffer(contents)


def test_sparse_indices_out_of_range(tmp_path):
    mx.nd.save(path := tmp_path / "a.params", mx.nd.array([[0], [1]]).tostype("row_sparse"))
    path.write_bytes(path.read_bytes()[:-16] + struct.pack("<2q", 2, 0))
    with pytest.raises(mx.MXNetError, match=r"array 1 of 1, at byte \d+: .*outside 0 to 1"):
        mx.nd.load(path)


@pytest.mark.parametrize(
    "whole",
    [listing(RECORDS["V2"]), npy(VALUES), npz({"w": npy(VALUES)})],
    ids=["V2", "npy", "npz"],
)
def test_truncation_anywhere(tmp_path, whole):
    path = tmp_path / "cut.params"
    for length in range(1 if whole.startswith(b"\x12") else 4, len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(mx.MXNetError, match=r"cut\.params.*truncated"):
            mx.nd.load(path)


def test_pickled_npz_is_not_run(tmp_path):
    np.savez(tmp_path / "objects", w=np.array([{}], dtype=object))
    with pytest.raises(mx.MXNetError, match="dtype"):
        mx.nd.load(tmp_path / "objects.npz")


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

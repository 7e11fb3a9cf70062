"""A small file takes little time and memory, and puts nothing but text on a terminal."""

import zipfile

import mxnet as mx
import numpy as np
import pytest

from mxcompat import migrate
from mxcompat._array import npz
from mxcompat.cli import main


def test_a_graph_cannot_claim_endless_layers():
    net = mx.sym.RNN(mx.sym.var("data"), state_size=1, num_layers=10**9, mode="gru")
    with pytest.raises(mx.MXNetError, match="num_layers"):
        net.infer_shape(data=(1, 1, 1))


def test_listing_an_archive_reads_only_headers(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.params", "w") as archive, archive.open("a.npy", "w") as file:
        header = {"descr": "<f4", "fortran_order": False, "shape": (2**40,)}
        np.lib.format.write_array_header_1_0(file, header)
    assert migrate.inspect(tmp_path / "a.params")["elements"] == 2**40


def test_an_archive_that_inflates_past_the_limit_is_refused(tmp_path, monkeypatch):
    np.savez_compressed(tmp_path / "a.npz", a=np.zeros(2**18, "float32"))
    assert mx.nd.load(tmp_path / "a.npz")["a"].shape == (2**18,)
    monkeypatch.setattr(npz, "_ALWAYS_INFLATED", 2**19)
    with pytest.raises(mx.MXNetError, match=r"a\.npz: .* limit is 100 times"):
        mx.nd.load(tmp_path / "a.npz")


def test_a_name_puts_no_escape_on_the_terminal(tmp_path, capsys):
    mx.model.save_checkpoint(f"{tmp_path}/m", 0, mx.sym.relu(mx.sym.var("e\x1b[31m")), {}, {})
    assert main(["convert", f"{tmp_path}/m", "-o", f"{tmp_path}/out"]) == 1
    assert main(["inspect", f"{tmp_path}/m-symbol.json"]) == 0
    printed = capsys.readouterr()
    assert "\x1b" not in printed.out + printed.err
    assert "[31m" in printed.out

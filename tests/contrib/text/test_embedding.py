"""What cannot be recorded from MXNet: our errors, files on disk, and where MXNet goes wrong."""

import hashlib
import sys
import zipfile
from types import SimpleNamespace
from unittest import mock

import mxnet as mx
import numpy as np
import pytest
from mxnet.contrib.svrg_optimization.svrg_module import SVRGModule
from mxnet.contrib.text import embedding

from parity.networks import noise

VECTORS = b"cat 1 2\ndog 3 4\n"


@pytest.fixture
def glove(monkeypatch, tmp_path):
    """Loads a GloVe file that holds VECTORS, from `tmp_path`, on a machine that is offline."""
    name = "glove.6B.50d.txt"
    digest = hashlib.sha1(VECTORS).hexdigest()
    monkeypatch.setitem(embedding.GloVe.pretrained_file_name_sha1, name, digest)
    monkeypatch.setattr(mx.gluon._downloads, "_fetch", mock.Mock(side_effect=OSError("offline")))
    (tmp_path / "glove").mkdir()
    return lambda: embedding.create("glove", pretrained_file_name=name, embedding_root=tmp_path)


def test_published_vectors_are_read_from_disk(glove, tmp_path):
    (tmp_path / "glove/glove.6B.50d.txt").write_bytes(VECTORS)
    assert glove().get_vecs_by_tokens("dog").asnumpy().tolist() == [3, 4]


def test_only_the_wanted_member_of_an_archive_is_unpacked(glove, tmp_path):
    with zipfile.ZipFile(tmp_path / "glove/glove.6B.zip", "w") as archive:
        archive.writestr("glove.6B.50d.txt", VECTORS)
        archive.writestr("other.txt", "")
    assert glove().idx_to_token == ["<unk>", "cat", "dog"]
    assert not (tmp_path / "glove/other.txt").exists()


def test_a_failed_download_says_which_file_to_put_where(glove, tmp_path):
    with pytest.raises(mx.MXNetError, match=r"offline\. Put glove\.6B\.50d\.txt") as caught:
        glove()
    assert str(tmp_path / "glove/glove.6B.50d.txt") in str(caught.value)


@pytest.mark.parametrize("line", ["emu 1 2 3", "emu 1 x", "emu"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "words").write_bytes(VECTORS + line.encode())
    with pytest.raises(ValueError, match="words, line 3"):
        embedding.CustomEmbedding(tmp_path / "words")


def test_reserved_tokens_do_not_shift_the_vectors(tmp_path):
    (tmp_path / "words").write_bytes(VECTORS)
    words = embedding.CustomEmbedding(tmp_path / "words", reserved_tokens=["<pad>", "dog"])
    vectors = words.get_vecs_by_tokens(["<pad>", "cat", "dog"])
    assert vectors.asnumpy().tolist() == [[0, 0], [1, 2], [3, 4]]


@pytest.mark.parametrize(("devices", "on_store"), [(1, "1"), (2, "1"), (2, "0")])
def test_svrg_follows_its_formula_over_several_snapshots(monkeypatch, devices, on_store):
    monkeypatch.setenv("MXNET_UPDATE_ON_KVSTORE", on_store)
    x, y = noise(8, 3), noise(8, 1, seed=1)
    scores = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=1, no_bias=True, name="full")
    loss = mx.sym.LinearRegressionOutput(scores, name="softmax")
    module = SVRGModule(loss, context=[mx.cpu(i) for i in range(devices)], update_freq=2)
    options = {"optimizer_params": {"learning_rate": 0.5}, "initializer": mx.init.One()}
    module.fit(mx.io.NDArrayIter(x, y, 4), eval_metric="mse", num_epoch=5, **options)

    def gradient(weight, rows):
        data = x[rows].asnumpy()
        return (data @ weight - y[rows].asnumpy()[:, 0]) @ data / len(data)

    weight = np.ones(3)
    for epoch in range(5):
        if epoch % 2 == 0:
            snapshot, mean = weight, gradient(weight, slice(0, 8))
        for rows in (slice(0, 4), slice(4, 8)):
            weight = weight - 0.5 * (gradient(weight, rows) - gradient(snapshot, rows) + mean)
    got = module.get_params()[0]["full_weight"].asnumpy()[0]
    np.testing.assert_allclose(got, weight, atol=1e-5)


def test_metrics_go_to_tensorboard(monkeypatch):
    writers = mock.Mock()
    monkeypatch.setitem(sys.modules, "torch.utils.tensorboard", writers)
    metric = mx.metric.MAE()
    metric.update([mx.nd.zeros(2)], [mx.nd.ones(2)])
    callback = mx.contrib.tensorboard.LogMetricsCallback("logs", "train")
    callback(SimpleNamespace(epoch=3, eval_metric=metric))
    writers.SummaryWriter("logs").add_scalar.assert_called_once_with("train-mae", 1, global_step=3)

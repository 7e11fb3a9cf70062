"""Downloads and published weights, against a server on this machine."""

import functools
import hashlib
import http.server
import threading
import zipfile

import mxnet as mx
import pytest
from mxnet.gluon import utils
from mxnet.gluon.model_zoo import model_store, vision

pytest.importorskip("requests")


def sha1(content):
    return hashlib.sha1(content).hexdigest()


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """The folder that is served as the repository."""
    folder = tmp_path / "site"
    (folder / "gluon/models").mkdir(parents=True)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("MXNET_GLUON_REPO", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("MXNET_HOME", str(tmp_path / "home"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


def test_a_file_is_fetched_only_when_needed(site, tmp_path):
    url, target = utils._get_repo_url() + "a.txt", tmp_path / "a.txt"
    (site / "a.txt").write_bytes(b"one")
    assert utils.download(url, tmp_path) == str(target)
    (site / "a.txt").write_bytes(b"two")
    utils.download(url, target)
    assert target.read_bytes() == b"one"
    utils.download(url, target, sha1_hash=sha1(b"two"))
    assert target.read_bytes() == b"two"
    (site / "a.txt").write_bytes(b"three")
    utils.download(url, target, overwrite=True)
    assert utils.check_sha1(target, sha1(b"three"))


@pytest.mark.parametrize(("name", "cause"), [("absent", "status 404"), ("wrong", "SHA-1")])
def test_a_failed_download_keeps_the_old_file(site, tmp_path, capsys, name, cause):
    (site / "wrong").write_bytes(b"wrong")
    target = tmp_path / "kept"
    target.write_bytes(b"old")
    with pytest.raises(RuntimeError, match=f"{cause}.*put it at .*kept"):
        utils.download(utils._get_repo_url() + name, target, sha1_hash=sha1(b"new"), retries=2)
    assert capsys.readouterr().out.count("Downloading") == 2
    assert target.read_bytes() == b"old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kept", "site"]


def publish(site, monkeypatch, name, content, claimed=None):
    monkeypatch.setitem(model_store._model_sha1, name, sha1(claimed or content))
    stem = f"{name}-{model_store.short_hash(name)}"
    with zipfile.ZipFile(site / f"gluon/models/{stem}.zip", "w") as archive:
        archive.writestr(f"{stem}.params", content)
    return site / f"gluon/models/{stem}.zip"


def test_pretrained_weights_are_fetched_once(site, tmp_path, monkeypatch):
    original, x = vision.mobilenet0_25(classes=2), mx.nd.ones((1, 3, 8, 8))
    original.initialize(mx.init.Normal(1))
    wanted = original(x).asnumpy().tolist()
    original.save_parameters(tmp_path / "weights")
    archive = publish(site, monkeypatch, "mobilenet0.25", (tmp_path / "weights").read_bytes())
    for _ in range(2):
        net = vision.get_model("MobileNet0.25", pretrained=True, classes=2)
        assert net(x).asnumpy().tolist() == wanted
        archive.unlink(missing_ok=True)
    folder = tmp_path / "home/models"
    assert [path.name for path in folder.iterdir()] == [f"{archive.stem}.params"]
    model_store.purge()
    assert not list(folder.iterdir())


def test_absent_weights_say_which_file_goes_where(tmp_path):
    with pytest.raises(mx.MXNetError, match=r"404.*alexnet-44335d1f\.params.*put it in .*mine"):
        vision.alexnet(pretrained=True, root=tmp_path / "mine")


def test_weights_with_another_checksum_are_not_kept(site, tmp_path, monkeypatch):
    publish(site, monkeypatch, "alexnet", b"damaged", claimed=b"whole")
    with pytest.raises(mx.MXNetError, match="another checksum"):
        model_store.get_model_file("alexnet")
    assert not list((tmp_path / "home/models").iterdir())

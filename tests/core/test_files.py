"""Every way to save: a full disk or a kill leaves the earlier files, and links and modes stay."""

import contextlib
import hashlib
import io
import multiprocessing
import os
import resource
import signal
import types
import zipfile
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
from mxnet.base import _LIB, c_handle_array, check_call
from mxnet.gluon.contrib import estimator
from mxnet.gluon.model_zoo import model_store

from mxcompat import cli, migrate
from parity import data_samples as samples

pytestmark = pytest.mark.usefixtures("in_empty_folder")

#: Each of these prepares in the working folder, and returns a function that saves into "out".
SAVERS = []


def saver(prepare):
    SAVERS.append(prepare)
    return prepare


def graph():
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=200, name="fc")
    return mx.sym.SoftmaxOutput(net, name="softmax")


def fitted(module):
    module.fit(mx.io.NDArrayIter(np.eye(2), np.arange(2), 2), optimizer="adam", num_epoch=1)
    return module


def trained():
    net = mx.gluon.nn.Dense(200, in_units=2)
    net.initialize()
    net.hybridize()
    trainer = mx.gluon.Trainer(net.collect_params(), "adam")
    with mx.autograd.record():
        net(mx.nd.ones((1, 2))).backward()
    trainer.step(1)
    return net, trainer


def command(line):
    def run():
        with contextlib.redirect_stderr(io.StringIO()) as errors:
            if cli.main(line.split()):
                raise mx.MXNetError(errors.getvalue())

    return run


@saver
def arrays(monkeypatch):
    return lambda: mx.nd.save("out/a", [mx.nd.ones(9), mx.nd.eye(3).tostype("csr")])


@saver
def numpy_arrays(monkeypatch):
    return mx.util.use_np(lambda: mx.npx.save("out/a", mx.np.ones(())))


@saver
def arrays_from_c(monkeypatch):
    held = [mx.nd.ones(9)]
    return lambda: check_call(_LIB.MXNDArraySave(b"out/a", 1, c_handle_array(held), None))


@saver
def symbol(monkeypatch):
    return lambda: graph().save("out/a")


@saver
def checkpoint(monkeypatch):
    params = fitted(mx.mod.Module(graph())).get_params()
    return lambda: mx.model.save_checkpoint("out/a", 1, graph(), *params)


@saver
def module_checkpoint(monkeypatch):
    module = fitted(mx.mod.Module(graph()))
    return lambda: module.save_checkpoint("out/a", 1, save_optimizer_states=True)


@saver
def bucketing_checkpoint(monkeypatch):
    module = mx.mod.BucketingModule(lambda key: (graph(), ["data"], ["softmax_label"]), 2)
    module.bind([("data", (1, 2))], [("softmax_label", (1,))])
    module.init_params()
    return lambda: module.save_checkpoint("out/a", 1)


@saver
def exported_block(monkeypatch):
    net, _ = trained()
    return lambda: net.export("out/a")


@saver
def saved_block(monkeypatch):
    net, _ = trained()
    return lambda: net.save("out/a")


@saver
def trainer_states(monkeypatch):
    _, trainer = trained()
    return lambda: trainer.save_states("out/a")


@saver
def estimator_checkpoint(monkeypatch):
    net, trainer = trained()
    owner = types.SimpleNamespace(net=net, trainer=trainer)
    return lambda: estimator.CheckpointHandler("out")._save(owner, "a")


@saver
def records(monkeypatch):
    def save():
        with contextlib.closing(mx.recordio.MXRecordIO("out/a.rec", "w")) as writer:
            writer.write(b"first")
            writer.write(b"second")

    return save


@saver
def indexed_records(monkeypatch):
    def save():
        writer = mx.recordio.MXIndexedRecordIO("out/a.idx", "out/a.rec", "w", str)
        for key in "a" * 40, "b" * 40:
            writer.write_idx(key, b"record")

    return save


@saver
def image_lists(monkeypatch):
    samples.write_records(5)
    return command("im2rec --list --train-ratio=0.3 out/a .")


@saver
def packed_images(monkeypatch):
    samples.write_records(3)

    def save():
        Path("out/a.lst").symlink_to("../a.lst")
        try:
            command("im2rec out/a .")()
        finally:
            os.remove("out/a.lst")

    return save


@saver
def conversion(monkeypatch):
    checkpoint(monkeypatch)()
    Path("out").rename("in")
    return command("convert in --input data:1,2 -o out --force")


def weights_to(ending):
    def prepare(monkeypatch):
        if ending == "safetensors":
            pytest.importorskip("safetensors")
        trained()[0].save_parameters("a.params")
        migrate.convert_weights("a.params", "a.pt")
        return command(
            f"weights a.{'pt' if ending == 'params' else 'params'} -o out/a.{ending} --force"
        )

    return pytest.param(prepare, id=f"weights_to_{ending}")


SAVERS += map(weights_to, ["pt", "safetensors", "params"])


@saver
def trace(monkeypatch):
    def save():
        mx.profiler.set_config(filename="out/a.json")
        mx.profiler.dump()

    return save


def serve(monkeypatch, content):
    response = types.SimpleNamespace(
        status_code=200, iter_content=lambda chunk_size: [content], close=lambda: None
    )
    monkeypatch.setattr(pytest.importorskip("requests"), "get", lambda *a, **k: response)


@saver
def download(monkeypatch):
    serve(monkeypatch, b"fetched")
    return lambda: mx.gluon.utils.download("http://example.invalid/a", "out", overwrite=True)


@saver
def pretrained_weights(monkeypatch):
    content, packed = bytes(5000), io.BytesIO()
    monkeypatch.setitem(model_store._model_sha1, "a", hashlib.sha1(content).hexdigest())
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"a-{model_store.short_hash('a')}.params", content)
    serve(monkeypatch, packed.getvalue())
    return lambda: model_store.get_model_file("a", "out")


REFUSED = 42


def status_of(save, room=resource.RLIM_INFINITY, reaction=signal.SIG_IGN):
    """Save in a child whose files cannot grow past `room` bytes: writes then fail, or kill it."""

    def child():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        signal.signal(signal.SIGXFSZ, reaction)
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                save()
        except mx.MXNetError as error:
            if "File too large" in str(error) and "out/" in str(error):
                os._exit(REFUSED)
            raise

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    return process.exitcode


@pytest.mark.parametrize("prepare", SAVERS)
def test_saving_over_earlier_files(prepare, monkeypatch):
    Path("out").mkdir()
    save = prepare(monkeypatch)
    Path("out").mkdir(exist_ok=True)
    assert status_of(save) == 0
    sizes = {path: path.stat().st_size for path in Path("out").iterdir()}
    Path("real").mkdir()
    for path in sizes:
        path.rename(real := Path("real", path.name).absolute())
        real.write_bytes(b"earlier")
        real.chmod(0o640)
        path.symlink_to(real)

    # The largest file is the one to fail, so the others of its set have been written in full.
    room = max(sizes.values()) * 9 // 10
    assert status_of(save, room) == REFUSED
    assert sorted(os.listdir("real")) == sorted(os.listdir("out"))
    assert {path.read_bytes() for path in sizes} == {b"earlier"}

    assert status_of(save) == 0
    for path in sizes:
        assert (path.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)
        assert path.read_bytes() != b"earlier"
        path.write_bytes(b"earlier")

    assert status_of(save, room, signal.SIG_DFL) == -signal.SIGXFSZ
    assert {path.read_bytes() for path in sizes} == {b"earlier"}


def test_no_file_of_a_set_moves_until_all_are_on_disk(monkeypatch):
    net, _ = trained()
    outcomes = iter([None, OSError(28, "No space left on device")])

    def fsync(descriptor):
        if error := next(outcomes):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(mx.MXNetError, match=r"a-0000\.params: No space left"):
        net.export("a")
    assert not os.listdir()


def test_a_subclass_finds_the_file_that_it_has_just_saved(tmp_path):
    class Uploading(mx.mod.Module):
        def save_params(self, fname):
            super().save_params(fname)
            self.uploaded = Path(fname).read_bytes()

    module = fitted(Uploading(graph()))
    module.save_checkpoint(str(tmp_path / "net"), 1, save_optimizer_states=True)
    assert module.uploaded == (tmp_path / "net-0001.params").read_bytes()


def test_saving_where_open_files_cannot_be_replaced(tmp_path, monkeypatch):
    def refuse(source, target):
        raise PermissionError("Access is denied")

    monkeypatch.setattr("mxcompat._core.files.RENAMES_OPEN_FILES", False)
    monkeypatch.setattr("os.replace", refuse)
    for value in (1, 2):
        mx.nd.save(tmp_path / "a.params", mx.nd.array([value]))
        writer = mx.recordio.MXRecordIO(tmp_path / "a.rec", "w")
        writer.write(bytes([value]))
        assert mx.recordio.MXRecordIO(tmp_path / "a.rec", "r").read() == bytes([value])
        writer.close()
        assert mx.nd.load(tmp_path / "a.params")[0].asscalar() == value
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.params", "a.rec"]

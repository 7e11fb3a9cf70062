"""Checkpoints as people have them: in archives, by gates, in buckets, live, and for training."""

import io
import json
import runpy
import tarfile
import zipfile

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat.cli import main
from mxcompat.migrate import archives, convert

sym = mx.sym
X = sym.var("data")


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def tarred(members, mode="w:gz"):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode=mode) as archive:
        for name, data in members.items():
            (member := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(member, io.BytesIO(data))
        (link := tarfile.TarInfo("link-symbol.json")).type = tarfile.SYMTYPE
        link.linkname = "elsewhere"
        archive.addfile(link)
    return stream.getvalue()


SHAPES = json.dumps([{"name": "data", "shape": [2, 3, 8, 8]}]).encode()
ROWS = [
    {"data_name": "data", "data_shape": [0, 3, 8, 8]},
    {"data_name": "softmax_label", "data_shape": [0]},
]
SIGNATURE = {
    "signature.json": json.dumps({"inputs": ROWS}).encode(),
    "service.py": b"raise SystemExit",
}
PACKINGS = {
    "sagemaker": lambda x: tarred({"model_algo-1": zipped({**x, "net-shapes.json": SHAPES})}),
    "script mode": lambda x: tarred(
        {**x, "model-shapes.json": SHAPES, "code/src.tar.gz": b"\x1f\x8b"}
    ),
    "model server": lambda x: zipped({**x, **SIGNATURE, "MAR-INF/MANIFEST.json": b"{}"}),
    "from a mac": lambda x: zipped(
        {**SIGNATURE, **{a + k: v for k, v in x.items() for a in ("m/", "__MACOSX/m/._")}}
    ),
    "odd paths": lambda x: tarred({f"../up/{k}": v for k, v in {**x, **SIGNATURE}.items()}, "w"),
}


@pytest.fixture
def members(convnet):
    return {path.name: path.read_bytes() for path in convnet.folder.iterdir()}


def pack(convnet, data):
    (folder := convnet.folder / "packed").mkdir()
    (folder / "model.bin").write_bytes(data)
    return {"sources": [str(folder / "model.bin")], "inputs": {}}


@pytest.mark.parametrize("kind", PACKINGS)
def test_archives(convnet, members, kind):
    model, data = convnet.convert(**pack(convnet, PACKINGS[kind](members))), torch.rand(3, 3, 8, 8)
    wanted = convnet.run(data=data).outputs[0].asnumpy()
    np.testing.assert_allclose(model(data).detach(), wanted, atol=1e-6)
    assert {x.name for x in convnet.folder.iterdir()} == {*members, "packed", "out"}


FAULTS = {
    "cannot be read|can be read": lambda x: tarred(x)[:300],
    "model.bin:net-0000.params": lambda x: zipped(
        {**x, "net-0000.params": x["net-0000.params"][:99]}
    ),
    "more than 3 deep": lambda x: zipped({"a": zipped({"b": zipped({"c": zipped(x)})})}),
    "unpacks to over": lambda x: tarred({**x, "zeros": bytes(2**21)}),
    "the limit for its size": lambda x: tarred({"x" * 2**21: b""}),
    "more than 20 members": lambda x: zipped({str(i): b"" for i in range(21)}),
    "mxcompat weights": lambda x: tarred({"model_algo-1": x["net-0000.params"]}),
    "does not describe inputs": lambda x: zipped({**x, "net-shapes.json": b"[1]"}),
}


@pytest.mark.parametrize("message", FAULTS)
def test_archives_that_are_refused(convnet, members, message, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 2**20)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 20)
    with pytest.raises(mx.MXNetError, match=message):
        convert(*pack(convnet, FAULTS[message](members))["sources"], folder=convnet.out)


@pytest.mark.parametrize("fused", [True, False])
@pytest.mark.parametrize("mode", ["lstm", "gru", "rnn_tanh"])
def test_weights_saved_gate_by_gate(saved, mode, fused, capsys):
    cell = mx.rnn.FusedRNNCell(3, 2, mode, bidirectional=True)
    cell = cell if fused else cell.unfuse()
    checkpoint = saved(cell.unroll(4, X, merge_outputs=True)[0], data=(2, 4, 5))
    mx.rnn.save_rnn_checkpoint(cell, checkpoint.prefix, 0, checkpoint.symbol, checkpoint.args, {})
    model, data = checkpoint.convert(), torch.rand(3, 4, 5)
    wanted = checkpoint.run(data=data).outputs[0].asnumpy()
    np.testing.assert_allclose(model(data).detach(), wanted, atol=1e-5)
    assert "warning" not in capsys.readouterr().err


@pytest.mark.parametrize("steps", [4, 10])
def test_a_bucketing_model(tmp_path, steps):
    cell = mx.rnn.GRUCell(3)

    def graph(length):
        return cell.unroll(length, X, merge_outputs=True)[0], ["data"], []

    module = mx.mod.BucketingModule(graph, 10)
    module.bind([("data", (2, 10, 5))], for_training=False)
    module.init_params(mx.init.Uniform(0.5))
    module.switch_bucket(4, [("data", (2, 4, 5))])
    module.save_checkpoint(str(tmp_path / "m"), 1)
    for source in (tmp_path / "m", tmp_path):
        with pytest.warns(match=f"m-{steps}-symbol.json is the largest"):
            options = {"folder": tmp_path / "out", "force": True}
            assert convert(source, inputs={"data": (2, steps, 5)}, **options).check.passed


def test_a_gluonts_predictor(saved, capsys):
    checkpoint = saved(
        sym.broadcast_add(sym.var("data2"), sym.var("data0")), data0=(2, 1), data2=(2, 4)
    )
    folder = checkpoint.folder
    for path in list(folder.iterdir()):
        path.rename(folder / f"prediction_{path.name}")
    (folder / "parameters.json").write_text('{"input_names": ["scale", "unused", "past"]}')
    inputs = {"scale": (2, 1), "unused": (2,), "past": (2, 4)}
    model = checkpoint.convert(sources=[str(folder)], inputs=inputs)
    assert model(scale=torch.ones(1, 1), unused=None, past=torch.ones(1, 2)).tolist() == [[2, 2]]
    (folder / "prediction_net-symbol.json").unlink()
    (folder / "prediction_net-network.json").write_text('{"class": "gluonts.mx.Network"}')
    assert checkpoint.command("--force", sources=[str(folder)]) == 1
    assert "as_symbol_block_predictor" in capsys.readouterr().err


def test_a_live_block(tmp_path):
    net = mx.gluon.nn.HybridSequential()
    net.add(mx.gluon.nn.Dense(4), mx.gluon.nn.BatchNorm(), mx.gluon.nn.Dense(2))
    net.initialize()
    wanted = net(mx.nd.ones((3, 5))).asnumpy()
    net[0].weight.grad_req = "null"
    result = convert(net, folder=tmp_path / "out", inputs={"x": (1, 5)})
    model = runpy.run_path(str(tmp_path / "out/model.py"))["load"]()
    np.testing.assert_allclose(model(x=torch.ones(3, 5)).detach(), wanted, atol=1e-6)
    frozen = [key for key, x in model.named_parameters() if not x.requires_grad]
    assert frozen == result.parameters[net[0].weight.name]
    with pytest.raises(mx.MXNetError, match="cannot be traced"):
        block = mx.gluon.nn.Lambda(lambda x: x * x.asnumpy().max())
        convert(block, folder=tmp_path / "other", inputs={"x": (1, 5)})


@pytest.mark.parametrize("inputs", [{"data": (2, 3)}, {}])
def test_a_graph_for_training_names_the_output(saved, capsys, inputs):
    scores = sym.FullyConnected(X.tanh(), num_hidden=2, name="scores")
    checkpoint = saved(sym.MakeLoss(sym.pick(scores, sym.var("label"))), data=(2, 3), label=(2,))
    assert checkpoint.command(inputs=inputs) == 1
    assert "add --output scores to do without label" in capsys.readouterr().err


def test_an_unknown_operator_after_the_output(convnet, capsys):
    path = convnet.folder / "net-symbol.json"
    path.write_text(path.read_text().replace('"SoftmaxOutput"', '"OwnLoss"'))
    assert convnet.command() == 1
    assert "add --output fc" in capsys.readouterr().err
    assert convnet.command("--output", "softmax") == 1
    assert "OwnLoss" in capsys.readouterr().err
    assert convnet.convert("--output", "fc")(torch.ones(1, 3, 8, 8)).shape == (1, 3)


def test_row_sparse_weights(saved):
    table = sym.var("table", stype="row_sparse")
    checkpoint = saved(
        sym.Embedding(X, table, input_dim=5, output_dim=2, sparse_grad=True), data=(3,)
    )
    checkpoint.args["table"] = mx.nd.sparse.row_sparse_array(([[1, 2], [3, 4]], [1, 4]), (5, 2))
    checkpoint.save()
    assert checkpoint.convert()(torch.tensor([4, 0, 1])).tolist() == [[3, 4], [0, 0], [1, 2]]
    target = checkpoint.folder / "table.pt"
    assert main(["weights", f"{checkpoint.prefix}-0000.params", "-o", str(target)]) == 0
    assert torch.load(target, weights_only=True)["table"].sum(1).tolist() == [0, 3, 0, 0, 7]

"""`mxcompat convert`, on files as people have them."""

import json
import os
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat.migrate import convert
from mxcompat.migrate.codegen.node_view import EMITTERS

sym = mx.sym


def refused(checkpoint, capsys, *more, **options):
    assert checkpoint.command(*more, **options) == 1
    assert not checkpoint.out.exists()
    return capsys.readouterr().err


@pytest.mark.parametrize("form", ["folder", "prefix", "files", "swapped"])
def test_ways_to_name_a_checkpoint(convnet, capsys, form):
    files = [f"{convnet.prefix}-symbol.json", f"{convnet.prefix}-0000.params"]
    sources = {
        "folder": [str(convnet.folder)],
        "prefix": None,
        "files": files,
        "swapped": files[::-1],
    }
    assert convnet.command(sources=sources[form]) == 0
    assert "largest difference" in capsys.readouterr().out


def test_epochs(convnet, capsys):
    convnet.args["fc_bias"][:] = 5
    convnet.save(10)
    assert "choose with --epoch" in refused(convnet, capsys)
    assert "epoch 1" in refused(convnet, capsys, "--epoch", "1")
    assert convnet.convert("--epoch", "10").fc.bias.tolist() == [5, 5, 5]
    assert convnet.convert("--epoch", "0", "--force").fc.bias.tolist() != [5, 5, 5]


def test_a_folder_with_files_needs_force(convnet, capsys):
    convnet.out.mkdir()
    (convnet.out / "model.py").write_text("edited")
    (convnet.out / "notes").write_text("kept")
    assert convnet.command() == 1
    assert "--force" in capsys.readouterr().err
    assert convnet.source == "edited"
    convnet.convert("--force")
    assert (convnet.out / "notes").read_text() == "kept"


def test_a_full_disk_leaves_the_earlier_conversion(convnet, monkeypatch, capsys):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    convnet.convert()
    before = {path.name: path.read_bytes() for path in convnet.out.iterdir()}
    monkeypatch.setattr(os, "fsync", full_disk)
    assert convnet.command("--force", "--output", "conv") == 1
    assert "No space left" in capsys.readouterr().err
    assert {path.name: path.read_bytes() for path in convnet.out.iterdir()} == before


def test_missing_weights_are_listed(convnet, capsys):
    del convnet.args["fc_bias"], convnet.aux["fixed_moving_var"]
    convnet.save()
    assert "missing from the file: fixed_moving_var, fc_bias" in refused(convnet, capsys)


def test_shapes_are_asked_for_by_name(convnet, capsys):
    assert "--input data:" in refused(convnet, capsys, inputs={})
    assert "no such variable; it needs data" in refused(convnet, capsys, inputs={"image": (1, 3)})
    assert "conv" in refused(convnet, capsys, inputs={"data": (1, 5, 8, 8)})


def test_roles_do_not_come_from_names(saved, capsys):
    net = sym.FullyConnected(sym.var("fc_weight"), sym.var("data"), num_hidden=2, no_bias=True)
    net = sym.LinearRegressionOutput(net + sym.var("label"), sym.var("my_label").reshape((2, 2)))
    checkpoint = saved(net, fc_weight=(2, 3), label=(2, 2), my_label=(4,))
    assert "also reads label" in refused(checkpoint, capsys, inputs={"fc_weight": (2, 3)})
    model = checkpoint.convert(inputs={"label": (2, 2), "fc_weight": (2, 3)})
    assert model(torch.ones(1, 2), torch.zeros(1, 3)).tolist() == [[1, 1]]


def test_other_spellings_and_extra_arrays(convnet, capsys):
    wanted = convnet.convert().state_dict()
    arrays = {
        name.replace("moving", "running"): x.asnumpy()
        for name, x in (convnet.args | convnet.aux).items()
    }
    with open(f"{convnet.prefix}-0000.params", "wb") as stream:
        np.savez(stream, spare=np.ones(1), **arrays)
    torch.testing.assert_close(convnet.convert("--force").state_dict(), wanted)
    assert "warning: the graph has no use for these arrays: spare" in capsys.readouterr().err


def test_cutting_at_inner_layers(convnet, capsys):
    assert "nearest names are features" in refused(convnet, capsys, "--output", "feature")
    model = convnet.convert("--output", "features", "--output", "conv_output")
    assert [tuple(y.shape) for y in model(torch.ones(1, 3, 5, 5))] == [(1, 4, 1, 1), (1, 4, 3, 3)]
    assert not hasattr(model, "fc")
    assert "warning" not in capsys.readouterr().err


@pytest.mark.parametrize("fault", ["{} * 1.5", "{}.no_such_method()"])
def test_a_failed_check_names_the_layer(saved, monkeypatch, capsys, fault):
    net = sym.exp(sym.FullyConnected(sym.var("x"), num_hidden=2), name="culprit")
    monkeypatch.setitem(EMITTERS, "exp", [lambda view: fault.format(view.x)])
    checkpoint = saved(sym.tanh(net) + 1, x=(2, 3))
    assert checkpoint.command() == 1
    assert "'culprit'" in capsys.readouterr().err
    assert not json.loads((checkpoint.out / "conversion.json").read_text())["check"]["passed"]


def test_custom_operators_are_left_to_fill_in(convnet, capsys):
    path = Path(f"{convnet.prefix}-symbol.json")
    graph = json.loads(path.read_text())
    node = next(node for node in graph["nodes"] if node["op"] == "relu")
    node.update(op="Custom", name="odd", attrs={"op_type": "mine'\"\n", "gain": "2"})
    path.write_text(json.dumps(graph))
    assert convnet.command() == 1
    assert "Write Model.custom_odd" in capsys.readouterr().err
    model, data = convnet.load(), torch.ones(1, 3, 8, 8)
    with pytest.raises(NotImplementedError, match="gain"):
        model(data)
    model.custom_odd = torch.relu
    np.testing.assert_allclose(
        model(data).detach(), convnet.run(data=data).outputs[0].asnumpy(), 1e-5
    )


def test_the_shared_checkpoints(shared, tmp_path):
    for recorded in sorted(shared.glob("checkpoints/*/*/io.npz")):
        arrays = np.load(recorded)
        inputs = {key[3:]: arrays[key].shape for key in arrays if key.startswith("in:")}
        result = convert(recorded.parent, folder=tmp_path / recorded.parent.name, inputs=inputs)
        assert result.check.passed, (recorded.parent.name, result.check.summary)

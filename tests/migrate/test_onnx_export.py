"""`convert --onnx`."""

import json

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat.migrate import onnx_export

onnx = pytest.importorskip("onnx")
onnxruntime = pytest.importorskip("onnxruntime")
pytest.importorskip("onnxscript")
pytestmark = pytest.mark.skipif(torch.__version__ < "2.9", reason="needs a newer torch.onnx")


def detector(x, side):
    x = mx.sym.Convolution(x, kernel=(side, side), num_filter=4, name="conv")
    anchors = mx.sym.contrib.MultiBoxPrior(x, sizes=(0.3,))
    scores = x.reshape((0, 4, -1)).softmax(axis=1)
    return mx.sym.contrib.MultiBoxDetection(scores, x.flatten(), anchors, name="found")


def test_a_detector_keeps_its_names_and_takes_any_size(saved, capsys):
    checkpoint = saved(detector(mx.sym.var("image"), 3), image=(1, 3, 6, 6))
    model = checkpoint.convert("--onnx")
    assert "in onnxruntime at 1x3x6x6 and 2x3x7x7" in capsys.readouterr().out
    assert json.loads((checkpoint.out / "conversion.json").read_text())["onnx_check"]["passed"]
    path = checkpoint.out / "model.onnx"
    onnx.checker.check_model(path)
    assert {x.domain for x in onnx.load(path).opset_import} == {""}
    assert b"model.py" not in path.read_bytes()
    image = torch.rand(3, 3, 19, 12, generator=torch.Generator().manual_seed(0))
    (got,) = onnxruntime.InferenceSession(path).run(["found_output"], {"image": image.numpy()})
    np.testing.assert_allclose(got, checkpoint.run(image=image).outputs[0].asnumpy(), atol=1e-5)
    with pytest.raises(RuntimeError, match=r"use torch\.export"), pytest.warns():
        torch.jit.trace(model, image)


def test_an_example_whose_maps_shrink_to_one_pixel_fixes_no_size(saved):
    x = mx.sym.Pooling(mx.sym.var("image"), (2, 2), stride=(2, 2), pooling_convention="full")
    checkpoint = saved(detector(x, 2), image=(2, 3, 3, 4))
    model, free = checkpoint.convert(), dict.fromkeys((0, 2, 3), torch.export.Dim.DYNAMIC)
    exported = torch.export.export(model, (torch.ones(2, 3, 3, 4),), dynamic_shapes=[free])
    image = torch.rand(3, 3, 19, 12, generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(exported.module()(image), model(image))


def test_a_fixed_window_leaves_free_the_sizes_that_it_allows(saved):
    x = mx.sym.Pooling(mx.sym.var("image"), (3, 3), stride=(4, 4), pad=(1, 1))
    checkpoint = saved(mx.sym.FullyConnected(x, num_hidden=2), image=(2, 3, 8, 8))
    checkpoint.convert("--onnx")
    image = torch.rand(3, 3, 5, 6, generator=torch.Generator().manual_seed(0))
    session = onnxruntime.InferenceSession(checkpoint.out / "model.onnx")
    (got,) = session.run(None, {"image": image.numpy()})
    np.testing.assert_allclose(got, checkpoint.run(image=image).outputs[0].asnumpy(), atol=1e-5)


def test_sizes_on_which_the_exporter_fails_are_fixed_and_named(saved, monkeypatch, capsys):
    def fussy(checkpoint, free, names):
        if len(free) > 1:
            raise mx.MXNetError("too many free sizes")
        return export(checkpoint, free, names)

    export = onnx_export.export
    monkeypatch.setattr(onnx_export, "export", fussy)
    saved(mx.sym.var("data").softmax(), data=(2, 5)).convert("--onnx")
    said = capsys.readouterr().out
    assert "at 2x5 and 3x5" in said
    assert "had to be fixed: axis 1 of 'data'" in said


def test_a_wrong_onnx_model_fails_its_check(saved, monkeypatch, capsys):
    def doubled(*arguments):
        model = export(*arguments)
        weight = max(model.graph.initializer, key=lambda x: len(x.raw_data))
        weight.raw_data = (np.frombuffer(weight.raw_data, "float32") * 2).tobytes()
        return model

    export = onnx_export.export
    monkeypatch.setattr(onnx_export, "export", doubled)
    checkpoint = saved(mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=4), data=(2, 5))
    assert checkpoint.command("--onnx") == 1
    assert "the ONNX model differs from the graph at 2x5" in capsys.readouterr().err


def test_an_operator_that_cannot_export_is_named(saved, capsys):
    net = mx.sym.contrib.bipartite_matching(mx.sym.var("data"), threshold=0.1, name="pairs")
    checkpoint = saved(net, data=(2, 3))
    assert checkpoint.command("--onnx") == 1
    assert "'pairs'" in capsys.readouterr().err
    assert {x.name for x in checkpoint.out.iterdir()} == {"model.py", "model.pt", "conversion.json"}

"""Fused nodes are read, written and converted. Their results are among the parity scenarios."""

import json
import runpy
from pathlib import Path

import mxnet as mx
import numpy as np
import pytest
import torch

from mxcompat.migrate import convert

FOLDER = Path(__file__).resolve().parent.parent / "parity/optimized"
NAMES = sorted(path.stem for path in FOLDER.glob("*.json"))


def load(name):
    return mx.sym.load(FOLDER / f"{name}.json"), mx.nd.load(FOLDER / f"{name}.params")


def run(net, arrays):
    return net.bind(mx.cpu(), arrays, None, "null", arrays).forward()[0].asnumpy()


@pytest.mark.parametrize("name", NAMES)
def test_saved_again_and_converted(name, tmp_path):
    net, arrays = load(name)
    wanted, data = run(net, arrays), arrays["data"]
    assert (run(mx.sym.load_json(net.tojson()), arrays) == wanted).all()
    mx.nd.save(tmp_path / "m.params", {key: x for key, x in arrays.items() if x is not data})
    files = FOLDER / f"{name}.json", tmp_path / "m.params"
    result = convert(*files, folder=tmp_path / "out", inputs={"data": data.shape})
    assert result.check.passed, result.check.summary
    model = runpy.run_path(str(tmp_path / "out/model.py"))["load"]()
    got = model(torch.from_numpy(data.asnumpy())).detach()
    np.testing.assert_allclose(got, wanted, atol=1e-4 * abs(wanted).max())


def test_mxnet_runs_what_is_saved_again(real_mxnet, tmp_path, monkeypatch):
    monkeypatch.setenv("DNNL_MAX_CPU_ISA", "AVX2")  # With AVX-512, its quantized LSTM can fail.
    for name in NAMES:
        load(name)[0].save(tmp_path / f"{name}.json")
    real_mxnet(f"""
import mxnet as mx
for name in {NAMES}:
    arrays = mx.nd.load({str(FOLDER)!r} + f"/{{name}}.params")
    nets = (mx.sym.load(f"{{folder}}/{{name}}.json") for folder in (".", {str(FOLDER)!r}))
    ours, theirs = (x.bind(mx.cpu(), arrays, None, "null", arrays).forward()[0] for x in nets)
    assert (ours - theirs).abs().max() <= 1e-5 * theirs.abs().max(), name
""")


def test_a_layer_out_of_place_is_named():
    graph = json.loads((FOLDER / "dense.json").read_text())
    inner = next(node for node in graph["nodes"] if "subgraphs" in node)["subgraphs"][0]
    inner["nodes"][-1].update(op="sin", attrs={})
    with pytest.raises(mx.MXNetError, match="_sg_mkldnn_fully_connected cannot hold the sin"):
        mx.sym.load_json(json.dumps(graph))


def test_back_ends():
    net, arrays = load("float_residual")
    for hinted in (net.get_backend_symbol("MKLDNN"), net.optimize_for("MKLDNN", arrays)):
        assert (run(hinted, arrays) == run(net, arrays)).all()
    with pytest.raises(mx.MXNetError, match="'TensorRT' is not supported"):
        net.optimize_for("TensorRT")


def test_a_block_optimized_for_mkldnn_can_be_exported(tmp_path):
    net, x = mx.gluon.nn.Dense(2), mx.nd.ones((1, 3))
    net.initialize()
    net.optimize_for(x, backend="MKLDNN")
    net.export(str(tmp_path / "m"))
    net_again, args, _ = mx.model.load_checkpoint(str(tmp_path / "m"), 0)
    assert (run(net_again, {**args, "data": x}) == net(x).asnumpy()).all()


def test_channelwise_convolution_is_depthwise():
    net = mx.sym.Convolution(mx.sym.var("data"), kernel=(3, 3), num_filter=4, name="dw")
    net = mx.sym.load_json(net.tojson().replace('"Convolution"', '"ChannelwiseConvolution"'))
    assert net.infer_shape(data=(1, 4, 5, 5))[0][1] == (4, 1, 3, 3)


@pytest.mark.parametrize("dtype", ["int8", "uint8"])
def test_unfused_convolution_stands_for_the_float_one(dtype):
    mx.random.seed(0)
    arrays = [mx.nd.random.uniform(0, 1, shape) for shape in ((2, 3, 5, 5), (4, 3, 3, 3), 4)]
    parts = [
        mx.nd.contrib.quantize_v2(x, out_type="int8" if i else dtype) for i, x in enumerate(arrays)
    ]
    inputs = [x[0] for x in parts] + [end for x in parts for end in x[1:]]
    sums = mx.nd.contrib.quantized_conv(*inputs, kernel=(3, 3), num_filter=4)
    got = mx.nd.contrib.dequantize(*mx.nd.contrib.requantize(*sums))
    wanted = mx.nd.Convolution(*arrays, kernel=(3, 3), num_filter=4)
    assert (got - wanted).abs().max() < 0.02 * wanted.max()

"""Quantized models stay near their float models, here and in the real MXNet."""

import json

import mxnet as mx
import numpy as np
import pytest
from mxnet.contrib import quantization
from mxnet.gluon import nn

OPTIONS = {
    "naive": {"calib_mode": "naive", "quantized_dtype": "auto"},
    "uncalibrated": {"calib_mode": "none", "quantize_mode": "full"},
    "full": {"calib_mode": "naive", "quantize_mode": "full", "quantized_dtype": "uint8"},
    "by_channel": {
        "calib_mode": "naive",
        "quantized_dtype": "auto",
        "quantize_granularity": "channel-wise",
    },
}


def heavy_tailed(draw, shape):
    """Such values seldom overflow in MXNet's kernels for processors without VNNI."""
    return mx.nd.array(draw.normal(size=shape) * abs(draw.normal(size=shape)) * 0.3)


@pytest.fixture(scope="module")
def model():
    def conv(x, name):
        return mx.sym.Convolution(x, kernel=(3, 3), pad=(1, 1), num_filter=8, name=name)

    first = mx.sym.BatchNorm(conv(mx.sym.var("data"), "a"), fix_gamma=False, name="a_norm")
    first = mx.sym.Activation(first, "relu", name="a_relu")
    net = mx.sym.Activation(mx.sym.elemwise_add(conv(first, "b"), first, name="sum"), "relu")
    net = mx.sym.concat(mx.sym.clip(conv(net, "c"), 0, 6), net)
    net = mx.sym.Pooling(net, (2, 2), "avg", stride=(2, 2)).flatten()
    net = mx.sym.Activation(mx.sym.FullyConnected(net, num_hidden=12, name="fc"), "relu")
    net = mx.sym.LinearRegressionOutput(mx.sym.FullyConnected(net, num_hidden=5), name="out")
    executor, draw = net.simple_bind(mx.cpu(), data=(8, 3, 6, 6)), np.random.RandomState(0)
    args = {name: heavy_tailed(draw, x.shape) for name, x in executor.arg_dict.items()}
    aux = {name: mx.nd.ones_like(x) / 2 for name, x in executor.aux_dict.items()}
    inputs = {name: args.pop(name) for name in ("data", "out_label")}
    return net, args, aux, inputs


def run(net, args, aux, inputs):
    return net.bind(mx.cpu(), {**args, **inputs}, None, "null", aux).forward()[0].asnumpy()


def quantize(model, **options):
    net, args, aux, inputs = model
    batches = mx.io.NDArrayIter(inputs["data"], batch_size=4)
    return *quantization.quantize_model(net, args, aux, calib_data=batches, **options), inputs


def operators(net):
    return {node["name"]: node["op"] for node in json.loads(net.tojson())["nodes"]}


def error(got, wanted):
    return abs(got - wanted).max() / abs(wanted).max()


@pytest.mark.parametrize("name", OPTIONS)
def test_near_the_float_model(model, name):
    quantized = quantize(model, **OPTIONS[name])
    assert not {"Convolution", "FullyConnected", "Concat"} & {*operators(quantized[0]).values()}
    assert 0 < error(run(*quantized), run(*model)) < 0.05


def test_mxnet_runs_the_files(model, real_mxnet, tmp_path):
    for name, options in OPTIONS.items():
        net, args, aux, inputs = quantize(model, **options)
        mx.model.save_checkpoint(str(tmp_path / name), 0, net, {**args, **inputs}, aux)
    printed = real_mxnet(f"""
import mxnet as mx
for name in {list(OPTIONS)}:
    net, args, aux = mx.model.load_checkpoint(name, 0)
    print(net.bind(mx.cpu(), args, None, "null", aux).forward()[0].asnumpy().tolist())
""")
    errors = [error(np.array(json.loads(x)), run(*model)) for x in printed.splitlines()]
    assert len(errors) == len(OPTIONS) and max(errors) < 0.06, errors


def test_exclusions(model):
    found = operators(quantize(model, calib_mode="none", excluded_sym_names=["a"])[0])
    assert (found["a"], found["a_relu"]) == ("Convolution", "Activation")
    found = operators(quantize(model, calib_mode="none", excluded_op_names=["FullyConnected"])[0])
    assert found["fc"] == "FullyConnected" and "Pooling" in found.values()


def test_entropy_clips_an_outlier():
    net = mx.sym.FullyConnected(mx.sym.var("data"), num_hidden=1, no_bias=True, name="fc")
    data = np.random.RandomState(0).normal(size=(400, 100)).astype("float32")
    data[[0, -1], 0] = 28, 30  # The second batch widens the histogram a little.
    batches = mx.io.NDArrayIter(data, batch_size=200)
    args = {"fc_weight": mx.nd.ones((1, 100))}
    qsym, qargs, _ = quantization.quantize_model(net, args, {}, calib_data=batches)
    assert 2 < float(qsym.attr_dict()["data_quantize"]["max_calib_range"]) < 10
    assert qargs["fc_weight_quantize"].dtype == np.int8


def test_calibrating_through_a_monitor(model):
    net, args, aux, inputs = model
    qsym, _, _, collector = quantization.quantize_graph(net, args, aux, calib_mode="naive")
    executor = net.bind(mx.cpu(), {**args, **inputs}, None, "null", aux)
    executor.set_monitor_callback(collector.collect, monitor_all=True)
    executor.forward()
    quantized = quantization.calib_graph(qsym, args, aux, collector, "naive", logger=None)
    assert "_contrib_requantize" not in operators(quantized[0]).values()
    assert error(run(*quantized, inputs), run(*model)) < 0.05


def test_a_block_on_a_loader_with_labels(tmp_path):
    mx.random.seed(0)
    net = nn.HybridSequential()
    net.add(nn.Embedding(9, 4), nn.Dense(6, "relu", prefix="kept_"), nn.Dense(3))
    net.initialize(mx.init.Normal(0.5))
    data = mx.nd.arange(24).reshape(8, 3) % 9
    loader = mx.gluon.data.DataLoader(mx.gluon.data.ArrayDataset(data, data[:, 0]), 4)
    block = quantization.quantize_net(
        net, exclude_layers_match=["kept"], calib_data=loader, calib_mode="naive"
    )
    assert 0 < error(block(data).asnumpy(), net(data).asnumpy()) < 0.03
    block.export(str(tmp_path / "q"))
    loaded = mx.gluon.SymbolBlock.imports(
        tmp_path / "q-symbol.json", "data", tmp_path / "q-0000.params"
    )
    assert (loaded(data) == block(data)).min() == 1
    assert loaded.params["kept_weight"].dtype == np.float32


@pytest.mark.parametrize(
    "options", [{"calib_mode": "best"}, {"quantized_dtype": "int4"}, {"excluded_sym_names": "a"}]
)
def test_bad_arguments_are_named(model, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        quantize(model, **options)

"""Checkpoints that MXNet fused and quantized, by `optimized/write.py`, and its plug-ins' layers."""

import json
from pathlib import Path

import mxnet as mx
import numpy as np

from parity.recordings import within

FOLDER = Path(__file__).resolve().parent.parent / "optimized"


def _run(name):
    """The output as a share of its largest value, since the steps of 8 bits are shares of that."""
    net, arrays = (
        mx.sym.load(str(FOLDER / f"{name}.json")),
        mx.nd.load(str(FOLDER / f"{name}.params")),
    )
    (output,) = net.bind(mx.cpu(), arrays, None, "null", arrays).forward()
    largest = output.abs().max()
    names = net.list_arguments(), net.list_auxiliary_states()
    return [*map(sorted, names)], net.list_outputs(), output / largest, largest.log()


def fused_in_float():
    return [_run(name) for name in ("float_residual", "float_attention")]


@within(0, 0.01)
def quantized_convolutions():
    return _run("residual")


def weights_halfway_between_two_steps():
    net, draw, means = mx.sym.load(str(FOLDER / "halfway.json")), np.random.RandomState(0), []
    for _ in range(4):
        executor = net.simple_bind(mx.cpu(), "null", data=(1, 1, 6, 6))
        for _, array in sorted((executor.arg_dict | executor.aux_dict).items()):
            array[:] = draw.uniform(0.5, 1, array.shape)
        executor.arg_dict["a_weight"][:] *= -0.5
        means.append(executor.forward()[0].mean((0, 2, 3)))
    return means


@within(0, 0.03)
def convolutions_of_signed_data():
    return _run("uncalibrated")


@within(0, 0.01)
def quantized_dense_layers():
    return [_run(name) for name in ("dense", "dense_by_channel", "dense_unfused", "gated")]


@within(0, 0.01)
def quantized_attention():
    return _run("attention")


@within(0, 0.05)
def quantized_lstm():
    return _run("recurrent")


def warp_ctc():
    """MXNet's wheels lack the plug-in, so there the layer is spelt out with `ctc_loss`."""
    data = mx.nd.array(np.sin(np.arange(40)).reshape(10, 4))
    data.attach_grad()
    if "WarpCTC" not in mx.operator.get_all_registered_operators():
        with mx.autograd.record():
            loss = mx.nd.ctc_loss(data.reshape(5, 2, 4), mx.nd.array([[1, 3, 0], [2, 2, 1]]))
        loss.backward()
        return data.softmax(), data.grad
    graph = json.loads((mx.sym.var("data") + mx.sym.var("label")).tojson())
    graph["nodes"][2].update(op="WarpCTC", attrs={"input_length": "5", "label_length": "3"})
    arrays = {"data": data, "label": mx.nd.array([1, 0, 3, 2, 2, 1], dtype="int32")}
    executor = mx.sym.load_json(json.dumps(graph)).bind(mx.cpu(), arrays, {"data": data.grad})
    (output,) = executor.forward(is_train=True)
    executor.backward()
    return output, data.grad


def unfused_convolution():
    """Its integers alone: MXNet 1.9.1 reports twice their range, and does not scale a bias."""
    data = mx.nd.array(np.arange(50).reshape(1, 2, 5, 5) * 5, dtype="uint8")
    weight = mx.nd.array(np.arange(54).reshape(3, 2, 3, 3) - 20, dtype="int8")
    ends = {"min_data": 0, "max_data": 2, "min_weight": -1, "max_weight": 1}
    ends = {name: mx.nd.array([end]) for name, end in ends.items()}
    settings = {"kernel": (3, 3), "stride": (2, 1), "num_filter": 3, "no_bias": True}
    return mx.nd.contrib.quantized_conv(data, weight, **ends, **settings)[0]

"""Write the checkpoints in this folder. Run it with a Python that has the real MXNet.

Without VNNI, oneDNN's 8-bit products overflow in pairs. Values with heavy tails keep that rare.
It also gives the weights of a convolution only 7 bits where the data is signed.
"""

import json
import os
from pathlib import Path

os.environ["MXNET_SUBGRAPH_BACKEND"] = "NONE"

import mxnet as mx
import numpy as np
from mxnet import sym
from mxnet.contrib import quantization

HERE = Path(__file__).resolve().parent


def conv(x, name, **more):
    return sym.Convolution(x, kernel=(3, 3), pad=(1, 1), num_filter=4, name=name, **more)


def residual(x):
    """Sums with a signed and an unsigned addend, a clip, a concatenation and both poolings."""
    x = x.abs()
    first = sym.BatchNorm(conv(x, "a", no_bias=True), fix_gamma=False, eps=0.1, name="a_norm")
    net = sym.Activation(
        sym.elemwise_add(sym.BatchNorm(conv(x, "b"), name="b_norm"), first), "relu"
    )
    net = sym.Activation(sym.elemwise_add(net, conv(net, "c", num_group=4)), "relu")
    net = sym.concat(sym.clip(conv(net, "d"), 0, 6), sym.LeakyReLU(conv(net, "e"), slope=0.1))
    net = sym.Pooling(net, (2, 2), "max", stride=(2, 2))
    return sym.FullyConnected(sym.Pooling(net, (2, 2), "avg").flatten(), num_hidden=6, name="fc")


def summed(x):
    return sym.Activation(sym.elemwise_add(conv(x, "a"), conv(x, "b")), "relu")


def halfway(x):
    """Each weight is its filter's largest, and so lies halfway between two steps."""
    x = sym.Convolution(x.abs(), kernel=(1, 1), num_filter=64, no_bias=True, name="a")
    return sym.BatchNorm(x, fix_gamma=False, name="a_norm")


def dense(x):
    net = sym.Activation(sym.FullyConnected(x, num_hidden=8, name="a", flatten=False), "relu")
    return sym.FullyConnected(net, num_hidden=4, no_bias=True, name="b")


def gated(x):
    gate, value = (sym.FullyConnected(x, num_hidden=8, name=name) for name in "ab")
    return sym.FullyConnected(sym.elemwise_mul(gate, value), num_hidden=4, name="c")


def attention(x):
    scores = sym.contrib.interleaved_matmul_selfatt_qk(x, heads=2)
    return sym.contrib.interleaved_matmul_selfatt_valatt(x, scores.softmax(), heads=2)


def recurrent(x):
    states = sym.zeros((1, 2, 4)), sym.zeros((1, 2, 4))
    return sym.RNN(x, sym.var("lstm_weight"), *states, state_size=4, num_layers=1, mode="lstm")


def write(name, make, shape, function=quantization.quantize_model_mkldnn, **options):
    draw = np.random.RandomState(0)
    with mx.name.NameManager():
        net = make(sym.var("data"))
    arrays = net.simple_bind(mx.cpu(), "null", data=shape)
    for array in arrays.arg_arrays:
        array[:] = draw.normal(size=array.shape) ** 3 * 0.1
    for array in arrays.aux_arrays:
        array[:] = draw.uniform(0.1, 0.2, array.shape)
    args, aux = dict(arrays.arg_dict), arrays.aux_dict
    data = args.pop("data")
    if options:
        batches = mx.io.NDArrayIter(data, batch_size=len(data))
        net, args, aux = function(net, args, aux, label_names=None, calib_data=batches, **options)
    else:
        net = net.get_backend_symbol("MKLDNN")
    (HERE / f"{name}.json").write_text(json.dumps(json.loads(net.tojson())) + "\n")
    mx.nd.save(str(HERE / f"{name}.params"), {"data": data, **args, **aux})


NAIVE = {"calib_mode": "naive", "quantized_dtype": "auto"}
write("float_residual", residual, (2, 3, 6, 6))
write("float_attention", attention, (3, 2, 12))
write("residual", residual, (2, 3, 6, 6), **NAIVE)
write("halfway", halfway, (1, 1, 6, 6), **NAIVE)
write("uncalibrated", summed, (1, 3, 3, 3), calib_mode="none")
write("dense", dense, (4, 3, 5), **NAIVE)
write("dense_by_channel", dense, (4, 3, 5), quantize_granularity="channel-wise", **NAIVE)
write("dense_unfused", dense, (4, 3, 5), quantization.quantize_model, **NAIVE)
write("gated", gated, (4, 5), quantize_mode="full", **NAIVE)
write("attention", attention, (3, 2, 12), **NAIVE)
write("recurrent", recurrent, (3, 2, 5), quantization.quantize_model, **NAIVE)
